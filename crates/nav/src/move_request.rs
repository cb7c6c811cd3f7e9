//! The movement that a bot wants, and the keys that produce it whichever way the bot is looking.

use fragmind_game::MovementProfile;
use fragmind_movement::{Body, Keys, climbing_axes, climbing_velocity};
use fragmind_world::{Angles, Vec2, Vec3, flat};

/// How a body should move during the next tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveRequest {
    /// The velocity to reach. `None` lets the body coast.
    pub velocity: Option<Vec3>,
    /// The wish velocity to send, in place of the one that would lead to `velocity`.
    pub wish_velocity: Option<Vec3>,
    pub jump: bool,
    pub crouch: bool,
    /// A point that has to be looked at for the move to work.
    pub look_at: Option<Vec3>,
    /// Whether to fire once that point is in the sights.
    pub shoot: bool,
    /// Whether to press the use key.
    pub operate: bool,
    /// What to do with the rocket launcher, on a rocket jump.
    pub rocket: Option<RocketUse>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RocketUse {
    /// The launcher is to be in hand.
    Ready,
    Fire,
}

impl MoveRequest {
    /// Brakes to a halt.
    pub const STAND: Self = Self::with_velocity(Vec3::ZERO);

    /// Asks for a velocity and nothing else.
    pub const fn with_velocity(velocity: Vec3) -> Self {
        Self {
            velocity: Some(velocity),
            wish_velocity: None,
            jump: false,
            crouch: false,
            look_at: None,
            shoot: false,
            operate: false,
            rocket: None,
        }
    }

    /// Heads straight for `target`, and slows in time to stop there.
    pub(crate) fn arrive_at(target: Vec3, speed: f32, body: &Body, dt: f32) -> Self {
        const SWIM_BRAKING_SECONDS: f32 = 0.25;
        const GROUND_BRAKING_SECONDS: f32 = 0.08;

        let offset = target - body.origin;
        let velocity = if is_swimming_or_flying(body) {
            offset / dt.max(SWIM_BRAKING_SECONDS)
        } else {
            flat(offset) / dt.max(GROUND_BRAKING_SECONDS)
        };
        Self::with_velocity(velocity.clamp_length_max(speed))
    }

    /// Heads straight through `target` without slowing.
    pub(crate) fn run_through(target: Vec3, speed: f32, body: &Body) -> Self {
        /// Swimmers cannot climb steps, so they keep this far above their path.
        const SWIM_CLEARANCE: f32 = 3.0;
        const HEIGHT_GAIN_PER_SECOND: f32 = 12.0;

        let offset = target - body.origin;
        let horizontal = flat(offset).normalize_or_zero() * speed;
        if !is_swimming_or_flying(body) {
            return Self::with_velocity(horizontal);
        }
        let vertical_speed = (offset.z + SWIM_CLEARANCE) * HEIGHT_GAIN_PER_SECOND;
        Self::with_velocity(horizontal.with_z(vertical_speed).clamp_length_max(speed))
    }

    /// Steers a body in the air so that it is over `target` when it gets to that height: on the way
    /// up if `rising`, and otherwise on the way down.
    pub fn air_steer_to(
        target: Vec3,
        rising: bool,
        body: &Body,
        profile: &MovementProfile,
        dt: f32,
    ) -> Self {
        let offset = target - body.origin;
        let seconds_to_apex = body.velocity.z / body.gravity(profile);
        // A flight under other gravity takes as long as one with its speed and height divided by that.
        let scale = body.gravity_scale;
        let seconds = match profile.flight_time(body.velocity.z / scale, offset.z / scale) {
            Some(seconds_falling) if rising => 2.0 * seconds_to_apex - seconds_falling,
            Some(seconds_falling) => seconds_falling,
            None => seconds_to_apex,
        };
        Self::with_velocity(flat(offset) / seconds.max(dt))
    }

    /// Limits the speed. The keys are then pressed no harder than that speed needs, since a game may
    /// tell a walk from a run by them.
    #[must_use]
    pub fn slowed_to(self, max_speed: f32) -> Self {
        let velocity = self
            .velocity
            .map(|velocity| velocity.clamp_length_max(max_speed));
        let is_slowed = velocity != self.velocity;
        Self {
            velocity,
            wish_velocity: if is_slowed {
                velocity
            } else {
                self.wish_velocity
            },
            ..self
        }
    }

