//! Errors in reading and writing waypoint files.

use fragmind_support::settings_file::SettingsError;
use fragmind_support::text::{UnknownName, suggestion};
use fragmind_world::Vec3;

use super::bsp::BspError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum WaypointReadError {
    #[error("this is packed like jk_botti's waypoints, which are another format")]
    JkBottiFormat,
    #[error("the file is cut short in {0}; copy it again")]
    CutShort(HpbPart),
    #[error("these are {bot} waypoints of version {found}; fragmind reads version {supported}")]
    UnsupportedVersion {
        bot: &'static str,
        found: i32,
        supported: i32,
    },
    #[error(
        "waypoint {id} has a link to number {target}, which is out of range: there are {count}"
    )]
    LinkOutOfRange {
        id: usize,
        target: i16,
        count: usize,
    },
    #[error("waypoint {id} is damaged: {origin} is not a place in a map")]
    BadOrigin { id: usize, origin: Vec3 },
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    UnknownLayout(UnknownName),
    #[error("line {line}: {cause}")]
    InPoint { line: usize, cause: PointError },
}

/// A section of an HPB Bot file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum HpbPart {
    #[error("its header")]
    Header,
    #[error("its {count} waypoints")]
    Waypoints { count: usize },
    #[error("the links of waypoint {id}")]
    Links { id: usize },
}

/// What is wrong with one point of a `.waypoints` file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum PointError {
    #[error("a navpoint has `british`, `american` and `branch` in place of `to`")]
    PlainLinksInNavpoint,
    #[error("links for teams need `layout = \"navpoints\"`")]
    TeamLinksInOtherLayout,
    #[error("{name} has a figure that is no number up to {limit}")]
    NumberOutOfRange { name: String, limit: f32 },
    #[error(transparent)]
    UnknownItem(UnknownName),
    #[error("there is no mark `{given}`{}", suggestion(given, known_marks.iter().map(String::as_str)))]
    UnknownMark {
        given: String,
        known_marks: Vec<String>,
    },
}

/// Waypoints cannot be written in the wanted format.
#[derive(Debug, thiserror::Error)]
pub enum WaypointWriteError {
    /// No format has the file's extension.
    #[error(transparent)]
    UnknownExtension(#[from] UnknownName),
    #[error("the format holds {limit} waypoints at most, and there are {count}")]
    TooManyWaypoints { limit: usize, count: usize },
    #[error("Sandbot's waypoint files can be read, but not written")]
    SandbotIsReadOnly,
    #[error("a .bsp is written as a copy of a compiled map; name a .bsp with --map")]
    NeedsCompiledMap,
    /// The compiled map that was to be copied is damaged.
    #[error(transparent)]
    DamagedMap(#[from] BspError),
}
