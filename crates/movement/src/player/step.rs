//! Cuts a command into steps of physics, and chooses how the body moves in each.

use fragmind_game::{LookLimits, MovementProfile};
use fragmind_world::{
    Angles, Collision, Contents, Hit, MoverId, PlayerId, Surface, Sweep, Vec3, flat,
};

use super::Special;
use super::floor_sweep::{FloorSweep, sweep_to_floor};
use super::ground::GroundProbe;
use super::{Body, Command, Keys, MAX_PITCH_DEGREES, Timers};

/// Sums of steps come this close to the times that they stand for.
const TIME_TOLERANCE_SECONDS: f32 = 1e-5;
/// As in Quake III, `up` has this value for the rest of a command once its jump has been made.
const HELD_JUMP_KEY: i8 = 20;
const DEFAULT_LOOK_LIMITS: LookLimits = LookLimits {
    up_degrees: MAX_PITCH_DEGREES,
    down_degrees: MAX_PITCH_DEGREES,
};

/// What happened to a body during a command.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveOutcome {
    pub jumped: bool,
    /// The speed of the hardest landing, as it counts for fall damage.
    pub impact_speed: f32,
    /// The ground makes no sound of footsteps.
    pub silent_ground: bool,
    /// The player pressed the use key.
    pub pressed_use: bool,
    pub bumped_mover: Option<MoverId>,
    pub bumped_player: Option<PlayerId>,
}

const HOP_SPEED: f32 = 50.0;
/// A body that rises as slowly as in a hop would be put back on the floor, unless it starts this far off it.
const HOP_LIFT: f32 = 2.0;

/// Moves `body` as `command` says for `seconds`.
pub fn advance(
    body: &mut Body,
    command: &Command,
    seconds: f32,
    profile: &MovementProfile,
    world: &impl Collision,
) -> MoveOutcome {
    advance_with_probe(body, command, seconds, profile, world, &mut None)
}

/// Does the same as [`advance`]. Each step probes for the ground at its start and at its end, so
/// `last_probe` lets it reuse the last step's result. Nothing near the body may have moved since.
pub(crate) fn advance_with_probe(
    body: &mut Body,
    command: &Command,
    seconds: f32,
    profile: &MovementProfile,
    world: &impl Collision,
    last_probe: &mut Option<GroundProbe>,
) -> MoveOutcome {
    let limits = profile.look_limits.unwrap_or(DEFAULT_LOOK_LIMITS);
    let pitch = command
        .view
        .pitch
        .max(-limits.up_degrees)
        .min(limits.down_degrees);
    body.view = Angles {
        pitch,
        yaw: command.view.yaw,
    };

    let mut outcome = MoveOutcome {
        pressed_use: command.operate,
        ..MoveOutcome::default()
    };
    if command.special == Some(Special::Hop) && body.ground.is_some() {
        let hull = body.bounds(profile).at(-body.origin);
        let lifted = body.origin + Vec3::Z * HOP_LIFT;
        body.origin = world
            .sweep(body.origin, lifted, &hull, Contents::STOPS_PLAYERS)
            .end;
        body.velocity.z = HOP_SPEED;
        body.ground = None;
    }
    let mut keys = command.keys;
    let mut seconds_left = seconds;
    while seconds_left > TIME_TOLERANCE_SECONDS {
        let dt = seconds_left.min(profile.max_step_seconds);
        let step = Step {
            start_origin: body.origin,
            start_velocity: body.velocity,
            body,
            profile,
            world,
            keys,
            dt,
            floor: None,
            last_probe,
            outcome: &mut outcome,
        };
        step.run();
        seconds_left -= dt;
        if body.jump_held {
            keys.up = HELD_JUMP_KEY;
        }
    }
    outcome
}

/// One step of physics in progress.
pub(super) struct Step<'a, C> {
    pub body: &'a mut Body,
    pub profile: &'a MovementProfile,
    pub world: &'a C,
    pub keys: Keys,
    /// The step lasts this many seconds.
    pub dt: f32,
    pub start_origin: Vec3,
    pub start_velocity: Vec3,
    pub floor: Option<Floor>,
    pub last_probe: &'a mut Option<GroundProbe>,
    pub outcome: &'a mut MoveOutcome,
}

