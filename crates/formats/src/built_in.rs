use crate::{Map, MapError, WaypointFile};

/// The map that is played when none is named.
pub const DEFAULT_MAP: &str = "cistern";

/// Each with its name, its source and any waypoints that are not in that.
pub(crate) const MAPS: &[(&str, &[u8], &[u8])] = &[
    (DEFAULT_MAP, include_bytes!("../maps/cistern.map"), include_bytes!("../maps/cistern.waypoints")),
    ("labs", include_bytes!("../maps/labs.map"), &[]),
    ("range", include_bytes!("../maps/range.map"), &[]),
    ("village", include_bytes!("../maps/village.map"), &[]),
];

pub(crate) fn load(name: &str) -> Option<Result<Map, MapError>> {
    let (name, source, waypoints) = MAPS.iter().find(|(known, ..)| *known == name)?;
    let waypoints = WaypointFile::parse(&format!("{name}.waypoints"), waypoints).transpose();
    Some(waypoints.and_then(|waypoints| {
        Map::parse(name, source).map(|map| Map { waypoints: waypoints.or(map.waypoints), ..map })
    }))
}
