//! The thinker for an enemy who is within a bayonet's reach.

use std::ops::Range;

use fragmind_game::WeaponId;

use super::ranges::MELEE_RANGE;
use super::soldier::Step;
use super::{Handover, Seen, Soldier, Thinker, handover};
use crate::context::{FirePolicy, Movement};

const THINK_DELAY_SECONDS: f32 = 0.07;
const SHOT_CHANCE: f32 = 0.5;
const WOUNDED_SHOT_CHANCE: f32 = 0.7;
const SHOT_DELAY_SECONDS: Range<f32> = 0.5..1.2;
/// A melee ends a little beyond the range at which it starts, so that not every step crosses the
/// line.
const DISENGAGE_RANGE: f32 = 1.2 * MELEE_RANGE;
const STEP_SECONDS: Range<f32> = 0.05..0.2;
/// The soldier closes in from beyond this share of its reach, if its weapon is ready in that time.
const CLOSE_IN_REACH_SHARE: f32 = 0.8;
const CLOSE_IN_RELOAD_SECONDS: f32 = 0.4;
/// Otherwise the forward part of its step is in this range, which leans backwards.
const SPARRING_FORWARD: Range<f32> = -1.0..0.6;
/// At a faster game's full speed, two soldiers would slip past each other sooner than they can turn.
const MAX_SPARRING_SPEED: f32 = 190.0;
/// That limit holds within this many times the blade's reach.
const SPARRING_REACHES: f32 = 1.5;
/// A perfect stab comes when the enemy is this far inside the reach.
const STAB_MARGIN: f32 = 8.0;

/// Steps about, stabs whoever is close enough, and is likely to fire if it is loaded.
pub struct Melee;

impl Thinker for Melee {
    fn name(&self) -> &'static str {
        "melee"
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
        let is_over = soldier
            .enemy()
            .is_none_or(|enemy| enemy.distance > DISENGAGE_RANGE);
        if is_over {
            handover::to_combat_or_march(soldier)
        } else {
            None
        }
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        let Some(enemy) = soldier.enemy() else { return };
        let blade = if soldier.is_shot_due() {
            None
        } else {
            soldier.blade()
        };
        let reach = reach_with(soldier, blade);
        soldier.face(Some(enemy));
        if soldier.bot.time >= soldier.blackboard.next_step {
            soldier.blackboard.step = choose_step(soldier, enemy, reach);
            soldier.blackboard.next_step = soldier.random_time_in(STEP_SECONDS);
        }
        soldier.take_step(enemy);
        if enemy.distance < SPARRING_REACHES * reach
            && let Movement::Move(velocity) = &mut soldier.bot.intent.movement
        {
            *velocity = velocity.clamp_length_max(MAX_SPARRING_SPEED);
        }

        // In a game without muskets the trigger is not held back, and the bot picks its own weapon.
        let is_trigger_held_back = soldier.bot.intent.fire_policy == FirePolicy::Hold;
        match blade {
            None => soldier.bot.intent.fire_policy = FirePolicy::WhenOnTarget,
            Some(blade) if is_trigger_held_back => stab_if_in_reach(soldier, blade, enemy, reach),
            Some(_) => {}
        }
    }
}

/// Returns the greatest distance between two origins at which a stab lands.
fn reach_with(soldier: &Soldier<'_, '_>, blade: Option<WeaponId>) -> f32 {
    let game = &soldier.bot.venue.game;
    let blade_range = blade.map_or(0.0, |blade| game.weapons[blade].range);
    blade_range + game.player.muzzle_forward + game.movement.standing.max.x
}

fn choose_step(soldier: &mut Soldier<'_, '_>, enemy: Seen, reach: f32) -> Step {
    let bot = &mut *soldier.bot;
    let right = bot.random.plus_or_minus(1.0);
    let closes_in = enemy.distance > CLOSE_IN_REACH_SHARE * reach
        && bot.status.reload < CLOSE_IN_RELOAD_SECONDS;
    let forward = if closes_in {
        1.0
    } else {
        bot.random
            .between(SPARRING_FORWARD.start, SPARRING_FORWARD.end)
    };
    Step { right, forward }
}

fn stab_if_in_reach(soldier: &mut Soldier<'_, '_>, blade: WeaponId, enemy: Seen, reach: f32) {
    let difficulty = soldier.difficulty();
    soldier.bot.intent.weapon = Some(blade);
    let seems_in_reach = enemy.distance < reach - STAB_MARGIN + difficulty.melee_range_offset;
    if !seems_in_reach {
        return;
    }
    let reacts = soldier.chance(difficulty.melee_reaction);
    if reacts {
        soldier.bot.intent.fire_policy = FirePolicy::WhenFacing;
    }
}
