//! Whether a format holds a set of waypoints whole. That is found out by writing them and reading them back.

use fragmind_world::{Layout, Waypoint, Waypoints};

use super::{WaypointFile, WaypointFormat};
use crate::Map;

/// Tells whether two sets mean the same to a bot. The lines that points were read from do not count, nor does the name
/// of their map, nor the layout of a set without points.
pub fn same_waypoints(first: &Waypoints, second: &Waypoints) -> bool {
    if first.points().len() != second.points().len() {
        return false;
    }
    let is_same = |(own, other): (&Waypoint, &Waypoint)| Waypoint { line: other.line, ..own.clone() } == *other;
    let has_same_layout = first.layout == second.layout || first.points().is_empty();
    has_same_layout && first.points().iter().zip(second.points()).all(is_same)
}

/// Tells whether a file with these bytes loads as these waypoints.
pub(super) fn loads_as(bytes: &[u8], waypoints: &Waypoints) -> bool {
    let Ok(file) = WaypointFile::parse_any("", bytes) else { return false };
    file.waypoints.layout == waypoints.layout && same_waypoints(&file.waypoints, waypoints)
}

impl WaypointFormat {
    pub(super) fn holds(self, waypoints: &Waypoints) -> bool {
        self.write(waypoints, None, "").is_ok_and(|bytes| loads_as(&bytes, waypoints))
    }

    /// Like [`Self::losses`], and it also tells of a layout that the format changes.
    pub(super) fn losses_with_layout(self, waypoints: &Waypoints, map: Option<&Map>) -> Vec<&'static str> {
        let mut losses = self.losses(waypoints, map);
        if matches!(self, Self::Hpb(_)) && waypoints.layout != Layout::Graph {
            losses.insert(0, "the layout, which becomes a graph");
        }
        losses
    }
}
