//! Starting a headless match on a level that has already been loaded.

use std::sync::Arc;

use fragmind_arena::{Arena, Limits};
use fragmind_bot::Venue;

/// Creates an arena without players. Its game and its bots share the one copy of the level.
pub fn empty_arena(venue: &Arc<Venue>, limits: Limits, seed: u64, tick_rate: u32) -> Arena {
    Arena::new(
        Arc::clone(&venue.playfield),
        &venue.into(),
        limits,
        seed,
        tick_rate,
    )
}
