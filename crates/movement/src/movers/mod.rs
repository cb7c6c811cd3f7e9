//! The moving parts of a level: doors, lifts, trains and triggers.
//!
//! [`Machinery`] holds their state. `activation` starts and locks movers, `motion` runs them,
//! `triggers` fires what players touch, `actions` carries out the effects, and `observation` makes
//! a copy agree with what a bot or a client can see.

mod actions;
mod activation;
mod machinery;
mod motion;
mod observation;
mod pose;
mod pusher;
mod scene;
mod triggers;

pub use machinery::{LevelEvent, Machinery};
pub use pose::Pose;
pub use scene::CollisionWorld;
