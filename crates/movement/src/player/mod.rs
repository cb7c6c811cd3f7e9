//! Player physics: what one command does to one body.
//!
//! [`advance`] cuts a command into steps. `step` decides how the body moves in each, and the other
//! files hold one kind of movement each.

mod acceleration;
mod air;
#[warn(missing_docs)]
mod body;
#[warn(missing_docs)]
mod command;
mod floor_sweep;
mod ground;
mod ladder;
mod slide;
mod step;
mod walk;
mod water;

pub(crate) use acceleration::edge_probe_reach;
pub use body::{Body, Timers};
pub use command::{Command, Keys, MAX_PITCH_DEGREES, Special};
pub use floor_sweep::sweep_to_floor;
pub use ground::GroundProbe;
pub use ladder::{climbing_axes, climbing_velocity, held_ladder};
pub(crate) use step::advance_with_probe;
pub use step::{MoveOutcome, advance};
pub use water::liquid_depth;
