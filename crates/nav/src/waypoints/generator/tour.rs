//! The closed path that visits every pickup, teleporter and spawn point, and the item paths on it.

use fragmind_world::{ITEM_CODES, Vec3, Waypoint, WaypointId};

use super::placement::PathEnd;
use super::{GENERAL_PATH, Generator, MERGE_DISTANCE, WAYPOINT_OFFSET};
use crate::graph::{Access, LinkKind};
use crate::ids::AreaId;
use crate::routing::Goal;

/// A place that the tour should visit.
#[derive(Clone, Copy)]
struct Stop {
    goal: Goal,
    position: Vec3,
}

impl Generator<'_> {
    /// Adds a path that always goes on to the nearest stop that is left, and then back to `home`.
    pub(super) fn add_tour(&mut self, home: Vec3) {
        let Some(home_area) = self.nav.area_near(home) else {
            return;
        };
        let mut stops = self.safe_stops(home_area);
        let first = self.add_point(self.waypoint_position(home), GENERAL_PATH);
        let mut last = first;
        while let Some(index) = self.nearest_stop(&stops, self.points[last].origin) {
            let stop = stops.swap_remove(index);
            last = self.visit(stop, last, home).unwrap_or(last);
        }

        let route_home = self.route_corners(
            self.points[last].origin,
            Goal::Place(self.points[first].origin),
        );
        if let Some(corners) = route_home {
            let path = self.add_path(last, &corners, PathEnd::AtLastCorner);
            self.add_link(path[path.len() - 1], first);
        }
    }

    /// Returns the stops that leave a bot neither in harm nor in a dead end.
    fn safe_stops(&self, home_area: AreaId) -> Vec<Stop> {
        let nav = self.nav;
        let pickups = self
            .level
            .pickups
            .iter()
            .enumerate()
            .filter(|(_, pickup)| pickup.in_play)
            .map(|(index, pickup)| Stop {
                goal: Goal::Pickup(index),
                position: pickup.origin,
            });
        let spawns = self
            .level
            .spawns
            .iter()
            .filter(|spawn| spawn.in_play)
            .map(|spawn| Stop {
                goal: Goal::Place(spawn.origin),
                position: spawn.origin,
            });
        let is_safe = |stop: &Stop| {
            stop.goal.access(nav).is_some_and(|access| {
                let area = nav.approach(access).area_after;
                !nav.area(area).is_harmful() && !nav.is_dead_end(home_area, area)
            })
        };
        pickups
            .chain(self.teleporter_stops())
            .chain(spawns)
            .filter(is_safe)
            .collect()
    }

    /// Returns one stop for each teleporter, although several links may lead into it.
    fn teleporter_stops(&self) -> Vec<Stop> {
        const MIN_SPACING: f32 = 3.0 * MERGE_DISTANCE;

        let mut stops: Vec<Stop> = Vec::new();
        for (id, link) in self.nav.links_with_ids() {
            if link.kind == LinkKind::Teleporter
                && stops
                    .iter()
                    .all(|stop| stop.position.distance(link.start) > MIN_SPACING)
            {
                stops.push(Stop {
                    goal: Goal::Link(id),
                    position: link.start,
                });
            }
        }
        stops
    }

    /// Returns the index of the stop that seems quickest to get to.
    fn nearest_stop(&self, stops: &[Stop], from: Vec3) -> Option<usize> {
        /// Height counts for more, since it takes a stair or a lift.
        const AXIS_WEIGHTS: Vec3 = Vec3::new(1.0, 1.0, 4.0);
        const DETOUR_FACTOR: f32 = 1.5;

        let area = self.nav.area_near(from)?;
        let estimate_seconds = |stop: Stop| {
            if let Goal::Pickup(pickup) = stop.goal {
                return self
                    .nav
                    .seconds_to_pickup(pickup, area, from)
                    .unwrap_or(f32::MAX);
            }
            let distance = ((stop.position - from) * AXIS_WEIGHTS).length();
            DETOUR_FACTOR * distance / self.game.movement.speed
        };
        (0..stops.len()).min_by_key(|&index| estimate_seconds(stops[index]).to_bits())
    }

    /// Extends the tour from `last` to a stop and returns its new end. Returns `None` if the tour
    /// passes the stop already, or could not get there and back home.
    fn visit(&mut self, stop: Stop, last: WaypointId, home: Vec3) -> Option<WaypointId> {
        let item_code = if let Goal::Pickup(pickup) = stop.goal {
            self.item_code(pickup)
        } else {
            None
        };
        let needs_own_waypoint = item_code.is_some() || matches!(stop.goal, Goal::Link(_));
        if !needs_own_waypoint && self.passes_near(stop.position) {
            return None;
        }
        let corners = self.route_corners(self.points[last].origin, stop.goal)?;
        let end = corners[corners.len() - 1].position;
        let can_return_home = self.route_corners(end, Goal::Place(home)).is_some();
        if !can_return_home {
            return None;
        }
        let path = self.add_path(last, &corners, PathEnd::AtLastCorner);
        if let Some(item_code) = item_code
            && matches!(stop.goal.access(self.nav), Some(Access::Standing(_)))
        {
            self.add_item_path(&path, item_code);
        }
        path.last().copied()
    }

    fn passes_near(&self, position: Vec3) -> bool {
        const MAX_DISTANCE: f32 = 2.0 * MERGE_DISTANCE;

        self.points.iter().any(|point| {
            point.origin.distance(position) < MAX_DISTANCE
                && self.can_link_directly(point.origin, position + WAYPOINT_OFFSET)
        })
    }

    fn item_code(&self, pickup: usize) -> Option<i32> {
        let item = self.game.item_id(&self.level.pickups[pickup].kind)?;
        let (code, _) = ITEM_CODES
            .iter()
            .rfind(|(_, class)| self.game.item_id(class) == Some(item))?;
        Some(*code)
    }

    /// Copies the last waypoints of `path` as an item path. It is built backwards from the item,
    /// where it ends in a waypoint without links (an Endpoint in Eliminator).
    fn add_item_path(&mut self, path: &[WaypointId], item_code: i32) {
        const MAX_POINTS: usize = 3;

        if path.len() < 2 {
            return;
        }
        let mut next_copy: Option<WaypointId> = None;
        for index in (0..path.len()).rev().take(MAX_POINTS) {
            let original = self.points[path[index]].clone();
            let is_linked_onwards = path
                .get(index + 1)
                .is_none_or(|&next| original.targets.contains(&self.points[next].name));
            if !is_linked_onwards {
                return;
            }
            let copy = self.add_point(original.origin, item_code);
            if let Some(next_copy) = next_copy {
                let name = self.points[copy].name.clone();
                self.points[copy] = Waypoint {
                    name,
                    targets: Vec::new(),
                    item_code,
                    ..original
                };
                self.add_link(copy, next_copy);
            }
            next_copy = Some(copy);
        }
    }
}
