//! Working out one hop along the path before taking off: its curve, and whether it ends well.
//!
//! The flight is traced over the grid first, which is cheap and turns most hops down. Only one that
//! passes is swept through the level.

use fragmind_world::{Quat, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::MoveContext;
use super::strafing::{Push, Side, course_error};
use crate::hull_tracer::HullTracer;
use crate::ids::CellId;
use crate::routing::PathPoint;

const STEP_SECONDS: f32 = 0.075;
/// This allows for a hop down a flight of stairs, and no more.
const MAX_STEPS: usize = 13;
/// The fastest that a person turns in the air with any gain, in radians a second.
const MAX_TURN_RATE: f32 = 5.5;
/// The flight turns fast enough to face its target within this time.
const TURN_SECONDS: f32 = 0.12;
/// After a landing there must be floor for this much travel, to slow down or to turn.
const RUN_OUT_SECONDS: f32 = 0.25;
/// A point of the path is passed within this distance. A slide along a wall may end as far off.
const POINT_RADIUS: f32 = 24.0;
/// A wall takes little speed away if the sine of the flight's angle to it is less than this.
const MAX_GLANCING_SINE: f32 = 0.3;

/// At the landing, the heading must be within this many radians of the path.
const MAX_LANDING_COURSE_ERROR: f32 = 1.0;
/// A hop may land at most this far past a pickup.
const MAX_OVERSHOOT: f32 = 100.0;

/// The rest of a path.
#[derive(Clone, Copy)]
pub(super) struct PathAhead<'a> {
    pub points: &'a [PathPoint],
    /// The last point is a pickup, which may be taken in passing.
    pub may_overshoot: bool,
}

/// The curve of a hop.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct HopPlan {
    /// The body's origin at each step, from the take-off to the landing.
    trail: [Vec3; MAX_STEPS + 1],
    step_count: usize,
    /// The side to which the flight curves as it ends.
    pub last_side: Side,
}

/// A body in a planned flight.
struct Flight {
    origin: Vec3,
    cell: CellId,
    heading: Vec3,
    speed: f32,
    upward_speed: f32,
    side: Side,
    point_index: usize,
}

impl HopPlan {
    /// Plans a hop that starts by curving to `side`, weaves by `swing` radians about the course, and
    /// turns at `cruise_rate` radians a second at least. Returns `None` if it would end badly.
    pub fn new(
        context: &MoveContext<'_>,
        cell: CellId,
        course: PathAhead<'_>,
        side: Side,
        swing: f32,
        cruise_rate: f32,
    ) -> Option<Self> {
        let (heading, speed) = flat(context.body.velocity).normalize_and_length();
        let mut flight = Flight {
            origin: context.body.origin,
            cell,
            heading,
            speed,
            upward_speed: context.game.movement.jump_speed,
            side,
            point_index: 0,
        };
        let mut trail = [flight.origin; MAX_STEPS + 1];
        for step in 1..=MAX_STEPS {
            let target = flight.choose_target(context, course)?;
            flight.turn_towards(context, target, swing, cruise_rate);
            flight.advance(context)?;
            trail[step] = flight.origin;
            if flight.has_landed(context) {
                let plan = Self {
                    trail,
                    step_count: step,
                    last_side: flight.side,
                };
                let lands_well = flight.can_go_on(context, course);
                let ends_well = lands_well && !plan.is_exposed(context) && plan.is_clear(context);
                return ends_well.then_some(plan);
            }
        }
        None
    }

    /// Returns the place in the flight after `seconds`. Past the landing it goes straight on.
    pub fn position_at(&self, seconds: f32) -> Vec3 {
        let steps = seconds / STEP_SECONDS;
        let index = (steps as usize).min(self.step_count - 1);
        self.trail[index].lerp(self.trail[index + 1], steps - index as f32)
    }

    /// Returns whether a hit at the top of the hop could throw the body to its death. In the air no
    /// friction stops it.
    fn is_exposed(&self, context: &MoveContext<'_>) -> bool {
        const KNOCKBACK_DISTANCE: f32 = 256.0;

        let apex = self.trail[self.step_count / 2];
        let ahead =
            flat(self.trail[self.step_count] - apex).normalize_or_zero() * KNOCKBACK_DISTANCE;
        let left = Vec3::Z.cross(ahead);
        [2.0 * ahead, left, -left]
            .into_iter()
            .any(|push| context.nav.is_deadly_push(apex, push))
    }

