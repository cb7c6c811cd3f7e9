//! A headless, deterministic shooter that hosts bots.
//!
//! A [`Match`] is the game: it takes a command for each player and applies the rules. It lives in
//! `simulation/`, and the rules of each game mode in [`modes`]. An [`Arena`] is a match with bots
//! in it, which it serves through the same interface as any other host. [`Management`] adds the
//! console, the population manager and the map's script.

mod arena;
mod debug_stream;
mod digest;
mod frame_buffers;
mod management;
pub mod modes;
mod script_adapter;
mod simulation;
mod spare_slots;
mod stuck_detector;

pub use arena::Arena;
pub use management::Management;
pub use simulation::{
    BuildingAction, DamageCause, Event, EventFormat, Limits, Match, MatchPlayer, ObjectiveAction,
    ObjectiveEvent, PlayerStats, RoundState, WeaponStats,
};
