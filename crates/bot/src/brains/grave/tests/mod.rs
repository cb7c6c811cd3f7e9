//! Tests of each rule of Grave Bot, in a situation that is set up for it.

mod combat;
mod goals;

use fragmind_testkit::MapBuilder;

use super::Grave;
use crate::tests::harness::{Harness, hall};

fn half_life_hall() -> MapBuilder {
    hall().for_game("halflife")
}

fn start(level: &MapBuilder) -> Harness {
    Harness::new(level, Box::new(Grave::default()))
}

/// Starts again on the same level, with a new brain and this seed.
fn restart(harness: Harness, seed: u64) -> Harness {
    harness.restart_with(Box::new(Grave::default()), seed)
}
