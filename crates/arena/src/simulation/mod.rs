//! The game itself, which takes a command for each player and knows nothing of bots.
//!
//! [`Match`] holds all the state, and each file here adds the rules of one subject to it. Start
//! with `tick.rs`, which gives their order.

mod buildings;
mod class_abilities;
mod collision;
mod damage;
mod event;
mod hazards;
mod items;
mod level_effects;
mod limits;
mod movement;
mod player;
mod roster;
mod rounds;
mod spawning;
mod state;
mod tick;
mod upkeep;
mod weapon_stats;
mod weapons;

pub use self::event::{
    BuildingAction, DamageCause, Event, EventFormat, ObjectiveAction, ObjectiveEvent,
};
pub(crate) use self::items::safe_floor_for_drop;
pub use self::limits::Limits;
pub use self::player::{MatchPlayer, PlayerStats};
pub use self::rounds::RoundState;
pub use self::state::Match;
pub use self::weapon_stats::WeaponStats;
pub(crate) use self::weapons::Blast;

/// Adding up ticks is not exact, so a moment that is this near on the match's clock has come.
const CLOCK_TOLERANCE_SECONDS: f64 = 1e-6;
