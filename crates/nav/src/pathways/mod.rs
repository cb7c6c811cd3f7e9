//! Authored waypoints and the graph: trying their links, finding what they leave out, and laying some out afresh.

mod coverage;
mod generate;
mod walk;

pub use self::coverage::BlindSpot;
pub use self::walk::{Mishap, Walked};
