//! The thinker for when no enemy is in the way.

use fragmind_world::Navpoint;

use super::march::{march, start_march};
use super::{Flag, Handover, Reload, Soldier, Thinker, handover};

const THINK_DELAY_SECONDS: f32 = 0.3;

/// Marches from navpoint to navpoint. On a map without any it marches on the flags, or wanders.
pub struct Waypoint;

impl Thinker for Waypoint {
    fn name(&self) -> &'static str {
        "waypoint"
    }

    fn delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn context(&self) -> &'static str {
        "clear"
    }

    fn enter(&self, soldier: &mut Soldier<'_, '_>) {
        start_march(soldier);
    }

    fn check(&self, soldier: &mut Soldier<'_, '_>) -> Handover {
        if Flag::is_wanted(soldier) {
            return Some((&Flag, "sees a flag to capture"));
        }
        if let Some(combat) = handover::to_combat_within(soldier, notice_range(soldier)) {
            return Some(combat);
        }
        if Reload::is_wanted(soldier) {
            Some((&Reload, "has time to reload"))
        } else {
            None
        }
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        soldier.face(None);
        march(soldier);
    }
}

/// Returns the widest combat that the soldier's navpoint lets it start.
fn notice_range(soldier: &Soldier<'_, '_>) -> u8 {
    let waypoints = &soldier.bot.venue.level.waypoints;
    let navpoint = soldier
        .blackboard
        .navpoint
        .and_then(|id| waypoints[id].navpoint.as_ref());
    navpoint.map_or(Navpoint::LONG_RANGE, |navpoint| navpoint.notice_range)
}
