//! Judging a level by playing it.
//!
//! This crate is internal to fragmind and has no stable interface.

mod audit;
mod faults;
mod lint;
mod plan;
mod recognition;
mod report;
mod search;
mod tournament;

use std::sync::Arc;

use fragmind_arena::{Arena, Limits};
use fragmind_bot::Venue;

pub use audit::{Failure, Visit, audit};
pub use faults::faults;
pub use lint::{Finding, Lint, Rule, Severity, lint};
pub use plan::FloorPlan;
pub use recognition::{is_plan, is_report};
pub use report::Chronicle;
pub use search::search;
pub use tournament::{Bout, Rating, Tournament, ratings};

/// An empty one, whose game and bots share a level that has been loaded once.
pub fn arena_at(venue: &Arc<Venue>, limits: Limits, seed: u64, tick_rate: u32) -> Arena {
    Arena::new(Arc::clone(&venue.playfield), &venue.into(), limits, seed, tick_rate)
}
