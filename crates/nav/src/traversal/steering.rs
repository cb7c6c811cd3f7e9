//! How a body moves during each kind of traversal step.

use fragmind_game::MovementProfile;
use fragmind_movement::{Body, Machinery};
use fragmind_world::{Vec3, flat};

use super::step::{Action, TraversalStep};
use crate::move_request::{MoveRequest, RocketUse, is_swimming_or_flying};

/// The speed with which each unit of error in position is corrected.
const CORRECTION_GAIN_PER_SECOND: f32 = 10.0;

/// Returns the movement for one tick of `step`, apart from jumping and crouching.
pub(super) fn steer_step(
    step: &TraversalStep,
    body: &Body,
    airborne_seconds: f32,
    machinery: &Machinery,
    profile: &MovementProfile,
    dt: f32,
) -> MoveRequest {
    /// The speed at which a climber gets from the top of a ladder onto its side.
    const LADDER_TOP_SPEED: f32 = 60.0;

    let speed = profile.speed * step.speed_fraction;
    let target = if let Action::Board(mover) | Action::Ride { mover, .. } = step.action {
        step.target + machinery.position(mover)
    } else {
        step.target
    };
    match step.action {
        Action::Walk | Action::EnterDoor(_) => MoveRequest::run_through(target, speed, body),
        Action::Jump { heading } if step.strafes => {
            run_up(target, heading, speed, body).with_strafing(body, profile, dt)
        }
        Action::Jump { heading } => run_up(target, heading, speed, body),
        Action::RocketJump { heading } => run_up(target, heading, speed, body).with_rocket(
            RocketUse::Ready,
            heading,
            body,
            profile,
        ),
        Action::LeaveWater => leave_water(step, speed, body, profile),
        Action::Shoot(_) => MoveRequest {
            look_at: Some(target),
            shoot: true,
            ..MoveRequest::STAND
        },
        Action::Use(_) => MoveRequest {
            look_at: Some(target),
            operate: true,
            ..MoveRequest::STAND
        },
        Action::ClimbLadder { normal } if body.ladder == Some(normal) => {
            climb_ladder(step, normal, body, profile)
        }
        Action::MountLadder { normal } if body.ladder == Some(Vec3::Z) => {
            MoveRequest::with_velocity(normal * LADDER_TOP_SPEED)
        }
        // A climber who has slipped off goes back to the ladder.
        Action::MountLadder { normal } | Action::ClimbLadder { normal } => {
            approach_ladder(target, normal, speed, body)
        }
        Action::LineUp
        | Action::Ride { .. }
        | Action::WaitForMover { .. }
        | Action::WaitForDoor(_)
        | Action::WaitForReturn(_)
        | Action::TakeKey(_) => MoveRequest::arrive_at(target, speed, body, dt),
        Action::Land
        | Action::EnterLauncher
        | Action::PassThrough { .. }
        | Action::Swim
        | Action::Board(_)
        | Action::Push(_) => {
            let is_airborne = body.is_falling() || body.launcher.is_some();
            if is_swimming_or_flying(body) {
                MoveRequest::arrive_at(target, speed, body, dt)
            } else if !is_airborne {
                MoveRequest::run_through(target, speed, body)
            } else if airborne_seconds < step.steering_delay_seconds {
                MoveRequest::default()
            } else {
                let request = MoveRequest::air_steer_to(target, step.rising, body, profile, dt);
                if step.strafes && request.wants_more_speed(body) {
                    request.with_strafing(body, profile, dt)
                } else {
                    request
                }
            }
        }
    }
}

/// Runs along the line that leads through `take_off` in the direction `heading`.
fn run_up(take_off: Vec3, heading: Vec3, speed: f32, body: &Body) -> MoveRequest {
    let to_line = flat(take_off - body.origin).reject_from_normalized(heading);
    let velocity = heading * speed + to_line * CORRECTION_GAIN_PER_SECOND;
    MoveRequest::with_velocity(velocity.clamp_length_max(speed))
}

fn leave_water(
    step: &TraversalStep,
    speed: f32,
    body: &Body,
    profile: &MovementProfile,
) -> MoveRequest {
    const LOOK_DISTANCE: f32 = 256.0;
    /// The steepest rise or dive, as a fraction of the speed.
    const MAX_RISE: f32 = 0.7;
    /// An error in height of this much would ask for the whole speed.
    const FULL_RISE_HEIGHT: f32 = 16.0;
    const BANK_MARGIN: f32 = 4.0;

    let heading = flat(step.target - body.origin).normalize_or_zero();
    let rise = if step.rising {
        MAX_RISE
    } else {
        // The game starts a water jump only if the bank is solid at a set height above the origin.
        let bank_top = step.target.z + profile.standing.min.z;
        let wanted_height = bank_top - profile.water_jump_bank.solid_height - BANK_MARGIN;
        ((wanted_height - body.origin.z) / FULL_RISE_HEIGHT).clamp(-MAX_RISE, MAX_RISE)
    };
    let look_at = body.eye(profile) + heading * LOOK_DISTANCE;
    MoveRequest {
        look_at: Some(look_at),
        ..MoveRequest::with_velocity(heading.with_z(rise) * speed)
    }
}

fn climb_ladder(
    step: &TraversalStep,
    normal: Vec3,
    body: &Body,
    profile: &MovementProfile,
) -> MoveRequest {
    const CENTRING_GAIN_PER_SECOND: f32 = 8.0;

    let sideways =
        flat(step.target - body.origin).reject_from_normalized(normal) * CENTRING_GAIN_PER_SECOND;
    let vertical_speed = if step.rising {
        profile.ladder_speed
    } else {
        -profile.ladder_speed
    };
    MoveRequest::with_velocity(sideways.with_z(vertical_speed))
}

/// Aims a little way into the ladder, so that the body is sure to touch it.
fn approach_ladder(target: Vec3, normal: Vec3, speed: f32, body: &Body) -> MoveRequest {
    const DEPTH_FROM_AIR: f32 = 2.0;
    const DEPTH_FROM_GROUND: f32 = 4.0;

    if body.is_falling() {
        let to_ladder = flat(target - normal * DEPTH_FROM_AIR - body.origin);
        MoveRequest::with_velocity((to_ladder * CORRECTION_GAIN_PER_SECOND).clamp_length_max(speed))
    } else {
        MoveRequest::run_through(target - normal * DEPTH_FROM_GROUND, speed, body)
    }
}