    /// Adds the look at the floor that a rocket jump along `heading` takes.
    pub(crate) fn with_rocket(
        self,
        rocket: RocketUse,
        heading: Vec3,
        body: &Body,
        profile: &MovementProfile,
    ) -> Self {
        /// The point is so far off that the body's own movement makes no difference.
        const LOOK_DISTANCE: f32 = 4096.0;

        let direction = rocket_view(heading, profile).forward();
        Self {
            rocket: Some(rocket),
            look_at: Some(body.eye(profile) + direction * LOOK_DISTANCE),
            ..self
        }
    }

    pub(crate) fn wants_more_speed(&self, body: &Body) -> bool {
        let wanted = flat(self.velocity.unwrap_or_default());
        wanted.dot(body.velocity) > flat(body.velocity).length_squared()
    }

    /// Pushes so far to the side that the game's speed limit does not apply to the push. That gains
    /// speed, and turns the body towards the velocity that is asked for.
    pub(crate) fn with_strafing(self, body: &Body, profile: &MovementProfile, dt: f32) -> Self {
        /// Further off course than this cosine, turning matters more than speed.
        const MIN_ALIGNMENT: f32 = 0.7;

        let dt = dt.min(profile.max_step_seconds);
        let wanted_heading = flat(self.velocity.unwrap_or_default()).normalize_or_zero();
        let (heading, speed) = flat(body.velocity).normalize_and_length();
        if speed == 0.0 || heading.dot(wanted_heading) < MIN_ALIGNMENT {
            return self;
        }
        let top_speed = profile.speed * body.haste;
        let medium = Medium::around(body, speed, profile);
        let speed_limit = match profile.air_speed_limit {
            Some(limit) if body.is_falling() => limit,
            Some(_) | None => top_speed,
        };
        let gain_per_tick = medium.acceleration * top_speed * dt;
        let speed_after_friction = (speed * (1.0 - medium.friction * dt)).max(1.0);
        let cosine = ((speed_limit - gain_per_tick) / speed_after_friction).clamp(0.0, 1.0);
        let sine = (1.0 - cosine * cosine).sqrt();
        let right = heading.cross(Vec3::Z);
        let towards_course = right * right.dot(wanted_heading).signum();
        Self {
            wish_velocity: Some((heading * cosine + towards_course * sine) * top_speed),
            ..self
        }
    }

    /// Returns the keys that come closest to this request within `dt`, for a body that will be
    /// looking along `view`.
    pub fn keys(&self, body: &Body, view: Angles, profile: &MovementProfile, dt: f32) -> Keys {
        let mut keys = self.movement_keys(body, view, profile, dt);
        if self.jump && !body.jump_held {
            keys.up = Keys::FULL;
        } else if self.crouch {
            // The lightest touch crouches, and a harder one would weaken the other keys.
            keys.up = keys.up.min(-1);
        }
        keys
    }

    fn movement_keys(&self, body: &Body, view: Angles, profile: &MovementProfile, dt: f32) -> Keys {
        /// Keeps the forward key finite when the view is nearly vertical.
        const MIN_PITCH_COSINE: f32 = 0.2;

        let Some(wanted) = self.velocity else {
            return Keys::default();
        };
        if let Some(normal) = body.ladder {
            return ladder_keys(wanted, normal, view, profile);
        }
        let wish = self.wish_velocity.unwrap_or_else(|| {
            solve_wish_velocity(wanted, body, profile, dt.min(profile.max_step_seconds))
        });
        let heading = view.heading();
        let right = heading.cross(Vec3::Z);
        let mut in_view_axes = Vec3::new(wish.dot(heading), wish.dot(right), 0.0);
        if is_swimming_or_flying(body) {
            // The forward key follows the pitch, so the up key makes up the difference.
            let forward = view.forward();
            in_view_axes.x /= flat(forward).length().max(MIN_PITCH_COSINE);
            in_view_axes.z = wish.z - in_view_axes.x * forward.z;
        }
        Keys::wishing(
            in_view_axes,
            in_view_axes.length() / (profile.speed * body.haste),
        )
    }
}

/// Returns the view for a rocket jump along `heading`. It faces backwards, so that in a game that
/// does not let players look straight down, the blast throws the body forwards.
pub(crate) fn rocket_view(heading: Vec3, profile: &MovementProfile) -> Angles {
    const STEEPEST_PITCH_DEGREES: f32 = 88.0;

    let limit = profile
        .look_limits
        .map_or(f32::INFINITY, |limits| limits.down_degrees);
    Angles {
        pitch: limit.min(STEEPEST_PITCH_DEGREES),
        yaw: Angles::towards(-heading).yaw,
    }
}

