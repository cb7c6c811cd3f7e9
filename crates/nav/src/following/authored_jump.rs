//! A jump that a waypoint's author gave as a velocity, made as nearly as a player's keys allow.

use fragmind_game::Game;
use fragmind_movement::{Body, Machinery};
use fragmind_world::{Level, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::context::MoveContext;
use crate::graph::Nav;
use crate::move_request::MoveRequest;
use crate::traversal::{
    Action, FINE_TICK_SECONDS, JUMP_SPEED_MARGIN, MIN_SPEED_FRACTION, Simulation,
    TraversalController, TraversalStep,
};

const MAX_JUMP_SECONDS: f32 = 6.0;
const RUN_UP_DISTANCE: f32 = 64.0;
/// A jump that ends this near to where it should needs no run-up.
const MAX_MISS_WITHOUT_RUN_UP: f32 = 24.0;

/// The indices of the steps at which a jump can be started.
const RUN_UP_STEP: usize = 0;
const TAKE_OFF_STEP: usize = 1;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct AuthoredJump {
    /// The bot backs up, takes off and lands.
    steps: [TraversalStep; 3],
    controller: TraversalController,
    /// The body's count of launches at the start. A jump pad or a teleporter ends the jump.
    launches: u8,
    deadline: f64,
}

/// A simulated jump that ended safely.
struct JumpOutcome {
    /// Where the flight ends, or meets a jump pad or a teleporter.
    flight_end: Vec3,
    resting_place: Vec3,
}

struct Attempt {
    controller: TraversalController,
    /// The distance from where the authored jump comes to rest.
    miss: f32,
}

impl AuthoredJump {
    /// Returns `None` if the jump, or the best that a player can make of it, ends in harm.
    pub fn plan(context: &MoveContext<'_>, from: Vec3, velocity: Vec3) -> Option<Self> {
        let body = context.body;
        let from = from.with_z(body.origin.z);
        let thrown_body = Body {
            origin: from,
            velocity,
            ground: None,
            ..*body
        };
        let coast = Action::Land.with_target(from).without_steering();
        let authored = simulate_jump(
            context,
            thrown_body,
            TraversalController::in_flight(body),
            &[coast],
        )?;

        let steps = jump_steps(context, from, authored.flight_end);
        let attempt_from = |step_index: usize| {
            let controller = TraversalController::new(body).starting_at_step(step_index);
            let outcome = simulate_jump(context, *body, controller, &steps)?;
            Some(Attempt {
                controller,
                miss: outcome.resting_place.distance(authored.resting_place),
            })
        };
        let at_once = attempt_from(TAKE_OFF_STEP);
        let needs_run_up = at_once
            .as_ref()
            .is_none_or(|attempt| attempt.miss > MAX_MISS_WITHOUT_RUN_UP);
        let with_run_up = if needs_run_up {
            attempt_from(RUN_UP_STEP)
        } else {
            None
        };
        let best = [at_once, with_run_up]
            .into_iter()
            .flatten()
            .min_by(|a, b| a.miss.total_cmp(&b.miss))?;
        Some(Self {
            steps,
            controller: best.controller,
            launches: body.launches,
            deadline: context.time + f64::from(MAX_JUMP_SECONDS),
        })
    }

    /// Returns this tick's movement, or `None` once the jump is over.
    pub fn steer(&mut self, context: &MoveContext<'_>) -> Option<MoveRequest> {
        let profile = &context.game.movement;
        let request = self.controller.steer(
            &self.steps,
            context.body,
            context.machinery,
            profile,
            context.dt,
        );
        let is_running = context.body.launches == self.launches && context.time < self.deadline;
        if is_running { request } else { None }
    }
}

fn jump_steps(context: &MoveContext<'_>, from: Vec3, to: Vec3) -> [TraversalStep; 3] {
    /// A shorter jump goes straight up.
    const MIN_DISTANCE: f32 = 1.0;

    let profile = &context.game.movement;
    let (heading, distance) = flat(to - from).normalize_and_length();
    let heading = if distance < MIN_DISTANCE {
        Vec3::ZERO
    } else {
        heading
    };
    let speed_fraction = match profile.flight_time(profile.jump_speed, to.z - from.z) {
        Some(seconds) => {
            (JUMP_SPEED_MARGIN * distance / seconds / profile.speed).clamp(MIN_SPEED_FRACTION, 1.0)
        }
        None => 1.0,
    };
    let run_up_start = context
        .nav
        .walk_towards(from, from - heading * RUN_UP_DISTANCE);
    [
        Action::Walk.with_target(run_up_start),
        Action::Jump { heading }
            .with_target(from)
            .with_speed_fraction(speed_fraction),
        Action::Land.with_target(to),
    ]
}

fn simulate_jump(
    context: &MoveContext<'_>,
    start: Body,
    controller: TraversalController,
    steps: &[TraversalStep],
) -> Option<JumpOutcome> {
    /// A jump into a launcher aims this much further on, so that it is sure to get in.
    const LAUNCHER_OVERSHOOT_SECONDS: f32 = 0.1;

    let mut simulation = context.simulate(context.machinery.clone(), start);
    let mut last_before_launch = start;
    let observe = |body: &Body| {
        if body.launches == start.launches {
            last_before_launch = *body;
        }
    };
    simulation
        .run(controller, steps, MAX_JUMP_SECONDS, observe)
        .ok()?;
    let was_launched = simulation.body.launches != start.launches;
    let overshoot = if was_launched {
        last_before_launch.velocity * LAUNCHER_OVERSHOOT_SECONDS
    } else {
        Vec3::ZERO
    };
    simulation.brake_to_halt().ok()?;
    if !context.nav.is_on_safe_floor(&simulation.body) {
        return None;
    }
    Some(JumpOutcome {
        flight_end: last_before_launch.origin + overshoot,
        resting_place: simulation.body.origin,
    })
}

impl Nav {
    /// Returns whether a body that is in the air, and steers for `target`, comes down within a
    /// straight walk of it.
    pub fn can_land_at(
        &self,
        level: &Level,
        game: &Game,
        machinery: &Machinery,
        body: Body,
        target: Vec3,
    ) -> bool {
        const TICK_SECONDS: f32 = 2.0 * FINE_TICK_SECONDS;
        const MAX_FLIGHT_SECONDS: f32 = 3.0;

        let mut simulation = Simulation::new(level, game, machinery.clone(), body, TICK_SECONDS);
        let result = simulation.run_landing(Action::Land.with_target(target), MAX_FLIGHT_SECONDS);
        result.is_ok() && self.can_walk_straight(simulation.body.origin, target)
    }
}
