//! Following a path through places that are hardly wider than the body.
//!
//! There the grid cannot tell which corners may be cut, so the bot sweeps its body ahead. It heads
//! for the furthest point that it has a clear way to, and so lines up before it goes in.

use fragmind_world::{Hit, Quat, Vec3, flat};

use super::{MoveContext, PathFollower};
use crate::grid::CELL_SIZE;
use crate::hull_tracer::HullTracer;
use crate::ids::CellId;
use crate::move_request::MoveRequest;
use crate::traversal::LINE_UP_TOLERANCE;

/// The bot looks no further ahead than this, and only this far where it may fall or has to crouch.
const LOOK_AHEAD_DISTANCE: f32 = 6.0 * CELL_SIZE;
const CAREFUL_LOOK_AHEAD_DISTANCE: f32 = 1.5 * CELL_SIZE;
/// This many points before the one that the bot heads for may still lie ahead of it.
const MAX_POINTS_CUT: usize = 16;
/// A bot is off the line between two points once it has drifted this many tolerances from it.
const MAX_DRIFT_IN_TOLERANCES: f32 = 1.5;

/// What a sweep to a point has met.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Clear,
    /// A door is in the way, which will open.
    BehindMover,
    Blocked,
}

impl PathFollower {
    /// Returns whether the point that the bot is heading for, or one next to it, is narrow.
    pub(super) fn is_at_narrow_place(&self, context: &MoveContext<'_>) -> bool {
        let points = &self.path.points;
        let first = self.point_index.saturating_sub(1);
        let last = (self.point_index + 1).min(points.len() - 1);
        let is_narrow = |index: usize| context.nav.grid[points[index].cell].is_narrow();
        !context.body.is_swimming() && points.len() > 1 && (first..=last).any(is_narrow)
    }

    /// Chooses the point to head for, in a narrow place.
    pub(super) fn choose_point_by_sweeping(&mut self, context: &MoveContext<'_>, cell: CellId) {
        /// A host's controller may be unable to line up exactly.
        const STALLED_TOLERANCE: f32 = 4.0;

        let tolerance = if self.stuck.is_stalled() {
            STALLED_TOLERANCE
        } else {
            LINE_UP_TOLERANCE
        };
        let origin = context.body.origin;
        let index_before = self.point_index;
        while self.point_index + 1 < self.path.points.len() {
            let distance = flat(self.path.points[self.point_index].position - origin).length();
            let may_go_on =
                distance < tolerance || self.can_cut_to(context, cell, self.point_index + 1);
            if !may_go_on {
                break;
            }
            self.point_index += 1;
        }
        if self.point_index == index_before {
            self.back_up_if_blocked(context, cell, tolerance);
        }
    }

    fn can_cut_to(&self, context: &MoveContext<'_>, cell: CellId, index: usize) -> bool {
        let origin = context.body.origin;
        let needs_care =
            self.is_near_hazard(context, cell, index) || self.needs_crouch(context, cell, index);
        let max_distance = if needs_care {
            CAREFUL_LOOK_AHEAD_DISTANCE
        } else {
            LOOK_AHEAD_DISTANCE
        };
        // The way to a far point lies within one area, once it has got clear of the point before.
        let previous = self.path.points[index - 1].position;
        let ahead = previous.move_towards(self.path.points[index].position, 2.0 * CELL_SIZE);
        flat(previous - origin).length() < max_distance
            && self.way_to(context, cell, index, ahead) == Way::Clear
    }

    /// Goes back by a point if the bot has drifted off the line, and now has a wall in its way.
    fn back_up_if_blocked(&mut self, context: &MoveContext<'_>, cell: CellId, tolerance: f32) {
        let origin = context.body.origin;
        let target = self.path.points[self.point_index].position;
        let ahead = origin.move_towards(target, LOOK_AHEAD_DISTANCE);
        let earlier_points = &self.path.points[..self.point_index];
        let Some(index) = earlier_points
            .iter()
            .rposition(|point| point.position != target)
        else {
            return;
        };
        let previous = earlier_points[index].position;
        let line = flat(target - previous).normalize_or(Vec3::X);
        let drift = flat(origin - previous)
            .reject_from_normalized(line)
            .length();
        let is_behind = (origin - previous).dot(line) < -tolerance;
        let is_off_line = drift > MAX_DRIFT_IN_TOLERANCES * tolerance || is_behind;
        if is_off_line && self.way_to(context, cell, self.point_index, ahead) == Way::Blocked {
            self.point_index = index;
        }
    }

