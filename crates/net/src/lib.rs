//! Bots as ordinary clients of a real game server.
//!
//! Only [`driver`] has sockets, threads and a clock. It feeds a [`Squad`], which keeps the right number of bots
//! connected. Each of those answers the server's snapshots, so play follows the server's clock, however fast that runs.
//!
//! This crate is internal to fragmind and has no stable interface.

mod driver;
mod ending;
mod member;
mod openarena;
mod squad;

use std::sync::Arc;

use fragmind::native::{Game, Level, Mode, Venue};
use fragmind_formats::SearchPath;

pub use driver::{Control, JoinError, join};
pub use squad::{Notice, Squad};

/// What it takes to get from a server's word to a venue.
#[derive(Clone)]
pub struct Library {
    pub search: SearchPath,
    pub game: Game,
    /// Builds navigation, or finds it in a cache. It runs on a thread of its own.
    pub make_venue: Arc<dyn Fn(Level, Game, Mode) -> Arc<Venue> + Send + Sync>,
}
