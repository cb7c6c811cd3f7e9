//! What a format loses of a set of waypoints. Whether it loses anything at all is found out by
//! writing them and reading them back.

use fragmind_world::{Marks, Waypoint, WaypointLayout, Waypoints};

use crate::map::Map;
use crate::waypoints::{HpbKind, WaypointFile, WaypointFormat, hpb};

/// An entity has a key for each of this many links. The others share one key, split at spaces.
const LINKS_WITH_OWN_KEY: usize = 2;

/// Returns whether two sets mean the same to a bot. The lines that points were read from do not
/// count, nor does the name of their map, nor the layout of a set without points.
pub fn same_waypoints(first: &Waypoints, second: &Waypoints) -> bool {
    if first.points().len() != second.points().len() {
        return false;
    }
    let is_same = |(point, other): (&Waypoint, &Waypoint)| {
        Waypoint {
            line: other.line,
            ..point.clone()
        } == *other
    };
    let has_same_layout = first.layout == second.layout || first.points().is_empty();
    has_same_layout && first.points().iter().zip(second.points()).all(is_same)
}

/// Returns whether a file with these bytes loads as these waypoints.
pub(super) fn loads_as(bytes: &[u8], waypoints: &Waypoints) -> bool {
    let Ok(file) = WaypointFile::parse_any("", bytes) else {
        return false;
    };
    file.waypoints.layout == waypoints.layout && same_waypoints(&file.waypoints, waypoints)
}

impl WaypointFormat {
    pub(super) fn holds(self, waypoints: &Waypoints) -> bool {
        self.write(waypoints, None, "")
            .is_ok_and(|bytes| loads_as(&bytes, waypoints))
    }

    /// Names what [`Self::write`] leaves out.
    pub fn losses(self, waypoints: &Waypoints, map: Option<&Map>) -> Vec<&'static str> {
        match self {
            Self::Native => Vec::new(),
            Self::Hpb(kind) => hpb_losses(kind, waypoints),
            Self::Entities if map.is_none_or(Map::has_brushes_in_entities) => {
                vec!["the map's other entities, unless a compiled map is named with --map"]
            }
            Self::Fragment | Self::Entities | Self::Compiled => entity_losses(waypoints),
        }
    }

    /// Does what [`Self::losses`] does, and also tells of a layout that the format changes.
    pub(super) fn losses_with_layout(
        self,
        waypoints: &Waypoints,
        map: Option<&Map>,
    ) -> Vec<&'static str> {
        let mut losses = self.losses(waypoints, map);
        if matches!(self, Self::Hpb(_)) && waypoints.layout != WaypointLayout::Graph {
            losses.insert(0, "the layout, which becomes a graph");
        }
        losses
    }
}

fn entity_losses(waypoints: &Waypoints) -> Vec<&'static str> {
    let mut later_links = waypoints
        .points()
        .iter()
        .flat_map(|point| point.targets.iter().skip(LINKS_WITH_OWN_KEY));
    if later_links.any(|name| name.contains(char::is_whitespace)) {
        return vec!["a point's third and later links, where they are to names with spaces"];
    }
    Vec::new()
}

fn hpb_losses(kind: HpbKind, waypoints: &Waypoints) -> Vec<&'static str> {
    let points = waypoints.points();
    let mut losses = Vec::new();
    if points
        .iter()
        .enumerate()
        .any(|(id, point)| point.name != id.to_string())
    {
        losses.push("names");
    }
    let kept_links: usize = hpb::link_indices(waypoints).iter().map(Vec::len).sum();
    if kept_links < waypoints.stored_link_count() {
        losses.push("links to missing names");
    }
    if points.iter().any(|point| point.item_code != 0) {
        losses.push("item pathways");
    }
    if points.iter().any(|point| point.jump_velocity().is_some()) {
        losses.push("the speeds of jumps");
    }
    if points.iter().any(|point| {
        point
            .marks
            .intersects(Marks::CAMP | Marks::SWIM | Marks::PRESS)
    }) {
        losses.push("camping, swimming and floor buttons");
    }
    if points.iter().any(|point| point.navpoint.is_some()) {
        losses.push("the teams, chances and radii of navpoints");
    }
    if kind == HpbKind::Hpb && points.iter().any(|point| point.entity.is_some()) {
        losses.push("item names");
    }
    if points.iter().any(|point| !point.other_keys.is_empty()) {
        losses.push("other keys");
    }
    losses
}
