//! Finds the shortest paths along the links of waypoints, with Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::{Waypoint, WaypointId, Waypoints};

/// The shortest paths from one point to all that it leads to. Keep it between searches, so that its
/// memory is reused.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct WaypointSearch {
    /// Each point that has been reached has the end of its shortest path here.
    shortest: Vec<Option<PathEnd>>,
    frontier: BinaryHeap<Reverse<PathEnd>>,
}

/// The last link of a path. Paths are ordered by length, and ties by the two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct PathEnd {
    length: u32,
    point: WaypointId,
    /// The start of the search is its own previous point.
    previous: WaypointId,
}

impl WaypointSearch {
    /// Searches from `start` through the points that `is_passable` accepts. Without a start, no
    /// point is reached.
    pub fn search(
        &mut self,
        waypoints: &Waypoints,
        start: Option<WaypointId>,
        is_passable: impl Fn(&Waypoint) -> bool,
    ) {
        self.shortest.clear();
        self.shortest.resize(waypoints.points().len(), None);
        let Some(start) = start else { return };
        self.frontier.push(Reverse(PathEnd {
            length: 0,
            point: start,
            previous: start,
        }));
        while let Some(Reverse(path)) = self.frontier.pop() {
            let waypoint = &waypoints[path.point];
            if self.shortest[path.point].is_some() || !is_passable(waypoint) {
                continue;
            }
            self.shortest[path.point] = Some(path);
            for &next in waypoints.successors(path.point) {
                let length = path.length + waypoint.origin.distance(waypoints[next].origin) as u32;
                self.frontier.push(Reverse(PathEnd {
                    length,
                    point: next,
                    previous: path.point,
                }));
            }
        }
    }

    /// Returns the length of the shortest path to a point, if it has been reached.
    pub fn length_to(&self, id: WaypointId) -> Option<u32> {
        self.shortest.get(id)?.map(|path| path.length)
    }

    /// Lists the points of the shortest path, from `last` back to the start.
    pub fn path_back_from(&self, last: WaypointId) -> impl Iterator<Item = WaypointId> {
        std::iter::successors(Some(last), |&id| {
            let previous = self.shortest[id]?.previous;
            (previous != id).then_some(previous)
        })
    }
}
