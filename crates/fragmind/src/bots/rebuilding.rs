//! Keeping the match's navigation up to date with the host's changes, a slice in each tick.
//!
//! The host's [`Venue`](crate::Venue) is never changed. The match has its own copy of the
//! navigation, which shares with it all that is still the same.

use fragmind_nav::Rebuild;
use fragmind_world::{Aabb, Team};

use super::saving::StoredNav;
use super::{Bots, Notice};
use crate::error::within;
use crate::obstacles::Purpose;
use crate::{Error, Result, internal};

const DEFAULT_SWEEPS_PER_TICK: u32 = 400;

pub(super) struct Rebuilding {
    /// These have changed since the running rebuild began.
    pub changed_regions: Vec<Aabb>,
    is_requested: bool,
    /// The last of these runs first. There is one for each navigation of the venue.
    running: Vec<(Option<Team>, Rebuild)>,
    pub sweeps_per_tick: u32,
}

impl Default for Rebuilding {
    fn default() -> Self {
        Self {
            changed_regions: Vec::new(),
            is_requested: false,
            running: Vec::new(),
            sweeps_per_tick: DEFAULT_SWEEPS_PER_TICK,
        }
    }
}

impl Rebuilding {
    /// Asks for the links and the travel times to be brought up to date.
    pub fn request(&mut self) {
        self.is_requested = true;
    }

    /// Also asks for the floor in a region to be explored again.
    pub fn request_in(&mut self, region: Aabb) {
        if region.is_empty() {
            return;
        }
        self.request();
        // Overlapping regions are merged unless that leaves more floor to explore. So a barrier that
        // moves in each tick leaves one region, and not one for each tick.
        let can_join = |known: &&mut Aabb| {
            known.overlaps(&region)
                && footprint_area(known.union(region))
                    <= footprint_area(**known) + footprint_area(region)
        };
        match self.changed_regions.iter_mut().find(can_join) {
            Some(known) => *known = known.union(region),
            None => self.changed_regions.push(region),
        }
    }

    /// Forgets all changes, as for another level.
    pub fn reset(&mut self) {
        *self = Self {
            sweeps_per_tick: self.sweeps_per_tick,
            ..Self::default()
        };
    }

    fn is_busy(&self) -> bool {
        self.is_requested || !self.running.is_empty()
    }
}

fn footprint_area(region: Aabb) -> f32 {
    region.size().x * region.size().y
}

impl Bots {
    /// Tells whether the navigation has yet to catch up with a change to the geometry, the blocked
    /// barriers, the volumes, the links or the items that respawn.
    ///
    /// Only the floor around a change is explored again, a slice in each [`think`](Self::think).
    /// Meanwhile bots use the old routes, and one that has no route waits before it gives up.
    /// Changes from before the first `think` are all taken in by that one.
    pub fn is_rebuilding(&self) -> bool {
        self.rebuilding.is_busy() || self.links.has_changed() || self.items.have_pickups_changed()
    }

    /// Takes in all changes now, however long that takes. Call it behind a loading screen.
    pub fn finish_rebuilding(&mut self) {
        self.publish_tables();
        while self.rebuilding.is_busy() {
            self.rebuild_slice(u32::MAX);
        }
    }

    /// Sets how much work each [`think`](Self::think) spends on rebuilding, as a number of sweeps
    /// through the level. The default of 400 takes under a millisecond on triangles. It is not
    /// a time, so that a match can be repeated.
    ///
    /// # Errors
    /// [`Error::Invalid`] if `sweeps` is 0.
    pub fn set_rebuild_budget(&mut self, sweeps: u32) -> Result<()> {
        self.rebuilding.sweeps_per_tick = within("the budget", sweeps, 1..=u32::MAX)?;
        Ok(())
    }

    pub(super) fn update_navigation(&mut self) {
        if self.tick.has_begun {
            self.publish_tables();
            self.rebuild_slice(self.rebuilding.sweeps_per_tick);
        } else {
            self.finish_rebuilding();
        }
    }

    fn rebuild_slice(&mut self, sweeps: u32) {
        if self.rebuilding.running.is_empty() && self.rebuilding.is_requested {
            self.engine.set_nav_outdated(true);
            self.rebuilding.running = self.start_rebuilds();
        }
        if let Some((team, rebuild)) = self.rebuilding.running.last_mut()
            && let Some(result) = rebuild.run_slice(sweeps)
        {
            let team = *team;
            self.rebuilding.running.pop();
            match result {
                Ok(nav) => {
                    self.engine
                        .set_nav(team, nav, self.obstacles.collision(Purpose::NavBuild));
                    self.stored_nav = StoredNav::Outdated;
                }
                Err(error) => self.notify(Notice::RebuildFailed(Error::invalid(error))),
            }
        }
        self.engine.set_nav_outdated(self.rebuilding.is_busy());
    }

    fn start_rebuilds(&mut self) -> Vec<(Option<Team>, Rebuild)> {
        self.rebuilding.is_requested = false;
        let regions = std::mem::take(&mut self.rebuilding.changed_regions);
        let venue = self.engine.venue();
        let mut level = internal::Level {
            collision: self.obstacles.collision(Purpose::NavBuild),
            ..venue.level.clone()
        };
        let host_volumes = self
            .volumes
            .iter()
            .map(|(_, placed)| placed.converted.clone());
        level.nav_volumes.extend(host_volumes);
        let start = |team: Option<Team>, level: &internal::Level| {
            let nav = venue.nav_for(team);
            (
                team,
                Rebuild::start(nav, level, &venue.game, regions.clone()),
            )
        };
        let mut rebuilds = vec![start(None, &level)];
        for (team, team_level) in Team::RED_AND_BLUE.into_iter().zip(level.team_levels()) {
            rebuilds.push(start(Some(team), &team_level));
        }
        rebuilds
    }
}
