//! The thinker for an enemy who is within musket range.

use std::ops::Range;

use fragmind_world::flat;

use super::ranges::MELEE_RANGE;
use super::soldier::Step;
use super::{Handover, Retreat, Soldier, Thinker, handover};

const THINK_DELAY_SECONDS: f32 = 0.18;
const SHOT_CHANCE: f32 = 0.9;
const WOUNDED_SHOT_CHANCE: f32 = 1.0;
const SHOT_DELAY_SECONDS: Range<f32> = 0.1..3.2;
const STEP_SECONDS: Range<f32> = 0.1..1.4;
/// A step holds each of the keys for left, right and forward with this chance.
const KEY_CHANCE: f32 = 0.4;
/// A sidestep goes forward by at least this share.
const MIN_FORWARD_SHARE: f32 = 0.3;

/// Advances with random sidesteps, and is likely to shoot.
pub struct MediumRange;

impl Thinker for MediumRange {
    fn name(&self) -> &'static str {
        "medium range"
    }

    fn delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn context(&self) -> &'static str {
        "default"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        let shot_chance = if soldier.is_wounded() {
            WOUNDED_SHOT_CHANCE
        } else {
            SHOT_CHANCE
        };
        soldier.plan_shot(shot_chance, SHOT_DELAY_SECONDS);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        handover::to_shot_or_reload(soldier)
            .or_else(|| Retreat::consider(soldier))
            .or_else(|| handover::to_flag(soldier))
            .or_else(|| handover::to_combat_or_march(soldier))
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        let Some(enemy) = soldier.enemy() else { return };
        soldier.face(Some(enemy));
        let dodges = soldier.dodge_if_repeater();
        if dodges {
            return;
        }
        if soldier.bot.time >= soldier.blackboard.next_step {
            soldier.blackboard.step = choose_step(soldier);
            soldier.blackboard.next_step = soldier.random_time_in(STEP_SECONDS);
        }
        if soldier.scan().is_teammate_in_melee {
            soldier.blackboard.step = Step::FORWARD;
        }

        let end_of_straight_walk = soldier
            .bot
            .venue
            .nav
            .walk_towards(soldier.position(), enemy.position);
        let is_way_blocked = flat(end_of_straight_walk - enemy.position).length() > MELEE_RANGE;
        let is_charging = soldier.blackboard.step.forward == Step::FORWARD.forward;
        let is_going_round = if is_way_blocked && is_charging {
            soldier.advance_on(enemy)
        } else {
            false
        };
        if !is_going_round {
            soldier.take_step(enemy);
        }
    }
}

fn choose_step(soldier: &mut Soldier<'_, '_>) -> Step {
    let left_key = f32::from(soldier.chance(KEY_CHANCE));
    let right_key = f32::from(soldier.chance(KEY_CHANCE));
    let forward_key = f32::from(soldier.chance(KEY_CHANCE));
    let right = right_key - left_key;
    // A soldier who has nothing to fire has nothing to wait for.
    let forward = if soldier.is_loaded() {
        forward_key.max(MIN_FORWARD_SHARE * right.abs())
    } else {
        1.0
    };
    Step { right, forward }
}
