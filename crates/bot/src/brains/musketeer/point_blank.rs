//! The thinker that fires a shot.

use std::ops::Range;

use super::ranges::NEARBY_RANGE;
use super::{Handover, Soldier, Thinker, handover};
use crate::context::FirePolicy;

const THINK_DELAY_SECONDS: f32 = 0.1;
/// Within the first distance a shot comes sooner, and mostly from the hip.
const CLOSE_SHOT_RANGE: f32 = 400.0;
const FAR_SHOT_RANGE: f32 = 1100.0;
const CLOSE_SIGHTS_CHANCE: f32 = 0.1;
const MEDIUM_SIGHTS_CHANCE: f32 = 0.7;
const FAR_SIGHTS_CHANCE: f32 = 0.97;
const CROUCH_CHANCE: f32 = 0.3;

const AIM_SECONDS: Range<f32> = 0.4..0.6;
const CROUCH_DELAY_SECONDS: f64 = 0.2;
const CLOSE_SHOT_HASTE_SECONDS: f64 = 0.2;
/// A shot that could not be got off is given up after this long.
const MAX_OVERDUE_SECONDS: f64 = 1.0;
/// A soldier reloads after its shot with this chance if no enemy is near.
const RELOAD_CHANCE: f32 = 0.7;

/// Stops, perhaps takes aim and perhaps crouches, waits a moment, and fires.
pub struct PointBlank;

impl Thinker for PointBlank {
    fn name(&self) -> &'static str {
        "point blank"
    }

    fn delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn context(&self) -> &'static str {
        "fire"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        let distance = soldier.enemy().map_or(0.0, |enemy| enemy.distance);
        let uses_sights = soldier.chance(sights_chance(distance));
        let crouches = soldier.chance(CROUCH_CHANCE);
        let mut extra_seconds = 0.0;
        if crouches {
            extra_seconds += CROUCH_DELAY_SECONDS;
        }
        if distance < CLOSE_SHOT_RANGE {
            extra_seconds -= CLOSE_SHOT_HASTE_SECONDS;
        }
        soldier.blackboard.deadline = soldier.random_time_in(AIM_SECONDS) + extra_seconds;
        soldier.bot.intent.uses_sights = uses_sights;
        soldier.crouch(crouches);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let is_overdue = soldier.bot.time > soldier.blackboard.deadline + MAX_OVERDUE_SECONDS;
        let is_over = !soldier.is_loaded() || soldier.enemy().is_none() || is_overdue;
        if is_over {
            handover::to_combat_or_march(soldier)
        } else {
            handover::to_melee(soldier)
        }
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.face(soldier.enemy());
        let dodges = soldier.dodge_if_repeater();
        if !dodges {
            soldier.stand();
        }
        soldier.bot.intent.extra_aim_error = 0.0;
        if soldier.bot.time >= soldier.blackboard.deadline {
            soldier.bot.intent.fire_policy = FirePolicy::WhenOnTarget;
        }
    }

    fn exit(&self, soldier: &mut Soldier<'_, '_>) {
        let is_enemy_near = soldier
            .enemy()
            .is_some_and(|enemy| enemy.distance < NEARBY_RANGE);
        let reload_chance = if is_enemy_near {
            soldier.difficulty().reload_tendency
        } else {
            RELOAD_CHANCE
        };
        soldier.blackboard.shot_due_at = None;
        soldier.blackboard.will_reload = if soldier.is_loaded() {
            false
        } else {
            soldier.chance(reload_chance)
        };
    }
}

fn sights_chance(distance: f32) -> f32 {
    if distance > FAR_SHOT_RANGE {
        FAR_SIGHTS_CHANCE
    } else if distance > CLOSE_SHOT_RANGE {
        MEDIUM_SIGHTS_CHANCE
    } else {
        CLOSE_SIGHTS_CHANCE
    }
}