/// The plane underfoot, even if it is too steep to stand on.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub normal: Vec3,
    pub surface: Surface,
    /// The body touches the floor at this height.
    pub height: f32,
}

impl<C: Collision> Step<'_, C> {
    fn run(mut self) {
        self.body.jump_held &= self.keys.jumps();
        self.detect_liquid();
        let was_crouched = self.body.crouched;
        self.update_crouch();
        self.detect_ground();
        self.detect_ladder();
        self.apply_wind();
        self.run_timer();

        if self.body.flying {
            self.fly();
        } else if let Some(normal) = self.body.ladder {
            self.climb(normal);
        } else if self.body.timers.contains(Timers::WATER_JUMP) {
            self.continue_water_jump();
        } else if self.body.is_swimming() {
            self.swim();
        } else if self.body.ground.is_some() {
            self.walk_or_jump(was_crouched);
        } else {
            self.fall();
        }

        self.detect_ground();
        self.detect_liquid();
        self.detect_ladder();
        if self.profile.snap_velocity {
            self.body.velocity = self.body.velocity.map(f32::round_ties_even);
        }
    }

    /// Sweeps the body through everything that stops players.
    pub fn sweep(&self, from: Vec3, to: Vec3) -> Sweep {
        let collider = self.profile.collider(self.body.crouched);
        self.world
            .sweep_collider(from, to, &collider, Contents::STOPS_PLAYERS)
    }

    /// Sweeps the body down from `from` by `distance`.
    pub fn sweep_down(&self, from: Vec3, distance: f32) -> FloorSweep {
        let collider = self.profile.collider(self.body.crouched);
        let to = from - Vec3::Z * distance;
        sweep_to_floor(self.world, from, to, &collider, self.profile)
    }

    pub fn record_bump(&mut self, hit: Option<Hit>) {
        if let Some(Hit::Mover(mover)) = hit {
            self.outcome.bumped_mover = Some(mover);
        } else if let Some(Hit::Player(player)) = hit {
            self.outcome.bumped_player = Some(player);
        }
    }

    pub fn leave_ground(&mut self) {
        self.floor = None;
        self.body.ground = None;
    }

    /// Returns whether the jump key is down and has been released since the last jump.
    pub fn wants_to_jump(&self) -> bool {
        self.keys.jumps() && !self.body.jump_held
    }

    pub fn is_lifted_by_wind(&self) -> bool {
        self.body.wind.z > self.body.gravity(self.profile)
    }

    fn run_timer(&mut self) {
        self.body.timer -= self.dt;
        if self.body.timer < TIME_TOLERANCE_SECONDS {
            self.body.stop_timer();
        }
    }

    /// Crouches or stands up. In the air, crouching may draw the feet up, and standing puts them
    /// down again.
    fn update_crouch(&mut self) {
        let wants_to_crouch = self.keys.up < 0 || self.keys.duck;
        if wants_to_crouch == self.body.crouched {
            return;
        }
        let is_airborne = self.body.ground.is_none() && !self.body.is_swimming();
        let lift = Vec3::Z
            * if is_airborne {
                self.profile.crouch_lift
            } else {
                0.0
            };
        if wants_to_crouch {
            self.body.origin += lift;
            self.body.crouched = true;
            return;
        }
        let standing_origin = self.sweep(self.body.origin, self.body.origin - lift).end;
        if self
            .world
            .has_room_for(standing_origin, &self.profile.collider(false))
        {
            self.body.origin = standing_origin;
            self.body.crouched = false;
        }
    }

    /// Carries the body along at the wind's level speed, and accelerates it by the upward part.
    fn apply_wind(&mut self) {
        let wind = self.body.wind;
        if wind == Vec3::ZERO {
            return;
        }
        self.body.origin = self
            .sweep(self.body.origin, self.body.origin + flat(wind) * self.dt)
            .end;
        if self.is_lifted_by_wind() {
            self.leave_ground();
        }
        let upward_gain = if self.body.ground.is_none() {
            wind.z * self.dt
        } else {
            0.0
        };
        self.body.velocity.z += upward_gain;
    }
}
