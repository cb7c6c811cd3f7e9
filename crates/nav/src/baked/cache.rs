//! Navigation kept on disk, so that a level is built once.
//!
//! A file that is stale or damaged counts as missing.

use fragmind_game::Game;
use fragmind_support::cache::{Cache, CacheError};
use fragmind_world::Level;
use xxhash_rust::xxh3::xxh3_64;

use super::{VERSION, game_fingerprint};
use crate::graph::Nav;

impl Nav {
    /// Returns the navigation that was stored for this level and game, if there is a sound copy.
    pub fn load(cache: &Cache, level: &Level, game: &Game) -> Option<Self> {
        let path = cache.navigation_path(cache_key(level, game));
        let nav = Self::from_bytes(&std::fs::read(&path).ok()?, level, game).ok()?;
        cache.mark_used(&path);
        Some(nav)
    }

    /// Stores this navigation for the level and game that it was built for.
    ///
    /// # Errors
    /// Fails if the cache cannot write the file.
    pub fn store(&self, cache: &Cache, level: &Level, game: &Game) -> Result<(), CacheError> {
        let path = cache.navigation_path(cache_key(level, game));
        cache.store(&path, &self.to_bytes(level, game))
    }
}

fn cache_key(level: &Level, game: &Game) -> u64 {
    let version = (env!("CARGO_PKG_VERSION"), VERSION);
    let inputs = (version, level.fingerprint, game_fingerprint(game));
    xxh3_64(format!("{inputs:?}").as_bytes())
}
