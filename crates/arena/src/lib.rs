//! A headless, deterministic shooter that hosts bots.
//!
//! A [`Match`] is the game: it takes a command for each player and applies the rules. An [`Arena`] is a match with
//! bots in it, which it serves through the same interface as any other host.

mod arena;
mod buildings;
mod commentary;
mod damage;
mod event;
mod hazards;
mod items;
mod lurkers;
mod management;
mod missiles;
pub mod modes;
mod player;
mod rounds;
mod shots;
mod spawning;
mod specials;
mod stage;
mod state;
mod stuck;
mod weapons;

pub use arena::Arena;
pub use event::{Cause, Deed, Event, EventFormat, ObjectiveEvent};
pub use management::Management;
pub use player::{Contestant, Tally};
pub use rounds::RoundState;
pub use state::{Limits, Match};