    /// Sweeps towards the point with this index, as far as `target`.
    fn way_to(&self, context: &MoveContext<'_>, cell: CellId, index: usize, target: Vec3) -> Way {
        let profile = &context.game.movement;
        let crouched = self.needs_crouch(context, cell, index);
        let tracer = HullTracer::new(context.machinery.scene(context.level), profile, crouched);
        let origin = context.body.origin;
        match tracer.step_move(origin, target) {
            Err(blocked) if matches!(blocked.by, Some(Hit::Mover(_))) => Way::BehindMover,
            Err(_) => Way::Blocked,
            Ok(_)
                if self.is_near_hazard(context, cell, index)
                    && !has_floor_along(context, &tracer, target) =>
            {
                Way::Blocked
            }
            Ok(_) => Way::Clear,
        }
    }

    /// Turns a walk aside if it would leave the floor. A path may lead along the very brink, and the
    /// bot is never exactly on it.
    pub(super) fn keep_on_floor(
        &self,
        context: &MoveContext<'_>,
        cell: CellId,
        request: MoveRequest,
    ) -> MoveRequest {
        const LOOK_AHEAD_SECONDS: f32 = 0.1;
        const SAMPLE_FRACTIONS: [f32; 3] = [0.15, 0.4, 1.0];
        const TURNS_DEGREES: [f32; 5] = [0.0, 30.0, -30.0, 60.0, -60.0];

        let Some(velocity) = request.velocity else {
            return request;
        };
        if !self.is_near_hazard(context, cell, self.point_index) {
            return request;
        }
        let profile = &context.game.movement;
        let tracer = HullTracer::new(context.machinery.scene(context.level), profile, true);
        let stays_on_floor = |&turned: &Vec3| {
            let travel = (turned * LOOK_AHEAD_SECONDS).clamp_length_max(CELL_SIZE / 2.0);
            SAMPLE_FRACTIONS.into_iter().all(|fraction| {
                has_floor_under(context, &tracer, context.body.origin + travel * fraction)
            })
        };
        let safe_velocity = TURNS_DEGREES
            .into_iter()
            .map(|degrees| Quat::from_rotation_z(degrees.to_radians()) * velocity)
            .find(stays_on_floor);
        MoveRequest {
            velocity: safe_velocity.or(request.velocity),
            ..request
        }
    }

    fn needs_crouch(&self, context: &MoveContext<'_>, cell: CellId, index: usize) -> bool {
        let grid = &context.nav.grid;
        grid[cell].needs_crouch() || grid[self.path.points[index].cell].needs_crouch()
    }

    fn is_near_hazard(&self, context: &MoveContext<'_>, cell: CellId, index: usize) -> bool {
        let grid = &context.nav.grid;
        let origin = context.body.origin;
        let points = &self.path.points[index.saturating_sub(MAX_POINTS_CUT)..=index];
        let mut nearby = points
            .iter()
            .filter(|point| point.position.distance(origin) < LOOK_AHEAD_DISTANCE + CELL_SIZE);
        grid[cell].is_beside_hazard() || nearby.any(|point| grid[point.cell].is_beside_hazard())
    }
}

/// Returns whether there is floor under the bot all along a straight walk to `target`.
fn has_floor_along(context: &MoveContext<'_>, tracer: &HullTracer<'_>, target: Vec3) -> bool {
    const SAMPLE_SPACING: f32 = 4.0;
    /// The bot may stray this far from the line.
    const SIDE_MARGIN: f32 = 2.5;

    let origin = context.body.origin;
    let sample_count = (origin.distance(target) / SAMPLE_SPACING).ceil() as u16;
    let to_side = flat(target - origin).normalize_or_zero().cross(Vec3::Z) * SIDE_MARGIN;
    let has_floor = |point: Vec3| has_floor_under(context, tracer, point);
    (1..=sample_count).all(|sample| {
        let point = origin.lerp(target, f32::from(sample) / f32::from(sample_count));
        has_floor(point - to_side) && has_floor(point + to_side)
    })
}

pub(super) fn has_floor_under(
    context: &MoveContext<'_>,
    tracer: &HullTracer<'_>,
    origin: Vec3,
) -> bool {
    let profile = &context.game.movement;
    let down = tracer.sweep_by(origin, Vec3::NEG_Z * (profile.step_height + 1.0));
    // On the way up a step, a straight line passes through its edge.
    down.starts_solid || down.normal.z >= profile.min_ground_normal
}
