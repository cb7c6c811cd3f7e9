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
    let (name, source, _) = MAPS.iter().find(|(known, ..)| *known == name)?;
    Some(parse(name, source))
}

/// Returns the waypoints that a built-in map has besides its source, if it has any.
pub(crate) fn waypoints(name: &str) -> Option<Result<WaypointFile, MapError>> {
    let (_, _, waypoints) = MAPS.iter().find(|(known, ..)| *known == name)?;
    WaypointFile::parse(&format!("{name}.waypoints"), waypoints)
}

fn parse(name: &str, source: &[u8]) -> Result<Map, MapError> {
    let mut map = Map::parse(name, source)?;
    if let Some(file) = waypoints(name) {
        map.waypoints = Some(file?);
    }
    map.waypoint_origin.searches_current_folder = true;
    Ok(map.with_found_waypoints())
}
