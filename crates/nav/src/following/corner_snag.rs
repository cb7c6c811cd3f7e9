//! Getting off the corner of a wall.
//!
//! Where walls lie on the grid's lines, a path may touch one. A bot that is off that path by a hair
//! meets the wall's end head-on, and has nothing to slide along.

use fragmind_world::{Vec3, flat};

use super::MoveContext;
use super::narrow_steering::has_floor_under;
use crate::grid::CELL_SIZE;
use crate::hull_tracer::HullTracer;
use crate::move_request::MoveRequest;

/// Only a bot that is slower than this share of its running speed may be snagged.
const MAX_SPEED_SHARE: f32 = 0.1;
const SIDESTEP_DISTANCE: f32 = 2.0;

/// Returns `request`, or a small sidestep if that would clear the way to `target`.
pub(super) fn step_off_corner(
    context: &MoveContext<'_>,
    request: MoveRequest,
    target: Vec3,
) -> MoveRequest {
    let body = context.body;
    let is_slow = flat(body.velocity).length() < MAX_SPEED_SHARE * context.run_speed();
    if !is_slow || body.ground.is_none() {
        return request;
    }
    let scene = context.machinery.scene(context.level);
    let tracer = HullTracer::new(scene, &context.game.movement, body.crouched);
    let stride = flat(target - body.origin).clamp_length_max(CELL_SIZE);
    let has_clear_way = |place: Vec3| tracer.step_move(place, place + stride).is_ok();
    if has_clear_way(body.origin) {
        return request;
    }

    let sidestep = stride.normalize_or_zero().cross(Vec3::Z) * SIDESTEP_DISTANCE;
    for offset in [sidestep, -sidestep] {
        let place = tracer.sweep_by(body.origin, offset).end;
        if has_clear_way(place) && has_floor_under(context, &tracer, place) {
            return MoveRequest {
                crouch: request.crouch,
                ..MoveRequest::arrive_at(place, context.run_speed(), body, context.dt)
            };
        }
    }
    request
}
