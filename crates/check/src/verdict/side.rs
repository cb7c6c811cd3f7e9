//! Where the players of one team can go, or all players in a mode without teams.

use std::sync::Arc;

use fragmind_arena::Match;
use fragmind_bot::Venue;
use fragmind_nav::AreaId;
use fragmind_world::{Aabb, Team, Trigger, Vec3};

pub(crate) struct Side {
    pub team: Option<Team>,
    /// This has only what is open to the team.
    pub venue: Arc<Venue>,
    /// This has what is open to any team.
    shared_venue: Arc<Venue>,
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
                shared_venue: Arc::clone(venue),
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

    pub fn describe_spawn(&self, spawn: usize) -> String {
        format!(
            "the spawn point at {}",
            self.coordinates(self.venue.level.spawns[spawn].map_origin)
        )
    }

    pub fn describe_hurt_trigger(&self, trigger: &Trigger) -> String {
        format!(
            "the trigger_hurt at {}",
            self.coordinates(trigger.volume.bounds.centre())
        )
    }

    /// Returns a clause that says what keeps players within a set of areas.
    pub fn what_encloses(&self, is_inside: &[bool]) -> String {
        let level = &self.venue.level;
        if let Some(door) = self.venue.nav.locked_door_around(is_inside) {
            let description = self
                .shared_venue
                .level
                .describe_door_of_other_team(door, level);
            return format!(
                "in the way is {}",
                description.unwrap_or_else(|| level.describe_door(door))
            );
        }
        if let Some(trigger) = self.hurt_trigger_around(is_inside) {
            return format!("in the way is {}", self.describe_hurt_trigger(trigger));
        }
        let fault = "no walk, jump, pad, lift or door leads out of there";
        match self.narrowest_gap(is_inside) {
            Some(place) => format!(
                "{fault}, though the rest is in sight from {}",
                self.coordinates(place)
            ),
            None => fault.to_owned(),
        }
    }

    fn areas_where(&self, is_inside: &[bool], wanted: bool) -> Vec<Aabb> {
        let nav = &self.venue.nav;
        let ids = nav
            .area_ids()
            .filter(|&area| is_inside[area as usize] == wanted);
        ids.map(|area| nav.area(area))
            .filter(|area| area.is_reachable)
            .map(|area| area.bounds)
            .collect()
    }

    /// A trigger with floor on both sides is preferred, since that is a barrier and no pit.
    fn hurt_trigger_around(&self, is_inside: &[bool]) -> Option<&Trigger> {
        /// A trigger is in the way if it is this near to a player's origin. One below the feet is not.
        const TRIGGER_MARGIN: Vec3 = Vec3::new(40.0, 40.0, 16.0);

        let nav = &self.venue.nav;
        let touches = |trigger: &Trigger, area: AreaId| {
            nav.area(area)
                .bounds
                .grown(TRIGGER_MARGIN)
                .overlaps(&trigger.volume.bounds)
        };
        let touches_inside = |trigger: &&Trigger| {
            nav.area_ids()
                .any(|area| is_inside[area as usize] && touches(trigger, area))
        };
        let touches_outside = |trigger: &&Trigger| {
            nav.area_ids()
                .any(|area| !is_inside[area as usize] && touches(trigger, area))
        };
        let hurting = self
            .venue
            .level
            .triggers
            .iter()
            .filter(|trigger| trigger.hurts() && !trigger.starts_off());
        let beside: Vec<&Trigger> = hurting.filter(touches_inside).collect();
        let barrier = beside.iter().copied().find(touches_outside);
        barrier.or(beside.first().copied())
    }

    /// Returns the place inside from which floor outside is nearest and in sight. That is where a door
    /// is too narrow, a ledge too high, or a clip brush forgotten.
    fn narrowest_gap(&self, is_inside: &[bool]) -> Option<Vec3> {
        const MAX_PAIRS: usize = 4_000_000;
        const MAX_GAP: f32 = 256.0;
        const SAMPLE_SPACING: f32 = 8.0;

        let inside = self.areas_where(is_inside, true);
        let outside = self.areas_where(is_inside, false);
        let pairs = inside
            .iter()
            .flat_map(|near| outside.iter().map(move |far| (near, far)));
        let mut gaps: Vec<(Vec3, Vec3)> = Vec::new();
        for (near, far) in pairs.take(MAX_PAIRS) {
            let first = near.nearest(far.min);
            let last = near.nearest(far.max);
            if far.nearest(first).distance(first) > MAX_GAP {
                continue;
            }
            let steps = (first.distance(last) / SAMPLE_SPACING).ceil().max(1.0);
            let border = (0..=steps as u32).map(|step| first.lerp(last, step as f32 / steps));
            gaps.extend(border.map(|from| (from, far.nearest(from))));
        }
        gaps.sort_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1)));
        let collision = &self.venue.level.collision;
        let (place, _) = gaps
            .into_iter()
            .find(|&(from, to)| collision.line_of_sight(from, to))?;
        Some(place)
    }
}
