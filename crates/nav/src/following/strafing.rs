//! Gaining speed by turning. These games limit a player's speed only along the direction in which
//! they push, so a push far enough to the side both turns the body and speeds it up.

use fragmind_world::{Vec3, flat, hypot};
use serde::{Deserialize, Serialize};

use super::{MoveContext, PathFollower, Progress};
use crate::ids::CellId;
use crate::move_request::MoveRequest;

/// On the ground, a bot that is further off its course than this many radians turns as anyone does.
const MAX_GROUND_COURSE_ERROR: f32 = 0.9;
const MIN_GROUND_SPEED_SHARE: f32 = 0.85;
/// A bot stops strafing this far from the end of its path, or from a drop ahead.
const RUN_OUT_DISTANCE: f32 = 64.0;
/// Downhill a fast body leaves the ground, and so cannot brake for a drop.
const DOWNHILL_RUN_OUT_DISTANCE: f32 = 224.0;
/// Under an air speed limit, a push of more than this many times the limit gains little.
const MAX_AIR_PUSH_IN_LIMITS: f32 = 1.4;
/// On the ground, a bot weaves by this many radians to either side of its course.
const GROUND_SWING: f32 = 0.15;
/// With full effort, it pushes harder than friction brakes by this share.
const GROUND_PUSH_SURPLUS: f32 = 0.24;

/// The side to which a bot is curving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Side {
    #[default]
    Left,
    Right,
}

impl Side {
    pub fn of(angle: f32) -> Self {
        if angle >= 0.0 {
            Self::Left
        } else {
            Self::Right
        }
    }

    pub fn opposite(self) -> Self {
        Self::of(-self.sign())
    }

    pub fn sign(self) -> f32 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    /// Keeps to this side until the course is more than `swing` radians to the other.
    pub fn weave(self, course_error: f32, swing: f32) -> Self {
        if course_error.abs() > swing {
            Self::of(course_error)
        } else {
            self
        }
    }
}

/// Returns the level angle from `heading` to `wanted`, in radians to the left.
pub(super) fn course_error(heading: Vec3, wanted: Vec3) -> f32 {
    libm::atan2f(heading.cross(wanted).z, flat(heading).dot(wanted))
}

/// One step of physics with the keys held to the side.
#[derive(Clone, Copy)]
pub(super) struct Push {
    /// The speed that the step adds, in the direction of the push.
    strength: f32,
    /// The cosine of the angle between the velocity and the push.
    cosine: f32,
    speed: f32,
    dt: f32,
}

impl Push {
    /// Finds the angle at which the game adds exactly `strength`. It adds at most `speed_limit` minus
    /// the part of the velocity that lies along the push.
    fn new(strength: f32, speed: f32, speed_limit: f32, dt: f32) -> Self {
        Self {
            strength,
            cosine: ((speed_limit - strength) / speed).clamp(-1.0, 1.0),
            speed,
            dt,
        }
    }

    /// Returns the push in the air that comes nearest to turning by `turn_rate` radians a second.
    pub fn in_air(context: &MoveContext<'_>, speed: f32, turn_rate: f32) -> Self {
        let profile = &context.game.movement;
        let dt = context.dt.min(profile.max_step_seconds);
        let speed_limit = profile.air_speed_limit.unwrap_or(context.run_speed());
        let strength = (speed * turn_rate * dt)
            .min(profile.air_acceleration * context.run_speed() * dt)
            .min(MAX_AIR_PUSH_IN_LIMITS * speed_limit);
        Self::new(strength, speed, speed_limit, dt)
    }

    /// Returns the push on the ground that is `friction_multiple` times as strong as friction.
    fn on_ground(context: &MoveContext<'_>, speed: f32, friction_multiple: f32) -> Self {
        let profile = &context.game.movement;
        let dt = context.dt.min(profile.max_step_seconds);
        let friction_loss = speed * profile.ground_friction * dt;
        let strength = (friction_multiple * friction_loss)
            .min(profile.ground_acceleration * context.run_speed() * dt);
        Self::new(strength, speed - friction_loss, context.run_speed(), dt)
    }

    fn sine(self) -> f32 {
        (1.0 - self.cosine * self.cosine).sqrt()
    }

    /// Returns the radians a second by which the body turns.
    pub fn turn_rate(self) -> f32 {
        self.strength * self.sine() / (self.speed * self.dt)
    }

    /// Returns the speed that the body gains in a second.
    pub fn acceleration(self) -> f32 {
        let ahead = self.speed + self.strength * self.cosine;
        (hypot(ahead, self.strength * self.sine()) - self.speed) / self.dt
    }

