//! Each rule of Grave Bot, in a situation that is set up for it.

mod combat;
mod goals;

use fragmind_testkit::Sketch;

use super::Grave;
use crate::tests::harness::{Harness, hall};

fn yard() -> Sketch {
    hall().of("halflife")
}

fn start(sketch: &Sketch) -> Harness {
    Harness::new(sketch, Box::new(Grave::default()))
}
