//! The checks that several thinkers make for whether another should take over.

use fragmind_world::Navpoint;

use super::ranges::{LONG_RANGE, MEDIUM_RANGE, MELEE_RANGE};
use super::{Flag, Handover, LongRange, MediumRange, Melee, PointBlank, Reload, Soldier, Waypoint};

/// These are values of a navpoint's `notice_range`, as `Navpoint::LONG_RANGE` is.
const NOTICES_MELEE: u8 = 0;
const NOTICES_MEDIUM_RANGE: u8 = 1;

/// Hands over to the thinker for the closest enemy's range, if `notice_range` takes that range in.
pub(super) fn to_combat_within(soldier: &Soldier<'_, '_>, notice_range: u8) -> Handover {
    let distance = soldier.enemy()?.distance;
    if distance < MELEE_RANGE {
        Some((&Melee, "an enemy is within reach"))
    } else if distance < MEDIUM_RANGE && notice_range >= NOTICES_MEDIUM_RANGE {
        Some((&MediumRange, "an enemy is at medium range"))
    } else if distance < LONG_RANGE && notice_range >= Navpoint::LONG_RANGE {
        Some((&LongRange, "an enemy is at long range"))
    } else {
        None
    }
}

pub(super) fn to_melee(soldier: &Soldier<'_, '_>) -> Handover {
    to_combat_within(soldier, NOTICES_MELEE)
}

pub(super) fn to_combat(soldier: &Soldier<'_, '_>) -> Handover {
    to_combat_within(soldier, Navpoint::LONG_RANGE)
}

/// Hands over to the thinker for whatever the situation is now.
pub(super) fn to_combat_or_march(soldier: &Soldier<'_, '_>) -> Handover {
    to_combat(soldier).or(Some((&Waypoint, "no enemy is in range")))
}

pub(super) fn to_shot(soldier: &Soldier<'_, '_>) -> Handover {
    if soldier.is_shot_due() {
        Some((&PointBlank, "a shot is due"))
    } else {
        None
    }
}

pub(super) fn to_shot_or_reload(soldier: &Soldier<'_, '_>) -> Handover {
    if soldier.enemy()?.distance < MELEE_RANGE {
        return None;
    }
    if let Some(shot) = to_shot(soldier) {
        return Some(shot);
    }
    if Reload::is_wanted(soldier) {
        Some((&Reload, "has decided to reload"))
    } else {
        None
    }
}

pub(super) fn to_flag(soldier: &Soldier<'_, '_>) -> Handover {
    if Flag::is_wanted(soldier) {
        Some((&Flag, "a flag is closer than the enemy"))
    } else {
        None
    }
}
