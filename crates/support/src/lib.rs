//! What any program needs, with no knowledge of games or bots.
//!
//! This crate is internal to fragmind and has no stable interface.

pub mod cache;
pub mod files;
