//! Getting to an authored point in the way that its author meant, where that differs from the best route.

use fragmind_world::{Hit, MoverId, MoverKind, Vec3, Waypoint, flat};

use super::Surroundings;
use crate::Drive;
use crate::grid::{CellId, Column, Footing, SAME_FLOOR, SPACING};

/// A point that is further than this from a lift is not one that the lift leads to.
const LIFT_REACH: f32 = 256.0;

/// Stays aboard a lift that is about to take the bot up to `point`, or sinks onto one that lies under water.
pub(super) fn ride(around: &Surroundings<'_>, point: Vec3) -> Option<Drive> {
    let (body, poses) = (around.body, around.machinery.poses());
    let is_under = |&id: &usize| {
        let deck = poses[id].bounds.nearest(body.origin);
        around.level.movers[id].kind == MoverKind::Lift
            && flat(deck - body.origin) == Vec3::ZERO
            && deck.z < body.origin.z
    };
    let id = match body.ground {
        Some(Hit::Mover(id)) if around.machinery.is_set_off(id) => id,
        _ if body.is_swimming() && flat(point - body.origin).length() < LIFT_REACH => {
            (0..poses.len()).find(is_under)? as MoverId
        }
        _ => return None,
    };
    let rise = around.level.movers[usize::from(id)].slide()?.far.z - around.machinery.position(id).z;
    let deck = poses[usize::from(id)].bounds;
    let middle = deck.centre().with_z(deck.max.z);
    let is_worth_it =
        rise > 1.0 && point.z - deck.max.z + around.game.movement.standing.min.z > rise - Waypoint::REACH_DISTANCE;
    is_worth_it.then(|| Drive::stopping_at(middle, around.speed(), body, around.dt))
}

/// Straight there, if the bot and the point are in the same water.
pub(super) fn swim(around: &Surroundings<'_>, point: Vec3) -> Option<Drive> {
    let (nav, body) = (around.nav, around.body);
    let is_over_water = || nav.area_near(point).is_some_and(|area| nav.area(area).is_water());
    let is_open = body.is_swimming() && is_over_water() && around.level.collision.line_of_sight(body.origin, point);
    is_open.then(|| Drive::at((point - body.origin).normalize_or_zero() * around.speed()))
}

/// Along the bottom, if that leads straight to under the point.
pub(super) fn wade(around: &Surroundings<'_>, point: Vec3) -> Option<Drive> {
    let (grid, body) = (&around.nav.grid, around.body);
    let bottom_under = |place: Vec3| {
        let is_bottom = |&cell: &CellId| {
            !grid[cell].footing.contains(Footing::AFLOAT) && grid[cell].origin.z < place.z + SAME_FLOOR
        };
        grid.nearest_of(place, grid.column(Column::nearest(place)).filter(is_bottom))
    };
    let (here, there) = (bottom_under(body.origin).filter(|_| body.is_swimming())?, grid[bottom_under(point)?].origin);
    let ahead = body.origin + flat(there - body.origin).clamp_length_max(2.0 * SPACING);
    let height = grid[grid.walk(here, body.origin, ahead).last].origin.z;
    let is_open = point.z - there.z < Waypoint::REACH_DISTANCE && grid.can_walk(here, body.origin, there);
    is_open.then(|| Drive::through(there.with_z(height), around.speed(), body))
}
