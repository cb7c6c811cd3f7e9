//! Choosing somewhere to go for a bot that wants nothing in particular.

use fragmind_world::Vec3;

use crate::context::BotContext;

/// Each way of choosing a destination is tried this many times.
const ATTEMPTS: usize = 10;
const MIN_WANDER_DISTANCE: f32 = 400.0;
/// A straight walk is tried over a random distance within these limits.
const MIN_STRAIGHT_WALK_DISTANCE: f32 = 200.0;
const MAX_STRAIGHT_WALK_DISTANCE: f32 = 900.0;

impl BotContext<'_> {
    /// Returns some open floor a good way off. Players tend to be where the mapper has put
    /// waypoints or pickups, so those come first.
    pub fn wander_destination(&mut self) -> Vec3 {
        self.try_destinations(Self::floor_at_random_waypoint)
            .or_else(|| self.try_destinations(Self::floor_at_random_pickup))
            .or_else(|| self.try_destinations(Self::floor_of_random_area))
            .unwrap_or_else(|| self.straight_walk_destination())
    }

    /// Returns the furthest of several random positions that the bot can walk straight to.
    pub fn straight_walk_destination(&mut self) -> Vec3 {
        let origin = self.origin();
        let ends = (0..ATTEMPTS).map(|_| {
            let heading = self.random.horizontal_direction();
            let distance = self
                .random
                .between(MIN_STRAIGHT_WALK_DISTANCE, MAX_STRAIGHT_WALK_DISTANCE);
            self.venue
                .nav
                .walk_towards(origin, origin + heading * distance)
        });
        ends.max_by(|a, b| a.distance(origin).total_cmp(&b.distance(origin)))
            .unwrap_or(origin)
    }

    /// Returns the first position from `pick` that is far enough away and safe to go to.
    fn try_destinations(&mut self, pick: fn(&mut Self) -> Option<Vec3>) -> Option<Vec3> {
        for _ in 0..ATTEMPTS {
            let Some(position) = pick(self) else { continue };
            if position.distance(self.origin()) > MIN_WANDER_DISTANCE
                && self.is_worth_going_to(position)
            {
                return Some(position);
            }
        }
        None
    }

    fn floor_at_random_waypoint(&mut self) -> Option<Vec3> {
        let waypoints = &self.venue.level.waypoints;
        if waypoints.is_empty() {
            return None;
        }
        let waypoint = self.random.pick(waypoints.points())?;
        if !waypoint.is_live() {
            return None;
        }
        self.venue.nav.floor_near(waypoint.origin)
    }

    fn floor_at_random_pickup(&mut self) -> Option<Vec3> {
        let nav = &self.venue.nav;
        let pickups = &self.venue.level.pickups;
        let pickup = self.random.below(pickups.len());
        if pickups.is_empty() {
            return None;
        }
        let has_route = nav
            .seconds_to_pickup(pickup, self.area()?, self.origin())
            .is_some();
        let area = nav.area(nav.area_after_pickup(pickup)?);
        (has_route && area.is_plain()).then_some(area.centre)
    }

    fn floor_of_random_area(&mut self) -> Option<Vec3> {
        let nav = &self.venue.nav;
        let area = nav.area(
            nav.area_ids()
                .nth(self.random.below(nav.area_ids().len()))?,
        );
        area.is_plain().then_some(area.centre)
    }
}
