//! Battle Grounds' rules and its musketeers, each in a situation that is set up for it.

mod fixtures;
mod flags;
#[path = "../support/mod.rs"]
mod support;
mod thinkers;
mod voice;
