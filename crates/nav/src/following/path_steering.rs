//! Keeping the path up to date, choosing the point on it to head for, and steering there.

use fragmind_world::{MoverId, Vec3, flat};

use super::hazard_avoidance::{
    inset_from_brink, keep_off_brink, safe_speed_downhill, safe_speed_near_ledge,
};
use super::link_costs::LinkCosts;
use super::{MoveContext, PathFollower};
use crate::graph::Link;
use crate::grid::{CELL_SIZE, Grid};
use crate::ids::{CellId, LinkId, NO_LINK};
use crate::move_request::{MoveRequest, is_swimming_or_flying};
use crate::routing::{Goal, PathPoint, RouteStatus};

/// The time between looks for a shortcut and checks that the path is still clear.
const PATH_CHECK_INTERVAL_SECONDS: f64 = 0.1;
/// Keeps rounding from putting a check off by a whole tick.
const PATH_CHECK_TOLERANCE_SECONDS: f64 = 1e-3;
const MAX_LINE_UP_DISTANCE: f32 = 8.0 * CELL_SIZE;

impl PathFollower {
    /// Plans a path unless the bot has one that still holds, and returns how far the route gets.
    pub(super) fn update_path(
        &mut self,
        context: &MoveContext<'_>,
        cell: CellId,
        goal: Goal,
    ) -> RouteStatus {
        if let Some(ticks) = self.ticks_until_replan {
            self.ticks_until_replan = ticks.checked_sub(1);
            if ticks == 0 {
                self.link_costs = LinkCosts::default();
                self.failure_count = 0;
                self.invalidate_path();
            }
        }
        if let Some(status) = self.route_status {
            let is_check_due =
                status != RouteStatus::NoRoute && context.time >= self.next_path_check_time;
            if !is_check_due || !self.is_path_blocked(context, cell) {
                return status;
            }
        }
        self.plan_path(context, cell, goal)
    }

    fn plan_path(&mut self, context: &MoveContext<'_>, cell: CellId, goal: Goal) -> RouteStatus {
        let origin = context.body.origin;
        let start_cell = match self.link_costs.locked_door(context.time) {
            Some(door) => cell_outside_door(&context.nav.grid, cell, door, origin),
            None => cell,
        };
        let extra_cost = |id: LinkId, link: &Link| self.link_costs.extra_cost(context, id, link);
        let status = self
            .path
            .plan(context.nav, start_cell, origin, goal, extra_cost);
        if let [_, on_the_way @ .., _] = self.path.points.as_mut_slice() {
            for point in on_the_way {
                inset_from_brink(context, point);
            }
        }
        // The first point is the middle of the bot's own cell. Only a stalled bot goes by it.
        let skips_first_point = !self.stuck.is_stalled() && self.path.points.len() > 1;
        self.point_index = usize::from(skips_first_point);
        self.next_path_check_time = context.time;
        self.route_status = Some(status);
        status
    }

    /// Returns whether a door on the path has locked, or the bot has been pushed to where it cannot
    /// walk straight on.
    fn is_path_blocked(&self, context: &MoveContext<'_>, cell: CellId) -> bool {
        let nav = context.nav;
        let point = self.path.points[self.point_index];
        if point.portal != NO_LINK
            && let Some(door) = nav.link(point.portal).locked_door()
            && !context.machinery.is_activated(door)
        {
            return true;
        }
        // In a narrow place the bot's own sweeps know better than the grid.
        let is_lining_up = self.is_at_narrow_place(context)
            && point.position.distance(context.body.origin) < MAX_LINE_UP_DISTANCE;
        nav.grid[cell].area != nav.grid[point.cell].area
            && !is_lining_up
            && !self.crowd.is_yielding()
            && !nav.grid.can_walk(cell, context.body.origin, point.position)
    }

    /// Moves on from the points that have been reached, and from those that the bot can cut past.
    pub(super) fn skip_points(&mut self, context: &MoveContext<'_>, cell: CellId) {
        /// The radius is over half of one tick's travel, so that a fast bot cannot miss a point.
        const RADIUS_PER_TICK_TRAVEL: f32 = 0.6;
        const MIN_RADIUS: f32 = 3.0;

        let grid = &context.nav.grid;
        let origin = context.body.origin;
        let is_check_due = context.time >= self.next_path_check_time;
        if is_check_due {
            self.next_path_check_time =
                context.time + PATH_CHECK_INTERVAL_SECONDS - PATH_CHECK_TOLERANCE_SECONDS;
        }
        let tick_travel = flat(context.body.velocity).length() * context.dt;
        let reached_radius = (tick_travel * RADIUS_PER_TICK_TRAVEL).max(MIN_RADIUS);
        let may_cut_corners = !self.stuck.is_stalled();
        let has_shortcut_to = |point: PathPoint| {
            let is_in_same_area =
                grid[cell].area == grid[point.cell].area && grid[cell].clearance > 0;
            is_in_same_area
                || (is_check_due && grid.is_open_line(origin, grid[cell].origin.z, point.position))
        };
        while let [point, next_point, ..] = self.path.points[self.point_index..] {
            if self.is_at_narrow_place(context) {
                break;
            }
            let to_point = flat(point.position - origin);
            let distance = to_point.length();
            let has_overshot =
                distance < CELL_SIZE && to_point.dot(next_point.position - point.position) < 0.0;
            let can_skip = distance < reached_radius
                || (may_cut_corners && (has_overshot || has_shortcut_to(next_point)));
            if !can_skip {
                break;
            }
            self.point_index += 1;
        }
        if self.is_at_narrow_place(context) {
            self.choose_point_by_sweeping(context, cell);
        }
        if !self.hopping.is_under_way() {
            let point = self.path.points[self.point_index];
            self.overshoots.update(context, point.position);
        }
    }

