//! Authored waypoints and the graph: testing their links, finding the floor that they leave out,
//! and generating them for a level that has none.

mod blind_spots;
mod generator;
mod link_check;

pub use self::blind_spots::BlindSpot;
pub use self::link_check::{WalkError, WalkReport};
