//! Choosing where to retreat to from an enemy.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;

use crate::behaviours::item_value::PickupOption;
use crate::context::BotContext;

/// This is added to the time that a pickup takes, so that the nearest does not always win.
const BASE_TRIP_SECONDS: f32 = 1.0;
/// If no pickup will do, this many straight walks of up to the distance are tried.
const RANDOM_WALK_COUNT: usize = 12;
const RANDOM_WALK_DISTANCE: f32 = 900.0;
/// Such a walk must end at least this much further from the enemy than the bot is now.
const MIN_DISTANCE_GAINED: f32 = 128.0;

impl BotContext<'_> {
    /// Returns `current` until the bot is there or the pickup there is gone, and then a new goal:
    /// one that is further from `enemy`, with something useful at it if possible.
    pub fn keep_or_find_retreat_goal(
        &mut self,
        current: Option<Goal>,
        enemy: Vec3,
    ) -> Option<Goal> {
        if let Some(goal) = current
            && !self.is_done_with_retreat_goal(goal)
        {
            return Some(goal);
        }
        match self.best_pickup_away_from(enemy) {
            Some(pickup) => Some(Goal::Pickup(pickup)),
            None => self.best_walk_away_from(enemy).map(Goal::Place),
        }
    }

    fn is_done_with_retreat_goal(&self, goal: Goal) -> bool {
        let is_pickup_gone =
            matches!(goal, Goal::Pickup(pickup) if self.pickup_option(pickup, 0.0).is_none());
        is_pickup_gone || self.path_follower.progress_to(goal) == Progress::Arrived
    }

    /// Returns the best pickup that is further from the enemy, and that the bot gets to first.
    fn best_pickup_away_from(&self, enemy: Vec3) -> Option<usize> {
        let venue = self.venue;
        let origin = self.origin();
        let enemy_area = venue.nav.area_near(enemy);
        let leads_away = |option: &PickupOption| {
            let enemy_seconds =
                enemy_area.and_then(|area| venue.nav.seconds_to_pickup(option.pickup, area, enemy));
            let arrives_first = option.seconds < enemy_seconds.unwrap_or(f32::INFINITY);
            arrives_first
                && distance_gained(origin, venue.level.pickups[option.pickup].origin, enemy) > 0.0
        };
        let value_per_second =
            |option: &PickupOption| option.value / (option.seconds + BASE_TRIP_SECONDS);
        let best = venue
            .pickups_to_consider(origin)
            .filter_map(|pickup| self.pickup_option(pickup, 0.0))
            .filter(leads_away)
            .max_by(|a, b| value_per_second(a).total_cmp(&value_per_second(b)))?;
        Some(best.pickup)
    }

    /// Returns the end of the random straight walk that leads furthest from the enemy.
    fn best_walk_away_from(&mut self, enemy: Vec3) -> Option<Vec3> {
        let origin = self.origin();
        let ends: [Vec3; RANDOM_WALK_COUNT] = std::array::from_fn(|_| {
            let heading = self.random.horizontal_direction();
            self.venue
                .nav
                .walk_towards(origin, origin + heading * RANDOM_WALK_DISTANCE)
        });
        let gain = |end: Vec3| distance_gained(origin, end, enemy);
        let heads_away = |end: Vec3| (end - origin).dot(enemy - origin) < 0.0;
        ends.into_iter()
            .filter(|&end| gain(end) > MIN_DISTANCE_GAINED && heads_away(end))
            .max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
    }
}

/// Returns how much further from `enemy` a move from `start` to `end` leads.
fn distance_gained(start: Vec3, end: Vec3, enemy: Vec3) -> f32 {
    end.distance(enemy) - start.distance(enemy)
}
