//! Navigation as bytes, for a game to ship and for the cache to keep.
//!
//! A header of fixed size is followed by a postcard encoding of the graph, compressed with LZ4.

mod cache;
mod cell_runs;
mod validation;

use std::io::Read;

use fragmind_game::{Game, RocketBlast};
use fragmind_world::{Aabb, Level};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use self::cell_runs::CellRuns;
use crate::graph::{Area, Destination, Link, Nav};
use crate::grid::Grid;
use crate::ids::{AreaId, LinkId};

const MAGIC: [u8; 8] = *b"FRAGNAV\0";
/// Raise this when a change to the layout, or to levels, movement or building, makes stored
/// navigation wrong.
const VERSION: u32 = 2;
/// No navigation within the limits takes more than this when it is unpacked.
const MAX_UNPACKED_BYTES: usize = 512 << 20;

/// Why baked navigation cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BakedNavError {
    #[error("this is not baked navigation")]
    NotNavigation,
    #[error(
        "the baked navigation has version {0}, and this fragmind bakes version {VERSION}; bake it again"
    )]
    OtherVersion(u32),
    #[error("the baked navigation is damaged or cut short; bake it again")]
    Damaged,
    #[error(
        "the navigation was baked for a level with other geometry, spawn points or items; bake it again"
    )]
    OtherLevel,
    #[error("the navigation was baked for a game whose players move differently; bake it again")]
    OtherGame,
}

/// This follows the magic and the version, which every version starts with.
#[derive(Serialize, Deserialize)]
struct Header {
    level_fingerprint: [u8; 8],
    game_fingerprint: [u8; 8],
    body_checksum: [u8; 8],
}

/// A [`Nav`] without the indices that are quick to rebuild.
#[derive(Serialize, Deserialize)]
struct Body {
    cell_bounds: Aabb,
    cells: CellRuns,
    areas: Vec<Area>,
    links: Vec<Link>,
    pickups: Vec<Destination>,
    flag_stands: Vec<Destination>,
    spawn_areas: Vec<Option<AreaId>>,
}

impl Nav {
    /// Returns navigation that [`Self::build`] has made for this level and game, as bytes.
    pub fn to_bytes(&self, level: &Level, game: &Game) -> Vec<u8> {
        let packed = lz4_flex::compress_prepend_size(&encode(&Body::of(self)));
        let header = Header {
            level_fingerprint: level.fingerprint.to_le_bytes(),
            game_fingerprint: game_fingerprint(game).to_le_bytes(),
            body_checksum: xxh3_64(&packed).to_le_bytes(),
        };
        [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &encode(&header),
            &packed,
        ]
        .concat()
    }

    /// Returns whether a file starts as baked navigation of any version does.
    pub fn is_baked(mut file: impl Read) -> bool {
        let mut start = [0; MAGIC.len()];
        file.read_exact(&mut start).is_ok() && start == MAGIC
    }

    /// Reads what [`Self::to_bytes`] has written.
    ///
    /// # Errors
    /// Fails unless the bytes are whole, of this version, and made for this level and game.
    pub fn from_bytes(bytes: &[u8], level: &Level, game: &Game) -> Result<Self, BakedNavError> {
        let rest = bytes
            .strip_prefix(&MAGIC)
            .ok_or(BakedNavError::NotNavigation)?;
        let (version, rest) = rest.split_first_chunk().ok_or(BakedNavError::Damaged)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(BakedNavError::OtherVersion(version));
        }
        let (header, packed): (Header, _) =
            postcard::take_from_bytes(rest).map_err(|_| BakedNavError::Damaged)?;
        if header.body_checksum != xxh3_64(packed).to_le_bytes() {
            return Err(BakedNavError::Damaged);
        }
        if header.game_fingerprint != game_fingerprint(game).to_le_bytes() {
            return Err(BakedNavError::OtherGame);
        }
        if header.level_fingerprint != level.fingerprint.to_le_bytes() {
            return Err(BakedNavError::OtherLevel);
        }
        unpack(packed)
            .and_then(|body| body.into_nav(level, game))
            .ok_or(BakedNavError::Damaged)
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always serialises")
}

fn unpack(packed: &[u8]) -> Option<Body> {
    let (size, compressed) = lz4_flex::block::uncompressed_size(packed).ok()?;
    if size > MAX_UNPACKED_BYTES {
        return None;
    }
    postcard::from_bytes(&lz4_flex::decompress(compressed, size).ok()?).ok()
}

impl Body {
    fn of(nav: &Nav) -> Self {
        Self {
            cell_bounds: nav.grid.bounds(),
            cells: CellRuns::of(&nav.grid),
            areas: nav.areas.iter().cloned().collect(),
            links: nav.links.iter().cloned().collect(),
            pickups: nav.pickups.clone(),
            flag_stands: nav.flag_stands.clone(),
            spawn_areas: nav.spawn_areas.clone(),
        }
    }

    /// Returns `None` if the parts do not fit each other or the level.
    fn into_nav(self, level: &Level, game: &Game) -> Option<Nav> {
        if !self.is_valid_for(level) {
            return None;
        }
        let mut nav = Nav {
            grid: Grid::from_cells(self.cells.cells(), self.cell_bounds)?,
            areas: self.areas.into_iter().collect(),
            links: self.links.into_iter().collect(),
            pickups: self.pickups,
            flag_stands: self.flag_stands,
            spawn_areas: self.spawn_areas,
            ..Nav::default()
        };
        nav.free_area_ids = nav
            .area_ids()
            .filter(|&id| nav.area(id).is_removed)
            .collect();
        let link_ids = 0..nav.links.len() as LinkId;
        nav.free_link_ids = link_ids.filter(|&id| nav.link(id).is_removed()).collect();
        nav.index_landmarks();
        nav.reset_routing(level, game);
        Some(nav)
    }
}

/// Hashes everything that building reads of a game.
fn game_fingerprint(game: &Game) -> u64 {
    let rocket_jump = RocketBlast::of_game(game);
    let inputs = (
        &game.movement,
        &game.hazards,
        game.pickups.touch,
        rocket_jump,
    );
    xxh3_64(format!("{inputs:?}").as_bytes())
}
