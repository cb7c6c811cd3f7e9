//! Strafe jumping: gaining speed in the air along a straight stretch of open floor.

use fragmind_movement::Body;
use fragmind_world::{Vec3, flat};

use super::{MoveContext, PathFollower};
use crate::move_request::MoveRequest;

/// The floor must go on for this much travel beyond a landing, for slowing down.
const RUN_OUT_SECONDS: f32 = 0.22;
/// A jump is expected to add at most this much speed.
const MAX_SPEED_GAIN: f32 = 40.0;
/// The cosine of the widest angle between the velocity and the path at which speed is sought.
const MIN_ALIGNMENT: f32 = 0.96;
const MIN_SPEED_FRACTION: f32 = 0.9;
const MAX_HEIGHT_DIFFERENCE: f32 = 8.0;

impl PathFollower {
    /// Turns a request from [`Self::travel`] into a strafe jump, where the path ahead leaves room
    /// for a whole one.
    pub fn add_strafe_jump(&self, context: &MoveContext<'_>, request: MoveRequest) -> MoveRequest {
        let body = context.body;
        let is_allowed = self.is_walking_path()
            && !request.crouch
            && !context.game.movement.hops_gain_nothing
            && body.depth == 0
            && context.nearby_players.is_empty();
        if is_allowed
            && let Some(cell) = self.last_cell
            && let Some(point) = self.path.points.get(self.point_index)
            && has_room_to_hop(context, point.position, context.nav.grid[cell].origin.z)
        {
            let body_in_air = Body {
                ground: None,
                ..*body
            };
            let on_course = MoveRequest::run_through(point.position, context.run_speed(), body);
            let strafing =
                on_course.with_strafing(&body_in_air, &context.game.movement, context.dt);
            return MoveRequest {
                wish_velocity: strafing.wish_velocity,
                jump: body.ground.is_some(),
                ..request
            };
        }
        request
    }
}

/// Returns whether the bot is at speed towards `target`, with open floor for a whole jump.
fn has_room_to_hop(context: &MoveContext<'_>, target: Vec3, floor_height: f32) -> bool {
    let body = context.body;
    let profile = &context.game.movement;
    let run_speed = context.run_speed();
    let (path_heading, distance) = flat(target - body.origin).normalize_and_length();
    let (heading, speed) = flat(body.velocity).normalize_and_length();

    let vertical_speed = if body.ground.is_some() {
        profile.jump_speed
    } else {
        body.velocity.z
    };
    let height_to_floor = (floor_height - body.origin.z).min(0.0);
    let flight_seconds = profile
        .flight_time(vertical_speed, height_to_floor)
        .unwrap_or(0.0);
    let distance_needed = (speed + MAX_SPEED_GAIN) * (flight_seconds + RUN_OUT_SECONDS);
    let run_out_end = body.origin.with_z(floor_height) + path_heading * distance_needed;
    distance > distance_needed
        && (target.z - floor_height).abs() < MAX_HEIGHT_DIFFERENCE
        && heading.dot(path_heading) > MIN_ALIGNMENT
        && speed > MIN_SPEED_FRACTION * run_speed
        && context
            .nav
            .grid
            .is_open_line(body.origin, floor_height, run_out_end)
}
