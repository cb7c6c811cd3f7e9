//! When a soldier goes for a flag, and the thinker that captures it.

use std::ops::Range;

use super::ranges::MELEE_RANGE;
use super::{Handover, Reload, Retreat, Soldier, Thinker, Waypoint, handover};
use crate::objectives::nearest_open_point;

const THINK_DELAY_SECONDS: f32 = 0.4;
const SHOT_CHANCE: f32 = 0.4;
const SHOT_DELAY_SECONDS: Range<f32> = 2.0..8.0;
/// An enemy within this distance of a flag is guarding it.
const GUARD_DISTANCE: f32 = 100.0;
/// The soldier stands within this share of the flag's capture radius.
const CAPTURE_RADIUS_SHARE: f32 = 0.7;
/// A spot that has been chosen is kept although it lies this far outside that circle.
const SPOT_TOLERANCE: f32 = 32.0;

/// Goes to a flag that can be captured, and stays by it until it is.
pub struct Flag;

impl Thinker for Flag {
    fn name(&self) -> &'static str {
        "flag"
    }

    fn delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn context(&self) -> &'static str {
        "objective"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.blackboard.destination = None;
        soldier.plan_shot(SHOT_CHANCE, SHOT_DELAY_SECONDS);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let retreat = Retreat::consider(soldier);
        if retreat.is_some() {
            retreat
        } else if soldier.scan().capturable_flag.is_none() {
            Some((&Waypoint, "there is no flag to capture"))
        } else if Self::is_wanted(soldier) {
            handover::to_shot(soldier)
        } else {
            handover::to_combat(soldier)
        }
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        let Some(flag) = nearest_open_point(soldier.bot) else {
            return;
        };
        let radius = CAPTURE_RADIUS_SHARE * flag.rules.radius;
        let old_spot = soldier
            .blackboard
            .destination
            .filter(|spot| spot.distance(flag.origin) <= radius + SPOT_TOLERANCE);
        let spot = old_spot.unwrap_or_else(|| {
            let offset = soldier.bot.random.horizontal_direction() * radius;
            soldier
                .bot
                .venue
                .nav
                .walk_towards(flag.origin, flag.origin + offset)
        });
        soldier.face(soldier.enemy());
        soldier.bot.intent.reloads = Some(Reload::is_wanted(soldier));

        // Any place in the circle will do, so there is no need to push through to the spot.
        let is_in_circle = flag.origin.distance(soldier.position()) < radius;
        let is_underway = if is_in_circle {
            false
        } else {
            soldier.go_to(spot)
        };
        if !is_underway {
            soldier.stand();
        }
    }
}

impl Flag {
    /// Tells whether a flag is closer than the enemy, who is neither guarding it nor within reach.
    pub(super) fn is_wanted(soldier: &Soldier<'_, '_>) -> bool {
        let scan = soldier.scan();
        let Some(flag) = scan.capturable_flag else {
            return false;
        };
        let is_free = soldier.enemy().is_none_or(|enemy| {
            enemy.position.distance(flag.position) > GUARD_DISTANCE && enemy.distance > MELEE_RANGE
        });
        scan.is_flag_closer_than_enemy && is_free
    }
}
