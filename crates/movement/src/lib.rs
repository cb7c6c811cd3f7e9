//! Player physics as a pure function, and the machinery of a level that moves players about.
//!
//! The arena plays by it, navigation proves its links with it, and bots rehearse their jumps on it.
//! This crate is internal to fragmind and has no stable interface.

#[warn(missing_docs)]
mod body;
#[warn(missing_docs)]
mod command;
mod ladder;
mod machinery;
mod pose;
mod scene;
mod shove;
mod slide;
mod step;

pub use body::{Body, Timers};
pub use command::{Command, Keys, PITCH_LIMIT, Special};
pub use ladder::{climbing_axes, climbing_velocity};
pub use machinery::{Happening, Machinery};
pub use pose::Pose;
pub use scene::Scene;
pub use step::{Outcome, advance, liquid_depth};
