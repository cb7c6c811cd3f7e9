//! When a soldier retreats, and the thinker that does it.

use super::ranges::{MELEE_RANGE, NEARBY_RANGE};
use super::{Handover, Seen, Soldier, Thinker, handover};

const THINK_DELAY_SECONDS: f32 = 0.3;
/// A retreat ends this near to a teammate.
const REJOIN_DISTANCE: f32 = 125.0;
/// A soldier with no bravery at all retreats for a time between these.
const MIN_RETREAT_SECONDS: f32 = 1.5;
const MAX_RETREAT_SECONDS: f32 = 7.0;
/// A soldier who has decided to stand, or has just retreated, stands for this long.
const STAND_FIRM_SECONDS: f32 = 4.0;

/// Turns round and falls back to the nearest teammate, or else to a flag of its own side.
pub struct Retreat;

impl Thinker for Retreat {
    fn name(&self) -> &'static str {
        "retreat"
    }

    fn delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn context(&self) -> &'static str {
        "retreat"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        let fear = 1.0 - soldier.difficulty().bravery;
        let seconds = MIN_RETREAT_SECONDS * fear..MAX_RETREAT_SECONDS * fear;
        soldier.blackboard.deadline = soldier.random_time_in(seconds);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        let has_rejoined = refuge(soldier).is_none_or(|refuge| refuge.distance < REJOIN_DISTANCE);
        let is_over = has_rejoined || soldier.bot.time > soldier.blackboard.deadline;
        if is_over {
            handover::to_combat_or_march(soldier)
        } else {
            handover::to_melee(soldier)
        }
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.face(None);
        if let Some(refuge) = refuge(soldier) {
            soldier.go_to(refuge.position);
        }
    }

    fn exit(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.blackboard.stands_firm_until = soldier.bot.time_after(STAND_FIRM_SECONDS);
    }
}

impl Retreat {
    /// Decides whether to retreat. The brave mostly stand even when they are outnumbered.
    pub(super) fn consider(soldier: &mut Soldier<'_, '_>) -> Handover {
        let scan = soldier.scan();
        let has_two_near_enemies =
            scan.enemies[1].is_some_and(|second| second.distance < NEARBY_RANGE);
        let is_pressed = has_two_near_enemies
            && (scan.is_outnumbered || scan.is_surrounded)
            && soldier.enemy()?.distance > MELEE_RANGE;
        let has_refuge = refuge(soldier).is_some_and(|refuge| refuge.distance > REJOIN_DISTANCE);
        if !is_pressed || !has_refuge || soldier.bot.time < soldier.blackboard.stands_firm_until {
            return None;
        }
        soldier.blackboard.stands_firm_until = soldier.bot.time_after(STAND_FIRM_SECONDS);
        let stands = soldier.chance(soldier.difficulty().bravery);
        if stands {
            None
        } else {
            Some((&Retreat, "is outnumbered, and help is near"))
        }
    }
}

/// Returns a teammate close by who is not in a melee, or else a friendly flag close by.
fn refuge(soldier: &Soldier<'_, '_>) -> Option<Seen> {
    let scan = soldier.scan();
    let is_near = |seen: &Seen| seen.distance < NEARBY_RANGE;
    let teammate = scan
        .teammate
        .filter(|teammate| is_near(teammate) && !scan.is_teammate_in_melee);
    teammate.or(scan.friendly_flag.filter(is_near))
}
