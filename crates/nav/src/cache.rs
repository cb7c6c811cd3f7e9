//! Navigation kept on disk, so that a level is built once. A file that is stale or damaged counts as missing.

use fragmind_game::Game;
use fragmind_support::cache::{Cache, CacheError};
use fragmind_world::Level;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Nav;
use crate::grid::{Cell, Grid};

/// This is part of every key. Raise it when a change to levels, movement or building makes stored navigation wrong.
const REVISION: u32 = 9;
/// A file starts with the checksum of the rest.
const CHECKSUM_BYTES: usize = size_of::<u64>();

impl Nav {
    pub fn load(cache: &Cache, level: &Level, game: &Game) -> Option<Self> {
        let key = key(level, game);
        let path = cache.navigation_path(key);
        let file = std::fs::read(&path).ok()?;
        let (checksum, body) = file.split_first_chunk::<CHECKSUM_BYTES>()?;
        if u64::from_le_bytes(*checksum) != xxh3_64_with_seed(body, key) {
            return None;
        }
        let (cells, areas, links, targets, flag_stands, spawn_areas, signposts): (Vec<Cell>, _, _, _, _, _, _) =
            postcard::from_bytes(body).ok()?;
        let grid = Grid::of(&cells);
        let mut nav = Self { grid, areas, links, targets, flag_stands, spawn_areas, signposts, landmarks: Vec::new() };
        nav.note_landmarks();
        cache.mark_used(&path);
        Some(nav)
    }

    pub fn store(&self, cache: &Cache, level: &Level, game: &Game) -> Result<(), CacheError> {
        let key = key(level, game);
        let Self { grid, areas, links, targets, flag_stands, spawn_areas, signposts, .. } = self;
        let stored = (&grid.cells, areas, links, targets, flag_stands, spawn_areas, signposts);
        let mut file = postcard::to_extend(&stored, vec![0; CHECKSUM_BYTES]).expect("plain data always serialises");
        let (checksum, body) = file.split_at_mut(CHECKSUM_BYTES);
        checksum.copy_from_slice(&xxh3_64_with_seed(body, key).to_le_bytes());
        cache.store(&cache.navigation_path(key), &file)
    }
}

/// The key covers everything that building reads.
fn key(level: &Level, game: &Game) -> u64 {
    let version = (env!("CARGO_PKG_VERSION"), REVISION);
    xxh3_64(format!("{:?}", (version, level.fingerprint, &game.movement, &game.hazards, game.pickups.touch)).as_bytes())
}
