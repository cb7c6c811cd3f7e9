//! Getting to a waypoint in the way that its author meant, where that differs from the best route.

use fragmind_world::{Hit, MoverId, MoverKind, Vec3, Waypoint, flat};

use super::context::MoveContext;
use crate::grid::{CELL_SIZE, Column, Grid, SAME_FLOOR_HEIGHT};
use crate::ids::CellId;
use crate::move_request::MoveRequest;

/// Stays aboard a lift that is about to take the bot up to `point`, or sinks onto one that lies
/// under water.
pub(super) fn ride_lift(context: &MoveContext<'_>, point: Vec3) -> Option<MoveRequest> {
    const MIN_RISE: f32 = 1.0;

    let lift = lift_under_bot(context, point)?;
    let top_position = context.level.movers[usize::from(lift)].slide()?.far;
    let rise_left = top_position.z - context.machinery.position(lift).z;
    let bounds = context.machinery.poses()[usize::from(lift)].bounds;
    let height_to_point = point.z - bounds.max.z + context.game.movement.standing.min.z;
    let leads_to_point =
        rise_left > MIN_RISE && height_to_point > rise_left - Waypoint::REACH_DISTANCE;
    if !leads_to_point {
        return None;
    }
    let middle = bounds.centre().with_z(bounds.max.z);
    Some(MoveRequest::arrive_at(
        middle,
        context.run_speed(),
        context.body,
        context.dt,
    ))
}

/// Returns the active mover that the bot stands on, or the lift that it swims over.
fn lift_under_bot(context: &MoveContext<'_>, point: Vec3) -> Option<MoverId> {
    /// A lift does not lead to a point that is further off than this.
    const MAX_DISTANCE_TO_POINT: f32 = 256.0;

    let body = context.body;
    if let Some(Hit::Mover(id)) = body.ground
        && context.machinery.is_activated(id)
    {
        return Some(id);
    }
    let is_swimming_near_point =
        body.is_swimming() && flat(point - body.origin).length() < MAX_DISTANCE_TO_POINT;
    if !is_swimming_near_point {
        return None;
    }
    let index = context
        .machinery
        .poses()
        .iter()
        .zip(&context.level.movers)
        .position(|(pose, mover)| {
            let nearest = pose.bounds.nearest(body.origin);
            mover.kind == MoverKind::Lift
                && flat(nearest - body.origin) == Vec3::ZERO
                && nearest.z < body.origin.z
        })?;
    Some(index as MoverId)
}

/// Swims straight to `point`, if it is in the same water as the bot.
pub(super) fn swim_straight(context: &MoveContext<'_>, point: Vec3) -> Option<MoveRequest> {
    let nav = context.nav;
    let body = context.body;
    let is_clear = body.is_swimming()
        && nav
            .area_near(point)
            .is_some_and(|area| nav.area(area).is_water())
        && context.level.collision.line_of_sight(body.origin, point);
    is_clear.then(|| {
        MoveRequest::with_velocity((point - body.origin).normalize_or_zero() * context.run_speed())
    })
}

/// Follows the bottom of the water, if that leads straight to under `point`.
pub(super) fn walk_along_bottom(context: &MoveContext<'_>, point: Vec3) -> Option<MoveRequest> {
    const LOOK_AHEAD_DISTANCE: f32 = 2.0 * CELL_SIZE;

    let grid = &context.nav.grid;
    let body = context.body;
    if !body.is_swimming() {
        return None;
    }
    let start = bottom_cell_under(grid, body.origin)?;
    let end = grid[bottom_cell_under(grid, point)?].origin;
    let is_clear =
        point.z - end.z < Waypoint::REACH_DISTANCE && grid.can_walk(start, body.origin, end);
    if !is_clear {
        return None;
    }
    let just_ahead = body.origin + flat(end - body.origin).clamp_length_max(LOOK_AHEAD_DISTANCE);
    let bottom_height = grid.raycast_end(start, body.origin, just_ahead).z;
    Some(MoveRequest::run_through(
        end.with_z(bottom_height),
        context.run_speed(),
        body,
    ))
}

fn bottom_cell_under(grid: &Grid, point: Vec3) -> Option<CellId> {
    let is_bottom = |&cell: &CellId| {
        !grid[cell].is_afloat() && grid[cell].origin.z < point.z + SAME_FLOOR_HEIGHT
    };
    grid.nearest_of(
        point,
        grid.cells_in_column(Column::nearest(point))
            .filter(is_bottom),
    )
}
