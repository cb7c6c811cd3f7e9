//! What the crate's tests share, and the tests that every brain must pass.

mod dropped_items;
mod eyes;
mod fair_play;
pub(crate) mod harness;
mod item_timing;
