//! Turning a route over the graph into the places at which it may need a waypoint.

use fragmind_world::{Vec3, flat};

use super::{Generator, MAX_LINK_LENGTH, WAYPOINT_OFFSET};
use crate::graph::{Link, LinkKind};
use crate::routing::{Goal, PathSegment, RouteStatus, ordinary_links_only};
use crate::traversal::Action;

/// A place at which a route bends or starts a traversal.
#[derive(Clone, Copy)]
pub(super) struct Corner<'a> {
    pub position: Vec3,
    /// The link with a traversal that leads from here to the next corner.
    pub traversal_link: Option<&'a Link>,
}

impl<'a> Generator<'a> {
    /// Returns the corners of the route to a goal, or `None` if no route gets all the way.
    pub(super) fn route_corners(&self, mut from: Vec3, goal: Goal) -> Option<Vec<Corner<'a>>> {
        const MAX_SEGMENTS: usize = 32;

        let nav = self.nav;
        let corner_near = |place: Vec3| Corner {
            position: self.waypoint_position(place),
            traversal_link: None,
        };
        let mut segment = PathSegment::default();
        let mut corners = Vec::new();
        for _ in 0..MAX_SEGMENTS {
            let status = segment.plan(nav, nav.cell_near(from)?, from, goal, ordinary_links_only);
            if status != RouteStatus::Complete {
                return None;
            }
            corners.extend(
                segment
                    .points
                    .iter()
                    .map(|point| corner_near(point.position)),
            );
            let Some(link_id) = segment.traversal_link else {
                return Some(corners);
            };
            let link = nav.link(link_id);
            // The take-off replaces the segment's last point.
            corners.pop();
            corners.push(Corner {
                position: self.take_off_position(link),
                traversal_link: Some(link),
            });
            corners.push(corner_near(link.end));
            if goal.is_passed_on(link_id, nav) {
                return Some(corners);
            }
            from = link.end;
        }
        None
    }

    /// Returns the position for a waypoint near `place`, back from doors, walls and ledges.
    pub(super) fn waypoint_position(&self, place: Vec3) -> Vec3 {
        let grid = &self.nav.grid;
        let Some(cell) = self.nav.cell_near(place) else {
            return place + WAYPOINT_OFFSET;
        };
        let cell = self.nav.nearest_cell_outside_doors(cell);
        let cell = grid.away_from_edges(grid.away_from_edges(cell));
        grid[cell].origin + WAYPOINT_OFFSET
    }

    fn take_off_position(&self, link: &Link) -> Vec3 {
        /// A bot jumps into a teleporter from this far off.
        const TELEPORTER_JUMP_DISTANCE: f32 = 56.0;

        if link.kind == LinkKind::Jump
            && let Some(first_step) = link
                .traversal()
                .and_then(|traversal| traversal.steps.first())
            && matches!(first_step.action, Action::Jump { .. })
        {
            return self
                .nav
                .floor_near(first_step.target)
                .unwrap_or(first_step.target)
                + WAYPOINT_OFFSET;
        }
        if link.kind == LinkKind::Teleporter
            && let Some(teleporter) = self.nearest_teleporter_point(link.start)
        {
            let away = flat(link.start - teleporter).normalize_or_zero();
            let take_off = self
                .nav
                .walk_towards(link.start, teleporter + away * TELEPORTER_JUMP_DISTANCE);
            return self.waypoint_position(take_off);
        }
        self.waypoint_position(link.start)
    }

    /// Returns the nearest point that lies in a teleporter.
    pub(super) fn nearest_teleporter_point(&self, place: Vec3) -> Option<Vec3> {
        let teleporters = self
            .level
            .triggers
            .iter()
            .filter(|trigger| trigger.teleports());
        teleporters
            .map(|trigger| trigger.volume.bounds.nearest(place))
            .min_by_key(|point| point.distance(place).to_bits())
    }

    /// Returns whether a bot at one waypoint could see another and walk straight to it.
    pub(super) fn can_link_directly(&self, from: Vec3, to: Vec3) -> bool {
        from.distance(to) < MAX_LINK_LENGTH
            && self
                .nav
                .cell_near(from)
                .is_some_and(|cell| self.nav.grid.can_walk(cell, from, to))
            && self.level.collision.line_of_sight(from, to)
    }
}
