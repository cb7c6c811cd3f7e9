//! Every transition of the tree, each seen to happen in a situation that calls for it.

mod battle;
mod seek;

use fragmind_testkit::Sketch;

use super::Omicron;
use super::settings::{BUILT_IN, Settings};
use crate::tests::harness::{FOE, Harness};

const FIGHT: &str = "battle fight";
const SUICIDAL: &str = "battle suicidal fight";
const CHASE: &str = "battle chase";
const RETREAT: &str = "battle retreat";
const BATTLE_ITEM: &str = "battle get item";
const SEEK: &str = "seek long term goal";
const SEEK_ITEM: &str = "seek get item";
const STAND: &str = "stand";
const INTERMISSION: &str = "intermission";

const OTHER: u16 = 2;
/// Pickups of this class are missing until a test brings them back.
const LATE_ITEM: &str = "item_health";
/// Against a fresh enemy with the same weapon: enough to chase, enough only to stay, and too little for either.
const STRONG: i32 = 125;
const MIDDLING: i32 = 95;
const WEAK: i32 = 20;

/// A bot that has just entered the game. It chats only if `adjust` says so.
fn standing(sketch: &Sketch, adjust: impl FnOnce(&mut Settings)) -> Harness {
    let mut settings = BUILT_IN.clone();
    (settings.chat.after_kill_chance, settings.chat.idle_per_minute) = (0.0, 0.0);
    adjust(&mut settings);
    let mut brain = Omicron::default();
    brain.agenda.settings = Box::leak(Box::new(settings));
    let mut play = Harness::new(sketch, Box::new(brain));
    play.pickups
        .iter_mut()
        .zip(&play.venue.level.pickups)
        .for_each(|(is_there, pickup)| *is_there = pickup.classname != LATE_ITEM);
    play.goes("none", STAND, "entered the game");
    play
}

fn seeking(sketch: &Sketch, adjust: impl FnOnce(&mut Settings)) -> Harness {
    let mut play = standing(sketch, adjust);
    play.goes(STAND, SEEK, "has found its feet");
    play
}

fn fighting(sketch: &Sketch, adjust: impl FnOnce(&mut Settings)) -> Harness {
    let mut play = standing(sketch, adjust);
    play.show(FOE);
    play.goes(STAND, FIGHT, "found an enemy");
    play
}
