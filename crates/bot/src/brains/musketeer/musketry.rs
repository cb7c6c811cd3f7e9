//! Firing and reloading.

use super::combat::{NEAR, afresh, by_range};
use super::march::march;
use super::{Handover, Soldier, Thinker};
use crate::context::Trigger;

/// Within the first distance a shot comes sooner and from the hip. Beyond each, the sights are used with its chance.
const AIMING: [(f32, f32); 2] = [(400.0, 0.7), (1100.0, 0.97)];
const CROUCHING_CHANCE: f32 = 0.3;
/// Seconds after which a shot that could not be got off is given up.
const OVERDUE: f64 = 1.0;
/// Of reloading after a shot, with an enemy in sight but not near.
const RELOADING_CHANCE: f32 = 0.7;

/// Stops, perhaps takes aim and perhaps crouches, waits a moment, and fires.
pub struct PointBlank;

impl Thinker for PointBlank {
    fn name(&self) -> &'static str {
        "point blank"
    }

    fn delay(&self) -> f32 {
        0.1
    }

    fn context(&self) -> &'static str {
        "fire"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        let distance = soldier.enemy().map_or(0.0, |enemy| enemy.distance);
        let aiming_chance = AIMING.iter().rfind(|(beyond, _)| distance > *beyond).map_or(0.1, |&(_, chance)| chance);
        let (uses_sights, crouches) = (soldier.chance(aiming_chance), soldier.chance(CROUCHING_CHANCE));
        let delay = 0.2 * (f64::from(u8::from(crouches)) - f64::from(u8::from(distance < AIMING[0].0)));
        soldier.notes.until = soldier.after([0.4, 0.6]) + delay;
        (soldier.bot.intent.uses_sights, soldier.bot.intent.crouches) = (uses_sights, crouches);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let is_over =
            !soldier.is_loaded() || soldier.enemy().is_none() || soldier.bot.time > soldier.notes.until + OVERDUE;
        by_range(soldier, 0).or_else(|| is_over.then(|| afresh(soldier))?)
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.face(soldier.enemy());
        soldier.stand();
        soldier.bot.intent.carelessness = 0.0;
        if soldier.bot.time >= soldier.notes.until {
            soldier.bot.intent.trigger = Trigger::OnTarget;
        }
    }

    fn exit(&self, soldier: &mut Soldier<'_, '_>) {
        let is_enemy_near = soldier.enemy().is_some_and(|enemy| enemy.distance < NEAR);
        let chance = if is_enemy_near { soldier.stats().reload_tendency } else { RELOADING_CHANCE };
        (soldier.notes.shot_at, soldier.notes.will_reload) = (None, !soldier.is_loaded() && soldier.chance(chance));
    }
}

/// Stands and reloads, or marches on meanwhile if no enemy is in sight.
pub struct Reload;

impl Reload {
    pub(super) fn is_wanted(soldier: &Soldier<'_, '_>) -> bool {
        let can_reload = soldier
            .firearm()
            .is_some_and(|weapon| soldier.bot.me.inventory.can_reload(&soldier.bot.venue.game, weapon));
        can_reload
            && !soldier.is_loaded()
            && (soldier.notes.will_reload || soldier.enemy().is_none_or(|enemy| enemy.distance > 2.0 * NEAR))
    }
}

impl Thinker for Reload {
    fn name(&self) -> &'static str {
        "reload"
    }

    fn delay(&self) -> f32 {
        0.2
    }

    fn context(&self) -> &'static str {
        "default"
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        by_range(soldier, 0)
            .or_else(|| (soldier.is_loaded() || soldier.firearm().is_none()).then(|| afresh(soldier))?)
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.bot.intent.reloads = Some(true);
        soldier.face(soldier.enemy());
        let is_at_flag = soldier.scan().capturable_flag.is_some();
        if soldier.enemy().is_some() || is_at_flag { soldier.stand() } else { march(soldier) }
    }

    fn exit(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.notes.will_reload = false;
    }
}
