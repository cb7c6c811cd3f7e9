//! What the caller of [`join`](crate::join) chooses and provides.

use std::sync::Arc;

use fragmind::Venue;
use fragmind::native::Mode;
use fragmind_control::Configuration;
use fragmind_formats::SearchPath;
use fragmind_game::{Game, Playfield};
use fragmind_support::cache::Cache;
use fragmind_world::Level;

use crate::error::MapLoadError;
use crate::password::Password;

/// The network protocol that a server speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    OpenArena,
    QuakeWorld,
}

/// The settings with which bots join a server.
pub struct JoinOptions {
    pub settings: ServerSettings,
    /// The server's protocol, or `None` to detect it.
    pub protocol: Option<Protocol>,
    /// The seed also makes the bots' identities, so two squads on one server need different ones.
    pub seed: u64,
    /// Whether to produce the debug stream.
    pub streams_debug: bool,
    /// Whether the bots go on trying if they have never got in. Otherwise that is an error.
    pub keeps_trying: bool,
}

/// The settings that can be replaced while the bots play.
#[derive(Clone)]
pub struct ServerSettings {
    pub configuration: Configuration,
    pub password: Option<Password>,
    pub sources: MapSources,
}

/// Builds navigation for a level, or finds it in a cache. It runs on a thread of its own.
pub type MakeVenue =
    dyn Fn(Level, Game, Mode) -> Result<(Arc<Playfield>, Venue), VenueError> + Send + Sync;

/// The caller's reason for failing to build a venue.
pub type VenueError = Box<dyn std::error::Error + Send + Sync>;

/// Everything that is needed to load the map that a server names.
#[derive(Clone)]
pub struct MapSources {
    pub search: SearchPath,
    /// A game that replaces the protocol's default one.
    pub game: Option<Game>,
    /// The cache in which downloaded maps are kept.
    pub cache: Option<Cache>,
    pub make_venue: Arc<MakeVenue>,
}

impl MapSources {
    /// Returns the game that the caller has chosen, or else loads the default one.
    pub(crate) fn game_or(&self, default_name: &str) -> Result<Game, MapLoadError> {
        match &self.game {
            Some(game) => Ok(game.clone()),
            None => Game::load(default_name).map_err(|error| MapLoadError::Game(Box::new(error))),
        }
    }
}
