//! Player physics as a pure function, and the movers and triggers that act on players.
//!
//! The arena plays by these rules, navigation proves its links with them, and bots simulate their
//! jumps with them. This crate is internal to fragmind and has no stable interface.

mod movers;
mod narrowing;
mod player;

pub use movers::{CollisionWorld, LevelEvent, Machinery, Pose};
pub use narrowing::advance_near;
pub use player::{
    Body, Command, GroundProbe, Keys, MAX_PITCH_DEGREES, MoveOutcome, Special, Timers, advance,
    climbing_axes, climbing_velocity, held_ladder, liquid_depth, sweep_to_floor,
};
