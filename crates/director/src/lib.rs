//! Many bots: who plays under what name, and stepping them together.
//!
//! This crate is internal to fragmind and has no stable interface.

mod bots;
mod names;

pub use bots::{BotSpec, Bots};
