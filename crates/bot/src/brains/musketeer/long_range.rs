//! The thinker for an enemy who is far off.

use std::ops::Range;

use super::{Handover, Soldier, Thinker, handover};

const THINK_DELAY_SECONDS: f32 = 0.4;
const SHOT_DELAY_SECONDS: Range<f32> = 0.5..4.2;

/// Goes straight at the enemy, perhaps with a shot on the way.
pub struct LongRange;

impl Thinker for LongRange {
    fn name(&self) -> &'static str {
        "long range"
    }

    fn delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn context(&self) -> &'static str {
        "advance"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.plan_shot(soldier.difficulty().long_fire_tendency, SHOT_DELAY_SECONDS);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        handover::to_shot_or_reload(soldier)
            .or_else(|| handover::to_flag(soldier))
            .or_else(|| handover::to_combat_or_march(soldier))
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        let Some(enemy) = soldier.enemy() else { return };
        soldier.face(Some(enemy));
        // A soldier with a musket goes straight, since weaving would only slow the charge.
        soldier.bot.intent.never_dodges = !soldier.has_repeater();
        let is_advancing = soldier.advance_on(enemy);
        if !is_advancing {
            soldier.stand();
        }
    }
}