    pub(super) fn steer_to_point(
        &self,
        context: &MoveContext<'_>,
        cell: CellId,
        point: PathPoint,
        is_last_point: bool,
    ) -> MoveRequest {
        const LEDGE_CHECK_DISTANCE: f32 = 4.0 * CELL_SIZE;
        const SWIM_ARRIVAL_DISTANCE: f32 = 2.0 * CELL_SIZE;
        const EARLY_CROUCH_DISTANCE: f32 = 1.5 * CELL_SIZE;

        let grid = &context.nav.grid;
        let body = context.body;
        let to_point = flat(point.position - body.origin);
        let distance = to_point.length();
        let heading = to_point.normalize_or_zero();
        let descent = body.origin.z - point.position.z;
        let is_downhill = descent > context.game.movement.step_height;
        let is_ledge_ahead = || is_hazard_at_or_beyond(grid, point, heading);
        // Beside a drop there is no room to swing wide, or to overshoot.
        let speed = if distance < LEDGE_CHECK_DISTANCE && is_ledge_ahead() {
            safe_speed_near_ledge(context, point.position)
        } else if is_downhill && is_ledge_ahead() {
            safe_speed_downhill(context, distance, descent)
        } else {
            self.overshoots.max_speed(context)
        };

        let must_stop_there = is_last_point || self.is_at_narrow_place(context);
        let mut request = if must_stop_there
            && (distance < SWIM_ARRIVAL_DISTANCE || !is_swimming_or_flying(body))
        {
            MoveRequest::arrive_at(point.position, speed, body, context.dt)
        } else if is_swimming_or_flying(body) {
            // A swimmer keeps to the heights of the next two cells, at which it is known to fit.
            let cell_height_at = |range: f32| {
                grid.raycast_end(
                    cell,
                    body.origin,
                    body.origin + heading * range.min(distance),
                )
                .z
            };
            let height = cell_height_at(CELL_SIZE).max(cell_height_at(2.0 * CELL_SIZE));
            MoveRequest::run_through(point.position.with_z(height), speed, body)
        } else {
            MoveRequest::run_through(point.position, speed, body)
        };

        let is_passing_by = distance > CELL_SIZE || !must_stop_there;
        if is_passing_by && body.ground.is_some() {
            request = keep_off_brink(context, cell, request);
        }
        if self.is_at_narrow_place(context) && body.ground.is_some() {
            request = self.keep_on_floor(context, cell, request);
        }

        let next_point = self.path.points.get(self.point_index + 1);
        let is_low_ceiling_ahead = distance < EARLY_CROUCH_DISTANCE
            && (grid[point.cell].needs_crouch()
                || next_point.is_some_and(|next| grid[next.cell].needs_crouch()));
        MoveRequest {
            crouch: grid[cell].needs_crouch() || is_low_ceiling_ahead,
            ..request
        }
    }
}

fn is_hazard_at_or_beyond(grid: &Grid, point: PathPoint, heading: Vec3) -> bool {
    const MAX_OVERSHOOT: f32 = 2.0 * CELL_SIZE;

    grid[point.cell].is_beside_hazard()
        || grid
            .hazard_on_line(
                point.cell,
                point.position,
                point.position + heading * MAX_OVERSHOOT,
            )
            .is_some()
}

/// Returns the cell to plan from. A bot that leans on a shut door is nearest to a cell in its
/// doorway, from which both sides would seem open.
fn cell_outside_door(grid: &Grid, cell: CellId, door: MoverId, origin: Vec3) -> CellId {
    let is_outside = |cell: CellId| grid[cell].door() != Some(door);
    if is_outside(cell) {
        return cell;
    }
    let neighbours_outside = grid[cell]
        .all_neighbours()
        .filter(|&neighbour| is_outside(neighbour));
    grid.nearest_of(origin, neighbours_outside).unwrap_or(cell)
}
