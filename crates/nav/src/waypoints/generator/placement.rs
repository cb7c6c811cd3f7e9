//! Adding waypoints along the corners of a route, and linking them.

use fragmind_world::{Angles, Contents, Marks, Vec3, Waypoint, WaypointId, flat};

use super::corners::Corner;
use super::{GENERAL_PATH, Generator, MERGE_DISTANCE, WAYPOINT_OFFSET};
use crate::graph::{Link, LinkKind};

/// Where a new path stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PathEnd {
    AtLastCorner,
    /// It stops early at the first waypoint that was there before it.
    AtExistingPoint,
}

impl Generator<'_> {
    /// Links waypoints from `start` along a route, reusing those that serve. Returns the waypoints
    /// that the path passes, beginning with `start`.
    pub(super) fn add_path(
        &mut self,
        start: WaypointId,
        corners: &[Corner<'_>],
        end: PathEnd,
    ) -> Vec<WaypointId> {
        const MIN_SPACING: f32 = 16.0;
        /// A waypoint that has this many links is reused only where a path ends in it.
        const MAX_TARGETS: usize = 2;

        let existing_count = self.points.len();
        let ends_path = |id: WaypointId| end == PathEnd::AtExistingPoint && id < existing_count;
        let mut path = vec![start];
        let mut incoming_traversal: Option<&Link> = None;
        for (index, corner) in corners.iter().enumerate() {
            let previous = path[path.len() - 1];
            let previous_origin = self.points[previous].origin;
            let next_corner = corners.get(index + 1).map(|next| next.position);
            let is_plain_corner = incoming_traversal.is_none() && corner.traversal_link.is_none();
            let is_needless = is_plain_corner
                && (previous_origin.distance(corner.position) < MIN_SPACING
                    || next_corner
                        .is_some_and(|next| self.can_link_directly(previous_origin, next)));
            if is_needless {
                continue;
            }

            let walk_start = if incoming_traversal.is_some() {
                corner.position
            } else {
                previous_origin
            };
            let reusable = (0..self.points.len()).find(|&id| {
                let point = &self.points[id];
                let has_room = point.targets.len() < MAX_TARGETS || ends_path(id);
                has_room
                    && id != previous
                    && self.can_stand_in_for(point, corner, walk_start, next_corner)
            });
            let point = match reusable {
                Some(id) => id,
                None => self.add_point(corner.position, GENERAL_PATH),
            };
            match incoming_traversal {
                Some(link) => self.add_traversal_link(previous, point, link),
                None => self.add_link(previous, point),
            }
            incoming_traversal = corner.traversal_link;
            path.push(point);
            if ends_path(point) && point != start {
                break;
            }
        }
        path
    }

    /// Returns whether a walk from `from` to `next` can go by `point` in place of `corner`.
    fn can_stand_in_for(
        &self,
        point: &Waypoint,
        corner: &Corner<'_>,
        from: Vec3,
        next: Option<Vec3>,
    ) -> bool {
        corner.traversal_link.is_none()
            && point.item_code == GENERAL_PATH
            && point.jump_velocity().is_none()
            && point.origin.distance(corner.position) < MERGE_DISTANCE
            && self.can_link_directly(from, point.origin)
            && next.is_none_or(|next| self.can_link_directly(point.origin, next))
    }

    /// Joins the waypoints at the ends of a traversal. For a jump or a teleporter the first gets a
    /// jump, if that works as it is written.
    fn add_traversal_link(&mut self, from: WaypointId, to: WaypointId, link: &Link) {
        if link.kind == LinkKind::Teleporter
            && let Some(jumping_point) = self.with_jump_into_teleporter(&self.points[from])
        {
            // The path ends here, and the bot looks for a waypoint afresh on the other side.
            self.points[from] = jumping_point;
            return;
        }
        if link.kind == LinkKind::Jump {
            self.try_adding_jump(from, to, link);
        }
        self.add_link(from, to);
    }

    fn with_jump_into_teleporter(&self, point: &Waypoint) -> Option<Waypoint> {
        const FORWARD_SPEED: f32 = 220.0;
        const UPWARD_SPEED: f32 = 200.0;

        let teleporter = self.nearest_teleporter_point(point.origin)?;
        let jumping_point = with_jump(point, teleporter, FORWARD_SPEED, UPWARD_SPEED);
        let report = self
            .nav
            .walk_link(self.level, self.game, &jumping_point, None)
            .ok()?;
        report.was_teleported.then_some(jumping_point)
    }

    /// Gives the waypoint `from` a jump along `link`, or moves it back from the ledge if the jump
    /// does not work.
    fn try_adding_jump(&mut self, from: WaypointId, to: WaypointId, link: &Link) {
        const MAX_DETOUR: f32 = 256.0;

        let profile = &self.game.movement;
        let Some(flight_seconds) =
            profile.flight_time(profile.jump_speed, link.end.z - link.start.z)
        else {
            return;
        };
        let origin = self.points[from].origin;
        let forward_speed = flat(link.end - origin).length() / flight_seconds;
        let jumping_point = with_jump(
            &self.points[from],
            link.end,
            forward_speed,
            profile.jump_speed,
        );
        let landing_point = &self.points[to];
        let max_distance = origin.distance(landing_point.origin) + MAX_DETOUR;
        let result = self
            .nav
            .walk_link(self.level, self.game, &jumping_point, Some(landing_point));
        if result.is_ok_and(|report| report.distance < max_distance) {
            self.points[from] = jumping_point;
        } else {
            self.points[from].origin = self.waypoint_position(origin).round();
        }
    }

    pub(super) fn add_point(&mut self, origin: Vec3, item_code: i32) -> WaypointId {
        /// By the tens of its item code, a waypoint is general, for a weapon, or for armour.
        const NAME_PREFIXES: [&str; 3] = ["g", "w", "a"];

        let id = self.points.len();
        let prefix = NAME_PREFIXES[(item_code / 10) as usize];
        let is_in_liquid = !self
            .level
            .collision
            .contents(origin - WAYPOINT_OFFSET, Contents::LIQUID)
            .is_empty();
        self.points.push(Waypoint {
            name: format!("{prefix}{}", id + 1),
            origin: origin.round(),
            marks: if is_in_liquid {
                Marks::SWIM
            } else {
                Marks::empty()
            },
            item_code,
            ..Waypoint::default()
        });
        id
    }

    pub(super) fn add_link(&mut self, from: WaypointId, to: WaypointId) {
        let name = self.points[to].name.clone();
        if from != to && !self.points[from].targets.contains(&name) {
            self.points[from].targets.push(name);
        }
    }
}

/// Returns a copy of `point` with a jump towards `target`, in whole numbers.
fn with_jump(point: &Waypoint, target: Vec3, forward_speed: f32, upward_speed: f32) -> Waypoint {
    Waypoint {
        jump_speed: Some(forward_speed.round().max(1.0)),
        jump_height: Some(upward_speed.round()),
        angle: Some(Angles::towards(target - point.origin).yaw.round()),
        ..point.clone()
    }
}
