//! Bots together: the roster, their roles in a team, what they call out to each other, and stepping
//! them all through a tick.
//!
//! This crate is internal to fragmind and has no stable interface.

mod bots;
mod callouts;
#[warn(missing_docs)]
mod debug_stream;
mod names;
#[warn(missing_docs)]
mod recruit;
mod roles;
mod roster;
mod squads;
mod team_venues;
mod voice;

pub use bots::{Bots, HasEngine};
pub use debug_stream::Commentary;
pub use names::{unused_name, without_rank};
pub use recruit::{BotSpec, Looks, Recruit};
pub use roster::{Member, Roster};
pub use voice::VoiceLinesError;
