use std::fmt;

use fragmind_game::Mode;
use fragmind_world::{Aabb, Brush, Entity, Level, Vec3, text};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::Parsed;
use crate::interpret::{self, Dialect};
use crate::{MapError, quake_map, quake3_bsp};

/// A map file's contents, whatever the game mode.
pub struct Map {
    /// The file's name, without folder or extension.
    pub name: String,
    /// Where it was read from, for messages.
    pub source: String,
    pub(crate) contents: Contents,
    pub(crate) fingerprint: u64,
}

/// What a format's reader produces.
pub(crate) struct Contents {
    pub format: Format,
    pub dialect: Dialect,
    /// The world comes first.
    pub entities: Vec<Entity>,
    /// For each entity, its brushes if it has any.
    pub models: Vec<Option<Model>>,
    /// What the reader passed over.
    pub faults: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Model {
    pub number: usize,
    /// The brushes and bounds are relative to this.
    pub origin: Vec3,
    pub brushes: Vec<Brush>,
    pub bounds: Aabb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Quake3Bsp,
    StandardMap,
    Valve220Map,
}

impl Format {
    pub fn description(self) -> &'static str {
        match self {
            Self::Quake3Bsp => "Quake III map",
            Self::StandardMap => "Map source",
            Self::Valve220Map => "Valve 220 map source",
        }
    }

    /// Its author is at hand, and can mend it.
    fn is_source(self) -> bool {
        self != Self::Quake3Bsp
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Quake3Bsp => "IBSP46",
            Self::StandardMap => "map-std",
            Self::Valve220Map => "map-220",
        })
    }
}

impl Map {
    /// Reads a map of any known format, which is told by its content. `source` is the file's path.
    pub fn parse(source: &str, bytes: &[u8]) -> Result<Self, MapError> {
        let contents = read(bytes).map_err(|problem| MapError::new(source, problem))?;
        let file_name = source.rsplit(['/', '\\']).next().unwrap_or(source);
        let name = text::printable(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
        Ok(Self { name, source: source.to_owned(), contents, fingerprint: xxh3_64(bytes) })
    }

    pub fn format(&self) -> Format {
        self.contents.format
    }

    pub fn entities(&self) -> &[Entity] {
        &self.contents.entities
    }

    /// What the map will not do as its author meant, one sentence each.
    pub fn faults(&self) -> Vec<String> {
        const LISTED: usize = 12;
        let mut faults = self.contents.faults.clone();
        if self.format().is_source() {
            faults.extend(interpret::faults(self));
        }
        if let Some(more @ 2..) = faults.len().checked_sub(LISTED) {
            faults.splice(LISTED.., [format!("{more} more faults are not listed")]);
        }
        faults.iter().map(|fault| text::printable(&format!("{}: {fault}", self.source))).collect()
    }

    /// Like [`Self::level`], but also for a map that cannot be played.
    pub fn unchecked_level(&self, mode: Mode) -> Level {
        interpret::level(self, mode)
    }

    /// The map as `mode` plays it. Spawn points and pickups of other modes are kept, and marked as out of play.
    pub fn level(&self, mode: Mode) -> Result<Level, MapError> {
        let level = self.unchecked_level(mode);
        if level.spawns.is_empty() {
            return Err(MapError::new(&self.source, "the map has no spawn point; add an info_player_deathmatch"));
        }
        if level.collision.bounds().is_empty() {
            return Err(MapError::new(&self.source, "the map has no brushes, so there is nothing to stand on"));
        }
        if mode == Mode::Ctf && level.objectives.len() < 2 {
            let problem = "the map lacks the two flags that ctf needs; add a team_CTF_redflag and a team_CTF_blueflag";
            return Err(MapError::new(&self.source, problem));
        }
        Ok(level)
    }
}

fn read(bytes: &[u8]) -> Parsed<Contents> {
    const READABLE: &str = "fragmind reads Quake III .bsp files and Quake .map source";
    let foreign = match bytes {
        [] => return Err("the file is empty".into()),
        [b'I', b'B', b'S', b'P', 38, 0, 0, 0, ..] => "a Quake II map",
        [b'I', b'B', b'S', b'P', ..] => return quake3_bsp::read(bytes),
        [29, 0, 0, 0, ..] | [b'B', b'S', b'P', b'2', ..] => "a compiled Quake map",
        [30, 0, 0, 0, ..] => "a Half-Life map",
        [b'V', b'B', b'S', b'P', ..] => "a Source map",
        [b'P', b'K', 3, 4, ..] => "a zip archive",
        _ => {
            let source = text::decode(bytes);
            if quake_map::is_map_source(&source) {
                return quake_map::read(&source);
            }
            "not a map"
        }
    };
    Err(format!("this is {foreign}; {READABLE}"))
}
