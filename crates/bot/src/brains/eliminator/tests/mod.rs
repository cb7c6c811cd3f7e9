//! Tests of each rule of the waypoint guide, on a level that is drawn for it.

mod items;
mod modifiers;
mod pathways;

use fragmind_testkit::MapBuilder;

use super::Eliminator;
use crate::tests::harness::Harness;

const MAX_SECONDS_PER_WAYPOINT: f64 = 10.0;
const TRIALS: u64 = 400;

fn quake_room() -> MapBuilder {
    MapBuilder::room([-1024, -512, 0], [1024, 512, 512])
        .for_game("quake")
        .spawn_point([0, 0, 0])
}

fn start(level: &MapBuilder) -> Harness {
    Harness::new(level, Box::new(Eliminator::default()))
}

/// Starts again on the same level, with a new brain and this seed.
fn restart(harness: Harness, seed: u64) -> Harness {
    harness.restart_with(Box::new(Eliminator::default()), seed)
}

/// Plays until the bot has reached `count` waypoints, and returns their names with spaces between.
#[track_caller]
fn visit_waypoints(harness: &mut Harness, count: usize) -> String {
    harness.run_until(MAX_SECONDS_PER_WAYPOINT * count as f64, |harness| {
        harness.reached.len() >= count
    });
    harness.reached[..count].join(" ")
}

fn has_changed_because(harness: &Harness, reason: &str) -> bool {
    harness.changes.iter().any(|change| change.why == reason)
}

/// Returns the share of seeds with which `trial` holds.
fn share_of_trials(level: &MapBuilder, trial: impl Fn(&mut Harness) -> bool) -> f32 {
    let mut harness = start(level);
    let mut successes = 0;
    for seed in 0..TRIALS {
        harness = restart(harness, seed);
        let holds = trial(&mut harness);
        if holds {
            successes += 1;
        }
    }
    successes as f32 / TRIALS as f32
}
