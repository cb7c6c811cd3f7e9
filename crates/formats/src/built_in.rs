/// The map that is played when none is named.
pub const DEFAULT_MAP: &str = "cistern";

use crate::{Map, MapError, WaypointFile};

/// Each with its name, its source and its waypoints.
pub(crate) const MAPS: &[(&str, &[u8], &[u8])] =
    &[(DEFAULT_MAP, include_bytes!("../maps/cistern.map"), include_bytes!("../maps/cistern.waypoints"))];

pub(crate) fn load(name: &str) -> Option<Result<Map, MapError>> {
    let (name, source, waypoints) = MAPS.iter().find(|(known, ..)| *known == name)?;
    let waypoints = WaypointFile::parse(&format!("{name}.waypoints"), waypoints).transpose();
    Some(waypoints.and_then(|waypoints| Ok(Map { waypoints, ..Map::parse(name, source)? })))
}
