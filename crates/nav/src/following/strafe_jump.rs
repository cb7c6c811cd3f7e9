//! Strafe jumping: gaining speed in the air along a straight stretch of open floor.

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
            && let Some(wish) =
                strafe_towards(context, point.position, context.nav.grid[cell].origin.z)
        {
            return MoveRequest {
                wish_velocity: Some(wish),
                jump: body.ground.is_some(),
                ..request
            };
        }
        request
    }
}

/// Returns the wish velocity that gains speed towards `target`, or `None` if there is no room.
fn strafe_towards(context: &MoveContext<'_>, target: Vec3, floor_height: f32) -> Option<Vec3> {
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
    let has_room = distance > distance_needed
        && (target.z - floor_height).abs() < MAX_HEIGHT_DIFFERENCE
        && heading.dot(path_heading) > MIN_ALIGNMENT
        && speed > MIN_SPEED_FRACTION * run_speed
        && context
            .nav
            .grid
            .is_open_line(body.origin, floor_height, run_out_end);
    if !has_room {
        return None;
    }

    // Speed is gained only by a push so far to the side that the game's limit does not apply to it.
    let gain_per_tick = profile.air_acceleration * run_speed * context.dt;
    let speed_limit = profile.air_speed_limit.unwrap_or(run_speed);
    let cosine = ((speed_limit - gain_per_tick) / speed).clamp(0.0, 1.0);
    let sine = (1.0 - cosine * cosine).sqrt();
    let right = heading.cross(Vec3::Z);
    let towards_path = right * right.dot(path_heading).signum();
    Some((heading * cosine + towards_path * sine) * run_speed)
}
