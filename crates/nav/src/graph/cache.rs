//! Navigation kept on disk, so that a level is built once.
//!
//! A file that is stale or damaged counts as missing.

use std::borrow::Cow;

use fragmind_game::Game;
use fragmind_support::cache::{Cache, CacheError};
use fragmind_world::Level;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Area, Destination, Link, Nav, RouteEntry};
use crate::grid::{Cell, Grid};
use crate::ids::AreaId;

/// This is part of every key. Raise it when a change to levels, movement or building makes stored
/// navigation wrong.
const REVISION: u32 = 9;
/// A file starts with the checksum of the rest.
const CHECKSUM_BYTES: usize = size_of::<u64>();

/// What follows the checksum: a [`Nav`] without the indices that are quick to rebuild.
#[derive(Serialize, Deserialize)]
struct StoredNav<'a> {
    cells: Cow<'a, [Cell]>,
    areas: Cow<'a, [Area]>,
    links: Cow<'a, [Link]>,
    pickups: Cow<'a, [Destination]>,
    flag_stands: Cow<'a, [Destination]>,
    spawn_areas: Cow<'a, [Option<AreaId>]>,
    route_table: Cow<'a, [Vec<RouteEntry>]>,
}

impl Nav {
    /// Returns the navigation that was stored for this level and game, if there is a sound copy.
    pub fn load(cache: &Cache, level: &Level, game: &Game) -> Option<Self> {
        let key = cache_key(level, game);
        let path = cache.navigation_path(key);
        let file = std::fs::read(&path).ok()?;
        let (checksum, body) = file.split_first_chunk::<CHECKSUM_BYTES>()?;
        if u64::from_le_bytes(*checksum) != xxh3_64_with_seed(body, key) {
            return None;
        }
        let stored: StoredNav<'_> = postcard::from_bytes(body).ok()?;
        let mut nav = Self {
            grid: Grid::from_cells(&stored.cells),
            areas: stored.areas.into_owned(),
            links: stored.links.into_owned(),
            pickups: stored.pickups.into_owned(),
            flag_stands: stored.flag_stands.into_owned(),
            spawn_areas: stored.spawn_areas.into_owned(),
            route_table: stored.route_table.into_owned(),
            landmarks: Vec::new(),
        };
        nav.index_landmarks();
        cache.mark_used(&path);
        Some(nav)
    }

    /// Stores this navigation for the level and game that it was built for.
    ///
    /// # Errors
    /// Fails if the cache cannot write the file.
    pub fn store(&self, cache: &Cache, level: &Level, game: &Game) -> Result<(), CacheError> {
        let key = cache_key(level, game);
        let stored = StoredNav {
            cells: Cow::from(&self.grid.cells),
            areas: Cow::from(&self.areas),
            links: Cow::from(&self.links),
            pickups: Cow::from(&self.pickups),
            flag_stands: Cow::from(&self.flag_stands),
            spawn_areas: Cow::from(&self.spawn_areas),
            route_table: Cow::from(&self.route_table),
        };
        let mut file = postcard::to_extend(&stored, vec![0; CHECKSUM_BYTES])
            .expect("plain data always serialises");
        let (checksum, body) = file.split_at_mut(CHECKSUM_BYTES);
        checksum.copy_from_slice(&xxh3_64_with_seed(body, key).to_le_bytes());
        cache.store(&cache.navigation_path(key), &file)
    }
}

/// Hashes everything that building reads.
fn cache_key(level: &Level, game: &Game) -> u64 {
    let version = (env!("CARGO_PKG_VERSION"), REVISION);
    let inputs = (
        version,
        level.fingerprint,
        &game.movement,
        &game.hazards,
        game.pickups.touch,
    );
    xxh3_64(format!("{inputs:?}").as_bytes())
}
