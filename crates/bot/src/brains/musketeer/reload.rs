//! When a soldier reloads, and the thinker that does it.

use super::march::march;
use super::ranges::NEARBY_RANGE;
use super::{Handover, Soldier, Thinker, handover};

const THINK_DELAY_SECONDS: f32 = 0.2;
/// An enemy who is further off than this leaves time to reload.
const SAFE_DISTANCE: f32 = 2.0 * NEARBY_RANGE;

/// Stands and reloads, or marches on meanwhile if neither an enemy nor a flag is in sight.
pub struct Reload;

impl Thinker for Reload {
    fn name(&self) -> &'static str {
        "reload"
    }

    fn delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn context(&self) -> &'static str {
        "default"
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let is_over = soldier.is_loaded() || soldier.firearm().is_none();
        if is_over {
            handover::to_combat_or_march(soldier)
        } else {
            handover::to_melee(soldier)
        }
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.bot.intent.reloads = Some(true);
        soldier.face(soldier.enemy());
        if soldier.enemy().is_some() || soldier.scan().capturable_flag.is_some() {
            soldier.stand();
        } else {
            march(soldier);
        }
    }

    fn exit(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.blackboard.will_reload = false;
    }
}

impl Reload {
    pub(super) fn is_wanted(soldier: &Soldier<'_, '_>) -> bool {
        let Some(firearm) = soldier.firearm() else {
            return false;
        };
        let can_reload = soldier
            .bot
            .status
            .inventory
            .can_reload(&soldier.bot.venue.game, firearm);
        let is_safe = soldier
            .enemy()
            .is_none_or(|enemy| enemy.distance > SAFE_DISTANCE);
        can_reload && !soldier.is_loaded() && (soldier.blackboard.will_reload || is_safe)
    }
}