/// Returns whether the body moves freely in three dimensions.
pub(crate) fn is_swimming_or_flying(body: &Body) -> bool {
    (body.is_swimming() && body.ladder.is_none()) || body.flying
}

/// Solves the forward and right keys for the wanted speeds up and along a ladder, where the view
/// decides what each key does.
fn ladder_keys(wanted: Vec3, normal: Vec3, view: Angles, profile: &MovementProfile) -> Keys {
    /// Keeps the solution finite when both keys push the same way.
    const MIN_DETERMINANT: f32 = 0.05;

    let is_on_top = normal == Vec3::Z;
    let up = if is_on_top { Vec3::X } else { Vec3::Z };
    let along = if is_on_top {
        Vec3::Y
    } else {
        normal.cross(Vec3::Z)
    };
    let velocity_on_ladder = |push: Vec3| {
        let velocity = climbing_velocity(push, normal);
        Vec2::new(velocity.dot(up), velocity.dot(along))
    };
    let [forward, right] = climbing_axes(view).map(velocity_on_ladder);
    let wanted = velocity_on_ladder(wanted);
    let determinant = forward.perp_dot(right);
    let divisor = determinant.abs().max(MIN_DETERMINANT).copysign(determinant);
    let keys = Vec3::new(wanted.perp_dot(right), forward.perp_dot(wanted), 0.0) / divisor;
    Keys::wishing(keys, keys.length() / profile.ladder_speed)
}

/// How the ground, the water or the air responds to a body's keys.
struct Medium {
    friction: f32,
    acceleration: f32,
}

impl Medium {
    fn around(body: &Body, speed: f32, profile: &MovementProfile) -> Self {
        if body.flying {
            Self {
                friction: profile.flight_friction,
                acceleration: profile.flight_acceleration,
            }
        } else if body.is_swimming() {
            Self {
                friction: profile.water_friction * f32::from(body.depth),
                acceleration: profile.water_acceleration,
            }
        } else if body.ground.is_some() && !body.is_skidding(profile) {
            Self {
                friction: profile.ground_friction * (profile.stop_speed / speed).max(1.0),
                acceleration: profile.ground_acceleration,
            }
        } else {
            Self {
                friction: 0.0,
                acceleration: profile.air_acceleration,
            }
        }
    }
}

/// Returns the wish velocity that takes the body, after friction, to `wanted` in one step, or as
/// near as it can.
fn solve_wish_velocity(wanted: Vec3, body: &Body, profile: &MovementProfile, dt: f32) -> Vec3 {
    /// A smaller correction in the air, as a fraction of the air speed limit, is not attempted.
    const MIN_AIR_CORRECTION_FRACTION: f32 = 0.1;
    const MIN_SPEED_CHANGE: f32 = 0.05;

    let speed = flat(body.velocity).length().max(1.0);
    let top_speed = profile.speed * body.haste;
    let medium = Medium::around(body, speed, profile);
    let wanted = clamp_to_stance(wanted, top_speed, body, profile);
    let steerable_part = |velocity: Vec3| {
        if is_swimming_or_flying(body) {
            velocity
        } else {
            flat(velocity)
        }
    };
    let after_friction = steerable_part(body.velocity) * (1.0 - medium.friction * dt).max(0.0);
    let mut change = steerable_part(wanted) - after_friction;
    if let Some(limit) = profile.air_speed_limit
        && body.is_falling()
        && speed > limit
    {
        // No speed can be gained straight ahead, and asking for it would spoil the turn.
        let ahead = after_friction / speed;
        change -= ahead * change.dot(ahead).max(0.0);
        if change.length() < MIN_AIR_CORRECTION_FRACTION * limit {
            change = Vec3::ZERO;
        }
    }
    let (direction, speed_change) = change.normalize_and_length();
    if speed_change < MIN_SPEED_CHANGE {
        return Vec3::ZERO;
    }
    // The wish speed sets both the rate of acceleration and the speed at which that stops.
    let needed_for_rate = speed_change / (medium.acceleration * dt);
    let needed_for_cap = speed_change + after_friction.dot(direction);
    direction * needed_for_rate.max(needed_for_cap).min(top_speed)
}

/// Limits a velocity to what a swimming or crouching body can reach.
fn clamp_to_stance(velocity: Vec3, top_speed: f32, body: &Body, profile: &MovementProfile) -> Vec3 {
    if body.is_falling() {
        velocity
    } else if body.is_swimming() {
        velocity.clamp_length_max(top_speed * profile.swim_speed)
    } else if body.crouched && !body.flying {
        velocity.clamp_length_max(top_speed * profile.crouch_speed)
    } else {
        velocity
    }
}
