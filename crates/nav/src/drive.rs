//! From the velocity that a bot wants to the keys that give it, whichever way the bot is looking.

use fragmind_game::MovementProfile;
use fragmind_movement::{Body, Keys, climbing_axes, climbing_velocity};
use fragmind_world::{Angles, Vec2, Vec3, flat};

/// How a body should move during the next tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drive {
    /// `None` lets it coast.
    pub velocity: Option<Vec3>,
    /// What the keys are to wish for, in place of whatever leads to `velocity`.
    pub wish: Option<Vec3>,
    pub jump: bool,
    pub crouch: bool,
    /// A point that has to be looked at for the move to work.
    pub face: Option<Vec3>,
    /// Fire once `face` is in the sights.
    pub shoot: bool,
    /// Press use.
    pub operate: bool,
}

impl Drive {
    pub const STAND: Self = Self::at(Vec3::ZERO);

    pub const fn at(velocity: Vec3) -> Self {
        Self {
            velocity: Some(velocity),
            wish: None,
            jump: false,
            crouch: false,
            face: None,
            shoot: false,
            operate: false,
        }
    }

    /// Straight at `aim`, slowing in time to stop there.
    pub(crate) fn stopping_at(aim: Vec3, speed: f32, body: &Body, dt: f32) -> Self {
        let (offset, braking) =
            if is_buoyant(body) { (aim - body.origin, 0.25) } else { (flat(aim - body.origin), 0.08) };
        Self::at((offset / dt.max(braking)).clamp_length_max(speed))
    }

    /// Straight through `aim`.
    pub(crate) fn through(aim: Vec3, speed: f32, body: &Body) -> Self {
        let offset = aim - body.origin;
        let level = flat(offset).normalize_or_zero() * speed;
        // Swimmers cannot climb steps, so they keep a little above their way.
        Self::at(if is_buoyant(body) { level.with_z((offset.z + 3.0) * 12.0).clamp_length_max(speed) } else { level })
    }

    /// In the air: the level speed that puts the body over `aim` as it gets to that height, going down or `rising`.
    pub fn flying_to(aim: Vec3, rising: bool, body: &Body, profile: &MovementProfile, dt: f32) -> Self {
        let (offset, to_apex) = (aim - body.origin, body.velocity.z / profile.gravity);
        let seconds = match profile.flight_time(body.velocity.z, offset.z) {
            Some(falling) if rising => 2.0 * to_apex - falling,
            Some(falling) => falling,
            None => to_apex,
        };
        Self::at(flat(offset) / seconds.max(dt))
    }

    /// The keys that come closest to this within `dt`, for a body that will be looking along `view`.
    pub fn keys(&self, body: &Body, view: Angles, profile: &MovementProfile, dt: f32) -> Keys {
        let mut keys = self.velocity.map_or(Keys::default(), |wanted| {
            if let Some(normal) = body.ladder {
                return climbing_keys(wanted, normal, view, profile);
            }
            let wish = self.wish.unwrap_or_else(|| wish_for(wanted, body, profile, dt.min(profile.longest_step)));
            let heading = view.heading();
            let mut along = Vec3::new(wish.dot(heading), wish.dot(heading.cross(Vec3::Z)), 0.0);
            if is_buoyant(body) {
                let forward = view.forward();
                along.x /= flat(forward).length().max(0.2);
                along.z = wish.z - along.x * forward.z;
            }
            Keys::wishing(along, along.length() / (profile.speed * body.haste))
        });
        if self.jump && !body.jump_held {
            keys.up = Keys::FULL;
        } else if self.crouch {
            // The lightest touch crouches, and a harder one would weaken the other keys.
            keys.up = keys.up.min(-1);
        }
        keys
    }
}

/// On a ladder the view decides what each key does, so the two are solved for the speeds up and along it.
fn climbing_keys(wanted: Vec3, normal: Vec3, view: Angles, profile: &MovementProfile) -> Keys {
    let (up, along) = if normal == Vec3::Z { (Vec3::X, Vec3::Y) } else { (Vec3::Z, normal.cross(Vec3::Z)) };
    let effect = |push: Vec3| {
        let velocity = climbing_velocity(push, normal);
        Vec2::new(velocity.dot(up), velocity.dot(along))
    };
    let ([forward, right], wanted) = (climbing_axes(view).map(effect), effect(wanted));
    let determinant = forward.perp_dot(right);
    let keys = Vec3::new(wanted.perp_dot(right), forward.perp_dot(wanted), 0.0)
        / determinant.abs().max(0.05).copysign(determinant);
    Keys::wishing(keys, keys.length() / profile.ladder_speed)
}

/// Whether the body moves freely in three dimensions.
pub(crate) fn is_buoyant(body: &Body) -> bool {
    (body.is_swimming() && body.ladder.is_none()) || body.flying
}

/// The wish that takes the velocity, after friction, to `wanted` in one step, or as near as it can.
fn wish_for(wanted: Vec3, body: &Body, profile: &MovementProfile, dt: f32) -> Vec3 {
    let speed = flat(body.velocity).length().max(1.0);
    let (friction, rate) = if body.flying {
        (profile.flight_friction, profile.flight_acceleration)
    } else if body.is_swimming() {
        (profile.water_friction * f32::from(body.depth), profile.water_acceleration)
    } else if body.ground.is_some() && !body.is_skidding(profile) {
        (profile.ground_friction * (profile.stop_speed / speed).max(1.0), profile.ground_acceleration)
    } else {
        (0.0, profile.air_acceleration)
    };
    let steerable = |velocity: Vec3| if is_buoyant(body) { velocity } else { flat(velocity) };
    let top_speed = profile.speed * body.haste;
    let wanted = match (body.is_falling(), body.is_swimming()) {
        (true, _) => wanted,
        (_, true) => wanted.clamp_length_max(top_speed * profile.swim_speed),
        _ if body.crouched && !body.flying => wanted.clamp_length_max(top_speed * profile.crouch_speed),
        _ => wanted,
    };
    let coasting = steerable(body.velocity) * (1.0 - friction * dt).max(0.0);
    let mut change = steerable(wanted) - coasting;
    if let Some(limit) = profile.air_speed_limit.filter(|&limit| body.is_falling() && speed > limit) {
        // No speed can be gained straight ahead, and asking for it would spoil the turn.
        let ahead = coasting / speed;
        change -= ahead * change.dot(ahead).max(0.0);
        change = if change.length() < 0.1 * limit { Vec3::ZERO } else { change };
    }
    let (direction, change) = change.normalize_and_length();
    if change < 0.05 {
        return Vec3::ZERO;
    }
    direction * (change / (rate * dt)).max(change + coasting.dot(direction)).min(top_speed)
}
