//! Turns bytes into levels and waypoints, and waypoints back into bytes. Nothing outside this crate
//! knows a file's layout.
//!
//! A [`SearchPath`] finds a [`Map`], and [`Map::level`] sets it up for a game mode.
//!
//! The readers in `maps` and `meshes` all produce `map_data`, from which `entities` builds a level.
//! `waypoints` holds the waypoint formats. `map` puts these together, and `archives`, `search` and
//! `waypoint_saving` build on it.
//!
//! This crate is internal to fragmind and has no stable interface.
#![cfg_attr(
    not(feature = "default"),
    allow(
        dead_code,
        unused_imports,
        unused_variables,
        reason = "the helpers of a format that has been left out are left to the linker"
    )
)]

mod archives;
mod binary;
mod built_in;
mod companions;
mod disk;
mod entities;
mod error;
mod limits;
mod map;
mod map_data;
mod maps;
mod meshes;
pub mod recording;
mod search;
mod waypoint_saving;
mod waypoints;

pub use archives::Archive;
pub use built_in::DEFAULT_MAP;
pub use entities::{Editor, EntityClass, EntityCounts, entity_definitions};
pub use error::{MapError, UnknownMeshUnit, WaypointWriteError};
pub use map::Map;
pub use map_data::{GeometryStats, MapFormat};
pub use maps::quake_directory::QuakeWorldChecksums;
pub use meshes::{MeshAxes, MeshUnit, UpAxis};
pub use search::SearchPath;
pub use waypoint_saving::{
    Exporter, FileInUse, NewGraphFormat, Overwrite, SaveError, SaveReport, same_waypoints,
};
pub use waypoints::{HpbKind, WaypointFile, WaypointFormat};
