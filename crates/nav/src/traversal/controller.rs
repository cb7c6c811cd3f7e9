//! Running the steps of a traversal in turn, and deciding when each is done.

use fragmind_game::MovementProfile;
use fragmind_movement::{Body, Machinery};
use fragmind_world::{Hit, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::steering::steer_step;
use super::step::{Action, LINE_UP_TOLERANCE, TraversalStep};
use crate::move_request::{MoveRequest, RocketUse};

/// This long in the air counts as a flight and not as a stair.
const MIN_FLIGHT_SECONDS: f32 = 0.2;

/// How far a body has got through the steps of a traversal.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TraversalController {
    pub step_index: usize,
    /// The body's count of launches at the last tick.
    launches: u8,
    /// The time since the feet left the ground, or since the last launch.
    airborne_seconds: f32,
    has_flown: bool,
}

impl TraversalController {
    pub fn new(body: &Body) -> Self {
        Self {
            step_index: 0,
            launches: body.launches,
            airborne_seconds: 0.0,
            has_flown: false,
        }
    }

    /// Creates a controller for a body that is in the air already.
    pub fn in_flight(body: &Body) -> Self {
        Self {
            has_flown: true,
            ..Self::new(body)
        }
    }

    pub fn starting_at_step(self, step_index: usize) -> Self {
        Self { step_index, ..self }
    }

    /// Returns how to move for the next `dt`, or `None` once the last step is done.
    pub fn steer(
        &mut self,
        steps: &[TraversalStep],
        body: &Body,
        machinery: &Machinery,
        profile: &MovementProfile,
        dt: f32,
    ) -> Option<MoveRequest> {
        let mut was_launched = self.launches != body.launches;
        self.launches = body.launches;
        if was_launched || !body.is_falling() {
            self.airborne_seconds = 0.0;
        }
        self.has_flown |= was_launched || self.airborne_seconds >= MIN_FLIGHT_SECONDS;

        let mut jump = false;
        let mut rocket_heading = None;
        let mut step = steps.get(self.step_index)?;
        while !jump && self.is_done(step, body, machinery, was_launched, dt) {
            jump = matches!(step.action, Action::Jump { .. } | Action::RocketJump { .. });
            if let Action::RocketJump { heading } = step.action {
                rocket_heading = Some(heading);
            }
            // One launch completes only one step.
            was_launched = false;
            self.finish_step(step.action);
            step = steps.get(self.step_index)?;
        }

        // The tick of a jump is already spent in the air.
        let body = if jump {
            &after_take_off(body, profile)
        } else {
            body
        };
        let mut request = steer_step(step, body, self.airborne_seconds, machinery, profile, dt);
        if let Some(heading) = rocket_heading {
            request = request.with_rocket(RocketUse::Fire, heading, body, profile);
        }
        if body.is_falling() {
            self.airborne_seconds += dt;
        }
        Some(MoveRequest {
            jump,
            crouch: step.crouch,
            ..request
        })
    }

    fn finish_step(&mut self, action: Action) {
        let starts_flight = matches!(
            action,
            Action::Jump { .. }
                | Action::RocketJump { .. }
                | Action::EnterLauncher
                | Action::ClimbLadder { .. }
        );
        let continues_flight = self.has_flown && matches!(action, Action::PassThrough { .. });
        self.has_flown = starts_flight || continues_flight;
        self.step_index += 1;
    }