    /// Returns whether the body gets along the trail with no more than a graze of a wall.
    fn is_clear(&self, context: &MoveContext<'_>) -> bool {
        let profile = &context.game.movement;
        let tracer = HullTracer::new(context.machinery.scene(context.level), profile, false);
        let mut origin = self.trail[0];
        for &next in &self.trail[1..=self.step_count] {
            let sweep = tracer.sweep(origin, next);
            let direction = flat(next - origin).normalize_or_zero();
            origin = sweep.end;
            if sweep.hit.is_none() {
                continue;
            }
            if sweep.normal.z >= profile.min_ground_normal {
                return true;
            }
            if -sweep.normal.dot(direction) > MAX_GLANCING_SINE {
                return false;
            }
            let slide = (next - origin).reject_from_normalized(sweep.normal);
            origin = tracer.sweep_by(origin, slide).end;
            if origin.distance(next) > POINT_RADIUS {
                return false;
            }
        }
        true
    }
}

impl Flight {
    /// Advances `point_index` to the furthest point that can be reached in a straight line, and returns
    /// that point. Past the last point, it returns one straight ahead, or `None` if the path must not be
    /// overshot.
    fn choose_target(&mut self, context: &MoveContext<'_>, course: PathAhead<'_>) -> Option<Vec3> {
        let is_at = |point: &PathPoint| flat(point.position - self.origin).length() < POINT_RADIUS;
        while let [point, next, ..] = &course.points[self.point_index..] {
            let can_skip = is_at(point)
                || context
                    .nav
                    .grid
                    .can_walk(self.cell, self.origin, next.position);
            if !can_skip {
                return Some(point.position);
            }
            self.point_index += 1;
        }
        match course.points.get(self.point_index) {
            Some(last) if !is_at(last) => return Some(last.position),
            Some(_) | None => self.point_index = course.points.len(),
        }
        course.may_overshoot.then_some(self.origin + self.heading)
    }

    fn turn_towards(
        &mut self,
        context: &MoveContext<'_>,
        target: Vec3,
        swing: f32,
        cruise_rate: f32,
    ) {
        let error = course_error(self.heading, target - self.origin);
        self.side = self.side.weave(error, swing);
        let wanted_rate =
            (error * self.side.sign() / TURN_SECONDS).clamp(cruise_rate, MAX_TURN_RATE);
        let push = Push::in_air(context, self.speed, wanted_rate);
        let turn = push.turn_rate() * STEP_SECONDS * self.side.sign();
        self.heading = Quat::from_rotation_z(turn) * self.heading;
        self.speed += push.acceleration() * STEP_SECONDS;
    }

    /// Flies for one step. Returns `None` if that leaves the plain floor.
    fn advance(&mut self, context: &MoveContext<'_>) -> Option<()> {
        let grid = &context.nav.grid;
        let end = self.origin + self.heading * self.speed * STEP_SECONDS;
        let raycast = grid.raycast(self.cell, self.origin, end);
        let cell = &grid[raycast.last_cell];
        if raycast.blocked_edge.is_some() || !cell.flags.is_plain() {
            return None;
        }
        let speed_lost = context.body.gravity(&context.game.movement) * STEP_SECONDS;
        let height = end.z + (self.upward_speed - 0.5 * speed_lost) * STEP_SECONDS;
        self.origin = end.with_z(height.max(cell.origin.z));
        self.upward_speed -= speed_lost;
        self.cell = raycast.last_cell;
        Some(())
    }

    fn has_landed(&self, context: &MoveContext<'_>) -> bool {
        self.origin.z <= context.nav.grid[self.cell].origin.z
    }

    /// Returns whether the landing is safe, and leaves the body heading along the course.
    fn can_go_on(&mut self, context: &MoveContext<'_>, course: PathAhead<'_>) -> bool {
        let grid = &context.nav.grid;
        let run_out = self.heading * self.speed * RUN_OUT_SECONDS;
        let is_safe = !grid[self.cell].is_beside_hazard()
            && grid
                .hazard_on_line(self.cell, self.origin, self.origin + run_out)
                .is_none();
        let Some(target) = self.choose_target(context, course) else {
            return false;
        };
        let is_on_course =
            course_error(self.heading, target - self.origin).abs() < MAX_LANDING_COURSE_ERROR;
        let has_passed_end = self.point_index == course.points.len();
        let is_near_end = course
            .points
            .last()
            .is_some_and(|end| flat(end.position - self.origin).length() < MAX_OVERSHOOT);
        is_safe && is_on_course && (!has_passed_end || is_near_end)
    }
}
