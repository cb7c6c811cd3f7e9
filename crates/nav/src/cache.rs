//! Navigation kept on disk, so that a level is built once.

use std::io::{self, Write};
use std::path::PathBuf;

use fragmind_game::Game;
use fragmind_world::Level;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::Nav;

use crate::grid::{Cell, Grid};

/// Part of every key. Raise it when a change to levels, movement or building makes stored navigation wrong.
const REVISION: u32 = 9;

/// A folder of navigation files. They are disposable: one that is stale or damaged counts as missing.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn load(&self, level: &Level, game: &Game) -> Option<Nav> {
        let key = key(level, game);
        let file = std::fs::read(self.path(key)).ok()?;
        let (checksum, body) = file.split_first_chunk()?;
        if u64::from_le_bytes(*checksum) != xxh3_64_with_seed(body, key) {
            return None;
        }
        let (cells, areas, links, targets, objectives, spawn_areas, signposts): (Vec<Cell>, _, _, _, _, _, _) =
            postcard::from_bytes(body).ok()?;
        let mut nav = Nav {
            grid: Grid::of(&cells),
            areas,
            links,
            targets,
            objectives,
            spawn_areas,
            signposts,
            landmarks: Vec::new(),
        };
        nav.note_landmarks();
        Some(nav)
    }

    /// Writes the file whole or not at all.
    pub fn store(&self, level: &Level, game: &Game, nav: &Nav) -> io::Result<()> {
        let key = key(level, game);
        let body = postcard::to_stdvec(&(
            &nav.grid.cells,
            &nav.areas,
            &nav.links,
            &nav.targets,
            &nav.objectives,
            &nav.spawn_areas,
            &nav.signposts,
        ))
        .map_err(io::Error::other)?;
        std::fs::create_dir_all(&self.folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(&xxh3_64_with_seed(&body, key).to_le_bytes())?;
        file.write_all(&body)?;
        file.persist(self.path(key))?;
        Ok(())
    }

    fn path(&self, key: u64) -> PathBuf {
        self.folder.join(format!("{key:016x}.nav"))
    }
}

/// Covers everything that building reads.
fn key(level: &Level, game: &Game) -> u64 {
    let version = (env!("CARGO_PKG_VERSION"), REVISION);
    xxh3_64(format!("{:?}", (version, level.fingerprint, &game.movement, &game.hazards, game.pickups.touch)).as_bytes())
}