    fn is_done(
        &self,
        step: &TraversalStep,
        body: &Body,
        machinery: &Machinery,
        was_launched: bool,
        dt: f32,
    ) -> bool {
        const LADDER_SIDEWAYS_TOLERANCE: f32 = 12.0;
        const SWIM_TOLERANCE: f32 = 8.0;
        const BANK_HEIGHT_TOLERANCE: f32 = 12.0;

        let to_target = step.target - body.origin;
        match step.action {
            Action::Walk => is_at_target(to_target, body, dt),
            Action::LineUp => flat(to_target).length() < LINE_UP_TOLERANCE,
            Action::EnterDoor(door) => {
                is_at_target(to_target, body, dt) && machinery.is_activated(door)
            }
            Action::WaitForDoor(door) => machinery.is_at_far_end(door),
            Action::WaitForReturn(button) => machinery.is_resting(button),
            Action::MountLadder { normal } => {
                body.ladder == Some(normal)
                    && flat(to_target).reject_from_normalized(normal).length()
                        < LADDER_SIDEWAYS_TOLERANCE
            }
            Action::ClimbLadder { .. } => has_finished_climb(to_target.z, step.rising, body),
            Action::Jump { heading } | Action::RocketJump { heading } => {
                is_time_to_jump(to_target, heading, body, dt)
            }
            Action::Land => {
                has_touched_down(body) && (self.has_flown || is_at_target(to_target, body, dt))
            }
            Action::EnterLauncher => was_launched,
            Action::TakeKey(key) => body.keys & key.key_bit != 0,
            Action::PassThrough { tolerance } => {
                let has_fallen_past = body.velocity.z < 0.0 && to_target.z > tolerance;
                let has_missed = self.has_flown && (has_touched_down(body) || has_fallen_past);
                to_target.abs().max_element() < tolerance || has_missed
            }
            Action::Swim => {
                flat(to_target).length() < SWIM_TOLERANCE && to_target.z.abs() < SWIM_TOLERANCE
            }
            Action::LeaveWater => {
                body.ground.is_some() && !body.is_swimming() && to_target.z < BANK_HEIGHT_TOLERANCE
            }
            Action::Board(mover) => body.ground == Some(Hit::Mover(mover)),
            Action::Ride {
                mover,
                until,
                heading,
            }
            | Action::WaitForMover {
                mover,
                until,
                heading,
            } => (until - machinery.position(mover)).dot(heading) <= 0.0,
            Action::Push(mover) | Action::Use(mover) | Action::Shoot(mover) => {
                machinery.is_activated(mover)
            }
        }
    }
}

/// Returns the body as it is just after jumping off the ground or a ladder.
fn after_take_off(body: &Body, profile: &MovementProfile) -> Body {
    let velocity = match body.ladder {
        Some(normal) => normal * profile.jump_speed,
        None => body.velocity.with_z(profile.jump_speed),
    };
    Body {
        ground: None,
        ladder: None,
        velocity,
        ..*body
    }
}

fn is_at_target(to_target: Vec3, body: &Body, dt: f32) -> bool {
    /// The radius is over half of one tick's travel, so that a fast body cannot skip the target.
    const RADIUS_PER_TICK_TRAVEL: f32 = 0.6;
    const MIN_RADIUS: f32 = 4.0;
    const HEIGHT_TOLERANCE: f32 = 48.0;

    let tick_travel = flat(body.velocity).length() * dt;
    let radius = (RADIUS_PER_TICK_TRAVEL * tick_travel).max(MIN_RADIUS);
    flat(to_target).length() < radius && to_target.z.abs() < HEIGHT_TOLERANCE
}

fn has_touched_down(body: &Body) -> bool {
    let hangs_on_ladder = body.ladder.is_some() && body.ground.is_none();
    // On the tick of a launch the feet are still on the pad.
    !body.is_falling() && body.launcher.is_none() && !hangs_on_ladder
}

/// Returns whether the body can jump, and would be past the take-off point after one more tick.
fn is_time_to_jump(to_target: Vec3, heading: Vec3, body: &Body, dt: f32) -> bool {
    const MARGIN: f32 = 0.5;

    let can_jump = (body.ground.is_some() || body.ladder.is_some()) && !body.jump_held;
    can_jump && to_target.dot(heading) <= body.velocity.dot(heading) * dt + MARGIN
}

/// `height_to_go` is positive if the target is above the body.
fn has_finished_climb(height_to_go: f32, rising: bool, body: &Body) -> bool {
    const HEIGHT_TOLERANCE: f32 = 1.0;
    const OFF_THE_TOP_TOLERANCE: f32 = 40.0;
    const ON_THE_GROUND_TOLERANCE: f32 = 24.0;

    if rising {
        let is_off_the_top = body.ladder.is_none() && body.velocity.z > 0.0;
        height_to_go < HEIGHT_TOLERANCE || (is_off_the_top && height_to_go < OFF_THE_TOP_TOLERANCE)
    } else {
        height_to_go > -HEIGHT_TOLERANCE
            || (body.ground.is_some() && height_to_go > -ON_THE_GROUND_TOLERANCE)
    }
}
