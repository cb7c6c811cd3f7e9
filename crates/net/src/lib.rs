//! Bots as ordinary clients of a real game server.
//!
//! Only `driver` has sockets, threads and a clock. It feeds a `Squad`, which keeps the right number of bots connected
//! through whichever `Client` speaks the server's protocol.
//!
//! This crate is internal to fragmind and has no stable interface.

mod client;
mod driver;
mod ending;
mod hosting;
mod member;
mod openarena;
mod quakeworld;
mod replay;
mod scout;
mod squad;
mod text;

use std::sync::Arc;

pub use driver::{Control, JoinError, Protocol, join};
use fragmind::Venue;
use fragmind::native::{Console, Mode};
use fragmind_formats::SearchPath;
use fragmind_game::{Game, Playfield};
use fragmind_world::Level;
pub use replay::replay;
pub use squad::Notice;

/// How the bots are to be run.
pub struct Orders {
    pub console: Console,
    /// `None` to find out from the server.
    pub protocol: Option<Protocol>,
    pub password: Option<String>,
    /// It also makes the bots' identities, so two squads on one server need different ones.
    pub seed: u64,
    /// Whether the debug stream is wanted.
    pub is_watched: bool,
}

/// Builds navigation, or finds it in a cache. It runs on a thread of its own.
pub type MakeVenue = dyn Fn(Level, Game, Mode) -> Result<(Arc<Playfield>, Venue), String> + Send + Sync;

/// What it takes to get from a server's word to a venue.
#[derive(Clone)]
pub struct Library {
    pub search: SearchPath,
    /// In place of the server's usual one.
    pub game: Option<Game>,
    /// Where the maps that servers send are kept.
    pub cache: Option<fragmind_support::cache::Cache>,
    pub make_venue: Arc<MakeVenue>,
}

impl Library {
    fn game_or(&self, usual: &str) -> Result<Game, String> {
        self.game.clone().map_or_else(|| Game::load(usual).map_err(|error| error.to_string()), Ok)
    }
}
