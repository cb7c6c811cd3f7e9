//! The shortest ways along the links of waypoints.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Waypoint, WaypointId, Waypoints};

/// From one point to all that it leads to. It is kept between surveys for its memory.
#[derive(Debug, Default)]
pub struct Ways {
    /// For each point, the length of the way there and the point before it.
    found: Vec<Option<(u32, WaypointId)>>,
    open: BinaryHeap<Reverse<(u32, WaypointId, WaypointId)>>,
}

impl Ways {
    pub fn survey(&mut self, points: &Waypoints, start: Option<WaypointId>, is_open: impl Fn(&Waypoint) -> bool) {
        self.found.clear();
        self.found.resize(points.points().len(), None);
        self.open.extend(start.map(|start| Reverse((0, start, start))));
        while let Some(Reverse((length, id, before))) = self.open.pop() {
            if self.found[id].is_none() && is_open(&points[id]) {
                self.found[id] = Some((length, before));
                let onwards = |&next: &WaypointId| {
                    Reverse((length + points[id].origin.distance(points[next].origin) as u32, next, id))
                };
                self.open.extend(points.next(id).iter().map(onwards));
            }
        }
    }

    pub fn length_to(&self, id: WaypointId) -> Option<u32> {
        self.found.get(id)?.map(|(length, _)| length)
    }

    /// The points from `last` back to the start.
    pub fn back_from(&self, last: WaypointId) -> impl Iterator<Item = WaypointId> {
        std::iter::successors(Some(last), |&id| self.found[id].map(|(_, before)| before).filter(|&before| before != id))
    }
}
