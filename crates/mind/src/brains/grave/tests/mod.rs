//! Each rule of Grave Bot, in a situation that is set up for it.

mod combat;
mod goals;

use fragmind_testkit::Sketch;

use super::Grave;
use crate::rehearsal::{Rehearsal, hall};

fn yard() -> Sketch {
    hall().of("halflife")
}

fn start(sketch: &Sketch) -> Rehearsal {
    Rehearsal::new(sketch, Box::new(Grave::default()))
}
