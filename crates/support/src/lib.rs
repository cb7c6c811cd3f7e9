//! What any program needs, with no knowledge of games or bots.
//!
//! This crate is internal to fragmind and has no stable interface.

pub mod cache;
pub mod files;
pub mod label;
mod prefetch;
mod random;
pub mod settings_file;
pub mod text;
pub mod threads;

pub use prefetch::prefetch;
pub use random::Random;
