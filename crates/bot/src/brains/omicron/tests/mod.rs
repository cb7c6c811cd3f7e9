//! Tests of every transition of the AI tree, each in a situation that calls for it.

mod battle;
mod seek;

use fragmind_testkit::MapBuilder;
use fragmind_world::PlayerId;

use super::Omicron;
use super::settings::{BUILT_IN, Settings};
use crate::tests::harness::{ENEMY, Harness};

const FIGHT: &str = "battle fight";
const SUICIDAL_FIGHT: &str = "battle suicidal fight";
const CHASE: &str = "battle chase";
const RETREAT: &str = "battle retreat";
const BATTLE_GET_ITEM: &str = "battle get item";
const SEEK: &str = "seek long term goal";
const SEEK_GET_ITEM: &str = "seek get item";
const STAND: &str = "stand";
const INTERMISSION: &str = "intermission";

const SECOND_ENEMY: PlayerId = 2;
/// Pickups of this class are missing until a test brings them back.
const MISSING_ITEM: &str = "item_health";

// These three levels of health are measured against an unhurt enemy with the same weapon.
const HEALTH_TO_CHASE: i32 = 125;
const HEALTH_TO_HOLD_GROUND: i32 = 95;
const HEALTH_TO_RETREAT: i32 = 20;

/// Returns the built-in settings with chat switched off.
fn silent_settings() -> Settings {
    let mut settings = BUILT_IN.clone();
    settings.chat.after_kill_chance = 0.0;
    settings.chat.idle_per_minute = 0.0;
    settings
}

/// Returns a bot that has just entered the game.
fn standing(level: &MapBuilder, settings: Settings) -> Harness {
    let mut brain = Omicron::default();
    brain.state.settings = Box::leak(Box::new(settings));
    let mut harness = Harness::new(level, Box::new(brain));
    for (is_present, pickup) in harness.pickups.iter_mut().zip(&harness.venue.level.pickups) {
        *is_present = pickup.classname != MISSING_ITEM;
    }
    harness.expect_change("none", STAND, "entered the game");
    harness
}

fn seeking(level: &MapBuilder, settings: Settings) -> Harness {
    let mut harness = standing(level, settings);
    harness.expect_change(STAND, SEEK, "has found its feet");
    harness
}

fn fighting(level: &MapBuilder, settings: Settings) -> Harness {
    let mut harness = standing(level, settings);
    harness.show(ENEMY);
    harness.expect_change(STAND, FIGHT, "found an enemy");
    harness
}
