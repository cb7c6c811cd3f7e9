//! What can be wrong with a file. A reader's error says what and where, and [`MapError`] puts the
//! file's name in front.

mod bsp;
mod map_source;
mod mesh;
mod size;
mod waypoints;

use std::fmt::Display;
use std::io;

use fragmind_support::text::{printable, suggestion};

pub(crate) use self::bsp::{BspError, LumpDamage, MissingModel};
pub(crate) use self::map_source::{Expected, MapSourceError, ShapeError};
pub use self::mesh::UnknownMeshUnit;
pub(crate) use self::mesh::{MeshError, SideFileError};
pub(crate) use self::size::{FileTooLarge, LimitError};
pub use self::waypoints::WaypointWriteError;
pub(crate) use self::waypoints::{HpbPart, PointError, WaypointReadError};

const READABLE_FORMATS: &str =
    "fragmind reads the maps of Quake, Quake III, Half-Life and Source, and glTF and OBJ meshes";

/// A map or a waypoint file cannot be found, read or played.
#[derive(Debug, thiserror::Error)]
#[error("{}: {}", printable(file), printable(&cause.to_string()))]
pub struct MapError {
    file: String,
    cause: Box<Cause>,
}

impl MapError {
    pub(crate) fn new(file: impl Display, cause: impl Into<Cause>) -> Self {
        Self {
            file: file.to_string(),
            cause: Box::new(cause.into()),
        }
    }
}

/// What is wrong with the file that a [`MapError`] names.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Cause {
    // Finding the file.
    #[error("not a usable folder: {0}")]
    UnusableFolder(io::Error),
    #[error("this is a folder, not a map")]
    IsFolder,
    #[error("no such file")]
    NoSuchFile,
    #[error("no such map{advice}{}", not_searched(damaged_archive.as_ref()))]
    NoSuchMap {
        advice: SearchAdvice,
        damaged_archive: Option<MapError>,
    },
    #[error(
        "this holds entities only; put {map_name}.bsp beside it, or name its folder with --data"
    )]
    EntitiesWithoutMap { map_name: String },

    #[error(
        "this program was built without fragmind's Cargo feature `{feature}`, which reads this"
    )]
    #[allow(dead_code, reason = "no format is left out by default")]
    LeftOut { feature: &'static str },

    // Reading it from the disk or from an archive.
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a file")]
    NotAFile,
    #[error(transparent)]
    FileTooLarge(#[from] FileTooLarge),
    #[error("the archive is damaged or cut short ({0})")]
    DamagedArchive(io::Error),
    #[error("cannot be unpacked ({0})")]
    DamagedArchiveEntry(io::Error),
    #[error("the archive holds no map")]
    ArchiveWithoutMaps,
    #[error(
        "the archive holds {count} maps; name one, such as {first}, and give the archive's folder with --data"
    )]
    ArchiveWithSeveralMaps { count: usize, first: String },
    #[error("it holds no map {map_name}")]
    MapNotInArchive { map_name: String },

    // Parsing it.
    #[error("the file is empty")]
    Empty,
    #[error("this is {description}; {}", READABLE_FORMATS)]
    UnsupportedFormat { description: &'static str },
    #[error("this is no compiled map, and too large for map source; the limit is {limit_mib} MiB")]
    TextTooLarge { limit_mib: usize },
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error(transparent)]
    Bsp(#[from] BspError),
    #[error(transparent)]
    MapSource(#[from] MapSourceError),
    #[error(transparent)]
    Mesh(#[from] MeshError),
    #[error(transparent)]
    Waypoints(#[from] WaypointReadError),

    // Combining it with a map.
    #[error("entities can replace only those of a compiled map, which {map} is not")]
    EntitiesNeedCompiledMap { map: String },
    #[error("{missing}; it was not made for {map}")]
    EntitiesForOtherMap { missing: MissingModel, map: String },
    #[error("it holds no waypoints")]
    NoWaypoints,
    #[error(
        "these waypoints are for the map {made_for}, not {map_name}; to use them anyway, convert them with --map"
    )]
    WaypointsForOtherMap { made_for: String, map_name: String },

    // Playing it.
    #[error(
        "the mesh has no spawn point, and no floor with room for a player; are the unit and the up axis right?"
    )]
    MeshWithoutSpawnPoint,
    #[error("the map has no spawn point; add an info_player_deathmatch")]
    NoSpawnPoint,
    #[error("the map has no brushes, so there is nothing to stand on")]
    NoBrushes,
}

/// What to try when no map has the wanted name. It displays as the rest of a sentence.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SearchAdvice {
    #[error("{}", suggestion(wanted, known_names.iter().map(String::as_str)))]
    CheckSpelling {
        wanted: String,
        known_names: Vec<String>,
    },
    #[error("; no game is installed. Name the folder that holds the map with --data.")]
    NoGameInstalled,
    #[error(". Give its path, or name the folder that holds it with --data.")]
    GivePath,
}

fn not_searched(damaged_archive: Option<&MapError>) -> String {
    damaged_archive.map_or(String::new(), |error| format!(" Not searched: {error}."))
}
