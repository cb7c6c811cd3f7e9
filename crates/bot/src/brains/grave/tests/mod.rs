//! Tests of each rule of Grave Bot, in a situation that is set up for it.

mod combat;
mod goals;

use fragmind_testkit::Sketch;

use super::Grave;
use crate::tests::harness::{Harness, hall};

fn half_life_hall() -> Sketch {
    hall().of("halflife")
}

fn start(level: &Sketch) -> Harness {
    Harness::new(level, Box::new(Grave::default()))
}

/// Starts again on the same level, with a new brain and this seed.
fn restart(harness: Harness, seed: u64) -> Harness {
    harness.again(Box::new(Grave::default()), seed)
}
