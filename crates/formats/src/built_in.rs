//! The maps that are compiled into the program.

use crate::error::MapError;
use crate::waypoints::WaypointFile;

/// The map that is played when none is named.
pub const DEFAULT_MAP: &str = "cistern";

pub(crate) struct BuiltInMap {
    pub name: &'static str,
    pub map_source: &'static [u8],
    /// The map has this `.waypoints` file in place of waypoint entities.
    waypoints: Option<&'static [u8]>,
}

#[cfg(not(feature = "built-in-maps"))]
pub(crate) const BUILT_IN_MAPS: &[BuiltInMap] = &[];
#[cfg(feature = "built-in-maps")]
pub(crate) const BUILT_IN_MAPS: &[BuiltInMap] = &[
    BuiltInMap {
        name: DEFAULT_MAP,
        map_source: include_bytes!("../maps/cistern.map"),
        waypoints: Some(include_bytes!("../maps/cistern.waypoints")),
    },
    BuiltInMap {
        name: "depot",
        map_source: include_bytes!("../maps/depot.map"),
        waypoints: None,
    },
    BuiltInMap {
        name: "labs",
        map_source: include_bytes!("../maps/labs.map"),
        waypoints: None,
    },
    BuiltInMap {
        name: "range",
        map_source: include_bytes!("../maps/range.map"),
        waypoints: None,
    },
    BuiltInMap {
        name: "village",
        map_source: include_bytes!("../maps/village.map"),
        waypoints: None,
    },
];

impl BuiltInMap {
    pub fn find(name: &str) -> Option<&'static Self> {
        BUILT_IN_MAPS.iter().find(|map| map.name == name)
    }

    /// Parses the map's waypoint file, if it has one.
    pub fn waypoint_file(&self) -> Option<Result<WaypointFile, MapError>> {
        WaypointFile::parse(&format!("{}.waypoints", self.name), self.waypoints?)
    }
}
