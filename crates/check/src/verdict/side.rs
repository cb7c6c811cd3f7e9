//! Where the players of one team can go, or all players in a mode without teams.

use std::sync::Arc;

use fragmind_arena::Match;
use fragmind_bot::Venue;
use fragmind_nav::AreaId;
use fragmind_world::{Aabb, Team, Vec3};

pub(crate) struct Side {
    pub team: Option<Team>,
    /// This has only what is open to the team.
    pub venue: Arc<Venue>,
    /// These are indices into the level's spawn points.
    pub spawns: Vec<usize>,
    /// This tells for each area whether a route leads there from any of the spawn points.
    pub reach: Vec<bool>,
}

impl Side {
    pub fn all_of(venue: &Arc<Venue>, state: &Match) -> Vec<Self> {
        let team_venues: Vec<Arc<Venue>> = venue.team_venues().into_iter().map(Arc::new).collect();
        let side_of = |team: Option<Team>| {
            let own_venue = team
                .and_then(|team| team_venues.get(team.side()))
                .unwrap_or(venue);
            let spawns = state.spawn_points_of(team).to_vec();
            let spawn_areas = spawns
                .iter()
                .filter_map(|&spawn| own_venue.nav.spawn_area(spawn));
            Self {
                team,
                venue: Arc::clone(own_venue),
                reach: own_venue.nav.areas_reached_from(spawn_areas),
                spawns,
            }
        };
        if venue.mode.has_teams() {
            venue.teams().map(Some).map(side_of).collect()
        } else {
            vec![side_of(None)]
        }
    }

    pub fn reached_areas(&self) -> impl Iterator<Item = AreaId> {
        self.venue
            .nav
            .area_ids()
            .filter(|&area| self.reach[area as usize])
    }

    /// Returns "the red team", or "players".
    pub fn name(&self) -> String {
        match self.team {
            Some(team) => format!("the {} team", self.venue.game.team_name(team)),
            None => "players".to_owned(),
        }
    }

    pub fn coordinates(&self, origin: Vec3) -> String {
        self.venue.level.provenance.coordinates(origin)
    }

    /// Returns a clause that says what keeps players within a set of areas.
    pub fn what_encloses(&self, is_inside: &[bool]) -> String {
        /// A trigger is in the way if it is this near to a player's origin. One below the feet is not.
        const TRIGGER_MARGIN: Vec3 = Vec3::new(40.0, 40.0, 16.0);

        let Venue { nav, playfield, .. } = &*self.venue;
        if let Some(door) = nav.locked_door_around(is_inside) {
            return format!("in the way is {}", playfield.level.describe_door(door));
        }
        let borders = |bounds: &Aabb, wanted: bool| {
            let areas = nav
                .area_ids()
                .filter(|&area| is_inside[area as usize] == wanted);
            areas
                .map(|area| nav.area(area).bounds)
                .any(|floor| floor.grown(TRIGGER_MARGIN).overlaps(bounds))
        };
        let triggers = playfield
            .level
            .triggers
            .iter()
            .filter(|trigger| trigger.hurts() && !trigger.starts_off());
        let beside = triggers
            .map(|trigger| trigger.volume.bounds)
            .filter(|bounds| borders(bounds, true));
        let barrier = beside.max_by_key(|bounds| borders(bounds, false));
        match barrier {
            Some(bounds) => format!(
                "in the way is the trigger_hurt at {}",
                self.coordinates(bounds.centre())
            ),
            None => "no walk, jump, pad, lift or door leads on".to_owned(),
        }
    }
}
