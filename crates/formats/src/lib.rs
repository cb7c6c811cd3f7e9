//! Map files and the archives that hold them. Nothing outside this crate knows a file's layout.
//!
//! A [`SearchPath`] finds a [`Map`], and [`Map::level`] sets it up for a game mode.
//! This crate is internal to fragmind and has no stable interface.

mod archive;
mod built_in;
mod catalogue;
mod counts;
mod displacement;
mod entity_lump;
mod error;
mod interpret;
mod limits;
mod lump;
mod map;
mod mesh;
mod model;
mod package;
mod patch;
mod quake3_bsp;
mod quake_bsp;
mod quake_map;
pub mod recording;
mod search;
mod source_bsp;
mod tokens;
mod vmf;
mod waypoints;

pub use archive::Archive;
pub use built_in::DEFAULT_MAP;
pub use catalogue::{Editor, EntityClass, entity_definitions};
pub use counts::Counts;
pub use error::MapError;
pub use map::{Format, Map};
pub use mesh::{MeshAxes, MeshUnit, UpAxis};
pub use model::Geometry;
pub use search::SearchPath;
pub use waypoints::{
    Exporter, FileInUse, HpbKind, NewGraphFormat, Overwrite, SaveError, SaveReport, WaypointFile, WaypointFormat,
    same_waypoints,
};

use fragmind_world::LARGEST_COORDINATE;
use limits::LARGEST_FILE;
