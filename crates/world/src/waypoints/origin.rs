//! Where a level's waypoints were looked for, so that edits can be saved where the next start finds
//! them.

use std::path::PathBuf;

/// The default describes a level for which no file was looked for, such as one that a host has
/// built from triangles.
#[derive(Clone, Debug, Default)]
pub struct WaypointOrigin {
    /// The user named this file, and its waypoints go before any that are found.
    pub named_file: Option<PathBuf>,
    /// A built-in or packed map takes `MAP.waypoints` from the current folder before any other
    /// file.
    pub searches_current_folder: bool,
    /// This folder and its `maps` are searched for a waypoint file with the map's name.
    pub companion_folder: Option<PathBuf>,
    /// The waypoints came from this file, and it holds nothing else.
    pub loaded_file: Option<FileVersion>,
}

/// A file with the contents that it had at one time.
#[derive(Clone, Debug)]
pub struct FileVersion {
    pub path: PathBuf,
    pub digest: u64,
}
