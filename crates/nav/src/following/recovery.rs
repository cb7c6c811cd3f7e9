//! Getting back onto the grid: after being blasted into the air, or from a perch that has no cells.

use fragmind_world::{Aabb, Angles, Collision, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::bouncing::Bouncing;
use super::context::MoveContext;
use crate::graph::Area;
use crate::grid::CELL_SIZE;
use crate::ids::CellId;
use crate::move_request::MoveRequest;

/// A recovery target is kept for this long.
const RETARGET_SECONDS: f64 = 0.2;

/// Whether a bot may choose its own movement this tick.
pub(super) enum Control {
    /// It may, and it is in this cell.
    Free(CellId),
    /// It has to make this move first.
    Forced(MoveRequest),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Recovery {
    target: Option<Vec3>,
    next_retarget_time: f64,
    /// Since when the bot has stood off the grid.
    off_grid_since: Option<f64>,
    bouncing: Bouncing,
}

impl Recovery {
    /// Takes control of a bot that is off the grid or about to leave it. `cell` is the cell that
    /// the bot is in or over.
    pub fn update(&mut self, context: &MoveContext<'_>, cell: Option<CellId>) -> Control {
        let body = context.body;
        if let Some(heading) = self.bouncing.update(body) {
            return Control::Forced(MoveRequest::with_velocity(heading * context.run_speed()));
        }
        if let Some(cell) = cell
            && !(body.is_falling() && will_leave_floor(context, cell))
        {
            self.next_retarget_time = 0.0;
            self.off_grid_since = None;
            return Control::Free(cell);
        }
        let hangs_on_ladder =
            body.ladder.is_some_and(|normal| normal != Vec3::Z) && body.ground.is_none();
        if hangs_on_ladder {
            return Control::Forced(MoveRequest::with_velocity(
                Vec3::NEG_Z * context.game.movement.ladder_speed,
            ));
        }
        if context.time >= self.next_retarget_time {
            self.next_retarget_time = context.time + RETARGET_SECONDS;
            self.target = if body.is_falling() {
                choose_landing(context)
            } else {
                let off_grid_since = *self.off_grid_since.get_or_insert(context.time);
                Some(choose_target_off_perch(
                    context,
                    context.time - off_grid_since,
                ))
            };
        }
        Control::Forced(self.steer_to_target(context))
    }

    fn steer_to_target(&self, context: &MoveContext<'_>) -> MoveRequest {
        const JUMP_AFTER_SECONDS: f64 = 0.5;

        let body = context.body;
        let Some(target) = self.target else {
            return MoveRequest::default();
        };
        if body.is_falling() {
            return MoveRequest::air_steer_to(
                target,
                false,
                body,
                &context.game.movement,
                context.dt,
            );
        }
        let has_walking_failed = self
            .off_grid_since
            .is_some_and(|since| context.time - since > JUMP_AFTER_SECONDS);
        let jump = has_walking_failed && target.z > body.origin.z - CELL_SIZE;
        MoveRequest {
            jump,
            ..MoveRequest::run_through(target, context.run_speed(), body)
        }
    }
}

/// Returns the direction for one of a series of blind attempts to get free. Each is turned from the
/// last by the golden angle, which spreads them evenly.
pub(super) fn escape_heading(attempt: f32) -> Vec3 {
    const GOLDEN_ANGLE_DEGREES: f32 = 137.5;

    Angles::level(attempt * GOLDEN_ANGLE_DEGREES).heading()
}

/// Returns the nearest safe cell, or if that has not helped, another direction every moment.
fn choose_target_off_perch(context: &MoveContext<'_>, seconds_off_grid: f64) -> Vec3 {
    const MAX_DIRECT_SECONDS: f64 = 1.2;
    const SIGHT_TEST_HEIGHT: f32 = 24.0;
    const SECONDS_PER_HEADING: f64 = 0.6;
    const BLIND_TARGET_DISTANCE: f32 = 256.0;

    let origin = context.body.origin;
    if seconds_off_grid < MAX_DIRECT_SECONDS
        && let Some(floor) = nearest_safe_floor(context)
    {
        let above_floor = floor.with_z(floor.z.max(origin.z) + SIGHT_TEST_HEIGHT);
        if context
            .machinery
            .scene(context.level)
            .line_of_sight(origin, above_floor)
        {
            return floor;
        }
    }
    let attempt = (context.time / SECONDS_PER_HEADING).floor() as f32;
    origin + escape_heading(attempt) * BLIND_TARGET_DISTANCE
}

fn nearest_safe_floor(context: &MoveContext<'_>) -> Option<Vec3> {
    const SEARCH_RADIUS: f32 = 12.0 * CELL_SIZE;
    const MAX_RISE: f32 = 3.0 * CELL_SIZE;
    /// A cell that is right below is under whatever the bot stands on.
    const MIN_HORIZONTAL_DISTANCE: f32 = 2.0 * CELL_SIZE;

    let grid = &context.nav.grid;
    let origin = context.body.origin;
    let region = Aabb::new(
        origin - Vec3::splat(SEARCH_RADIUS),
        origin + Vec3::new(SEARCH_RADIUS, SEARCH_RADIUS, MAX_RISE),
    );
    let is_suitable = |&id: &CellId| {
        let cell = &grid[id];
        !cell.is_harmful()
            && !cell.is_beside_hazard()
            && flat(cell.origin - origin).length() > MIN_HORIZONTAL_DISTANCE
    };
    let nearest = grid.nearest_of(origin, grid.cells_within(region).filter(is_suitable))?;
    Some(grid[nearest].origin)
}

/// Returns whether a body in the air will cross a hazard edge of the floor that it is over.
fn will_leave_floor(context: &MoveContext<'_>, cell: CellId) -> bool {
    let grid = &context.nav.grid;
    let body = context.body;
    let height_to_floor = grid[cell].origin.z - body.origin.z;
    let seconds = context
        .game
        .movement
        .flight_time(body.velocity.z, height_to_floor)
        .unwrap_or(0.0);
    grid.hazard_on_line(cell, body.origin, body.origin + body.velocity * seconds)
        .is_some()
}

#[derive(Clone, Copy)]
struct Landing {
    position: Vec3,
    /// The fraction of the body's air control that the landing takes, plus penalties.
    cost: f32,
}

/// Returns the safe floor that takes the least steering to come down on.
fn choose_landing(context: &MoveContext<'_>) -> Option<Vec3> {
    /// This many landings get a sight test before the best is taken unseen.
    const MAX_SIGHT_TESTS: usize = 8;

    // The cheapest landings so far are kept in order.
    let mut best = [Landing {
        position: Vec3::ZERO,
        cost: f32::INFINITY,
    }; MAX_SIGHT_TESTS];
    for landing in context
        .nav
        .areas()
        .filter_map(|area| rate_landing(context, area))
    {
        if landing.cost < best[MAX_SIGHT_TESTS - 1].cost
            && let Some(index) = best.iter().position(|known| landing.cost < known.cost)
        {
            best[index..].rotate_right(1);
            best[index] = landing;
        }
    }
    let scene = context.machinery.scene(context.level);
    let mut positions = best
        .iter()
        .filter(|landing| landing.cost.is_finite())
        .map(|landing| landing.position);
    let best_in_sight = positions
        .clone()
        .find(|&position| scene.line_of_sight(context.body.origin, position));
    best_in_sight.or_else(|| positions.next())
}

fn rate_landing(context: &MoveContext<'_>, area: &Area) -> Option<Landing> {
    const MIN_FLIGHT_SECONDS: f32 = 0.05;
    const EDGE_MARGIN: f32 = 2.0 * CELL_SIZE;
    const NARROW_AREA_COST: f32 = 0.4;
    const COST_PER_SECOND: f32 = 0.2;
    const DEAD_END_COST: f32 = 1.0;

    if area.is_harmful() {
        return None;
    }
    let body = context.body;
    let profile = &context.game.movement;
    let seconds = profile
        .flight_time(body.velocity.z, area.centre.z - body.origin.z)
        .filter(|&seconds| seconds > MIN_FLIGHT_SECONDS)?;
    let unsteered = body.origin + body.velocity * seconds;
    let size = flat(area.bounds.size());
    let interior = area
        .bounds
        .grown(-(size * 0.5).min(Vec3::splat(EDGE_MARGIN)));
    let position = interior.nearest(unsteered).with_z(area.centre.z);

    let steering_range = 0.5 * profile.air_control() * seconds * seconds + CELL_SIZE;
    let steering_cost = flat(position - unsteered).length() / steering_range;
    let narrow_cost = if size.truncate().min_element() < CELL_SIZE {
        NARROW_AREA_COST
    } else {
        0.0
    };
    let dead_end_cost = if area.is_trap { DEAD_END_COST } else { 0.0 };
    Some(Landing {
        position,
        cost: steering_cost + narrow_cost + COST_PER_SECOND * seconds + dead_end_cost,
    })
}
