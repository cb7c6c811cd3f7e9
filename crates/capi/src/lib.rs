//! fragmind's C interface. `include/fragmind.h` is generated from this crate, and says what a
//! caller must keep to.
//!
//! Each function checks its arguments, calls the `fragmind` crate, and turns the result into a
//! status.
#![allow(
    unsafe_code,
    reason = "C passes raw pointers, which are read in `boundary` and `tagged`"
)]
#![allow(
    clippy::missing_safety_doc,
    reason = "the header states the one rule for all: a pointer is null or valid"
)]

pub mod behaviour;
pub mod bots;
pub mod boundary;
pub mod collision;
pub mod concealments;
pub mod debug;
pub mod game;
pub mod geometry;
pub mod level;
pub mod links;
pub mod objects;
pub mod rounds;
pub mod saving;
pub mod tables;
pub mod tactics;
mod tagged;
pub mod tick;
pub mod volumes;
pub mod weapon;

use boundary::FmStatus;