    pub fn wish_velocity(self, context: &MoveContext<'_>, heading: Vec3, side: Side) -> Vec3 {
        let sideways = Vec3::Z.cross(heading) * side.sign();
        (heading * self.cosine + sideways * self.sine()) * context.run_speed()
    }
}

impl PathFollower {
    /// Makes a run at full speed faster still, by weaving a little about its course. An `effort`
    /// of 1 gains about a sixth.
    pub fn add_ground_strafing(
        &mut self,
        context: &MoveContext<'_>,
        request: MoveRequest,
        effort: f32,
    ) -> MoveRequest {
        let (heading, speed) = flat(context.body.velocity).normalize_and_length();
        let wanted = flat(request.velocity.unwrap_or_default());
        let is_at_speed = speed.min(wanted.length()) > MIN_GROUND_SPEED_SHARE * context.run_speed();
        let can_strafe = is_at_speed
            && context.body.ground.is_some()
            && self.is_free_to_gain_speed(context, &request);
        if !can_strafe {
            return request;
        }
        let error = course_error(heading, wanted);
        if error.abs() >= MAX_GROUND_COURSE_ERROR || !self.has_room_ahead(context, heading) {
            return request;
        }
        self.strafing_side = self.strafing_side.weave(error, GROUND_SWING);
        // A real bend is taken with a harder push, which also gains the most.
        let bend = (error.abs() / GROUND_SWING - 1.0).max(0.0);
        let friction_multiple = 1.0 + effort * GROUND_PUSH_SURPLUS * (1.0 + bend);
        let push = Push::on_ground(context, speed, friction_multiple);
        MoveRequest {
            wish_velocity: Some(push.wish_velocity(context, heading, self.strafing_side)),
            ..request
        }
    }

    /// Returns whether the game rewards strafing, and nothing calls for care.
    pub(super) fn is_free_to_gain_speed(
        &self,
        context: &MoveContext<'_>,
        request: &MoveRequest,
    ) -> bool {
        /// Players who are nearer than this have to be steered round.
        const MIN_PLAYER_DISTANCE: f32 = 96.0;

        let body = context.body;
        let is_near = |other: &Vec3| other.distance(body.origin) < MIN_PLAYER_DISTANCE;
        !context.game.movement.hops_gain_nothing
            && !self.traverser.is_active()
            && self.authored_jump.is_none()
            && !self.stuck.is_stalled()
            && !request.crouch
            && request.look_at.is_none()
            && body.depth == 0
            && body.ladder.is_none()
            && !body.flying
            && !context.nearby_players.iter().any(is_near)
    }

    fn has_room_ahead(&self, context: &MoveContext<'_>, heading: Vec3) -> bool {
        let grid = &context.nav.grid;
        let origin = context.body.origin;
        let Some(cell) = self.last_cell else {
            return false;
        };
        let path_end = self.points_ahead().and_then(<[_]>::last);
        let has_room_here = grid[cell].flags.is_plain()
            && !grid[cell].is_beside_hazard()
            && !grid[cell].is_narrow()
            && path_end.is_none_or(|end| end.position.distance(origin) > RUN_OUT_DISTANCE);
        if !has_room_here {
            return false;
        }
        let has_no_route = self.progress == Progress::Idle;
        if has_no_route && is_deadly_edge_ahead(context, cell, heading) {
            return false;
        }
        // A bot without a route loses little by a harmless drop that is further on.
        let distance = if has_no_route {
            RUN_OUT_DISTANCE
        } else {
            DOWNHILL_RUN_OUT_DISTANCE
        };
        let run = grid.raycast(cell, origin, origin + heading * distance);
        let Some((brink, _)) = grid.hazard_at_end_of(run) else {
            return true;
        };
        let is_downhill = brink.origin.z < origin.z - context.game.movement.step_height;
        let run_out_end = origin + heading * RUN_OUT_DISTANCE;
        !is_downhill && grid.hazard_on_line(cell, origin, run_out_end).is_none()
    }
}

/// Returns whether weaving about `heading` may take a bot that has no path over a deadly edge.
fn is_deadly_edge_ahead(context: &MoveContext<'_>, cell: CellId, heading: Vec3) -> bool {
    const AHEAD: f32 = 128.0;
    const ASIDE: f32 = 64.0;

    let left = Vec3::Z.cross(heading);
    [left, -left].into_iter().any(|side| {
        let push = heading * AHEAD + side * ASIDE;
        context
            .nav
            .is_deadly_push_from(cell, context.body.origin, push)
    })
}
