//! Friction, and acceleration towards the velocity that the keys wish for.

use fragmind_game::MovementProfile;
use fragmind_world::{Collision, Surface, Vec3, flat};

use super::step::Step;

/// Below this speed, friction stops all level motion.
const MIN_MOVING_SPEED: f32 = 1.0;
/// Edge friction applies when there is no ground this far ahead, down to this far below the feet.
const EDGE_PROBE_AHEAD: f32 = 16.0;
const EDGE_PROBE_DEPTH: f32 = 34.0;

/// Returns how far from the body the probe for edge friction goes, in any direction.
pub(crate) fn edge_probe_reach(profile: &MovementProfile) -> f32 {
    match profile.edge_friction {
        Some(_) => EDGE_PROBE_DEPTH - profile.standing.min.z,
        None => 0.0,
    }
}

impl<C: Collision> Step<'_, C> {
    pub fn running_speed(&self) -> f32 {
        self.profile.speed * self.body.haste
    }

    pub fn has_grip(&self) -> bool {
        let is_slick = self
            .floor
            .is_some_and(|floor| floor.surface.contains(Surface::SLICK));
        !is_slick && !self.body.is_skidding(self.profile)
    }

    /// Returns the depth of the liquid if it slows the body, and otherwise 0.
    pub fn drag_depth(&self) -> u8 {
        if self.profile.wading_slows || self.body.is_swimming() {
            self.body.depth
        } else {
            0
        }
    }

    pub fn apply_friction(&mut self) {
        let profile = self.profile;
        let is_on_ground = self.body.ground.is_some();
        let speed = if is_on_ground {
            flat(self.body.velocity).length()
        } else {
            self.body.velocity.length()
        };
        if speed < MIN_MOVING_SPEED {
            self.body.velocity *= Vec3::Z;
            return;
        }
        let mut deceleration = speed * profile.water_friction * f32::from(self.drag_depth());
        if is_on_ground && !self.body.is_swimming() && self.has_grip() {
            deceleration += speed.max(profile.stop_speed)
                * profile.ground_friction
                * self.edge_friction_factor();
        }
        if self.body.flying {
            deceleration += speed * profile.flight_friction;
        }
        let new_speed = (speed - deceleration * self.dt).max(0.0);
        self.body.velocity *= new_speed / speed;
    }

    fn edge_friction_factor(&self) -> f32 {
        match self.profile.edge_friction {
            Some(factor) if self.is_heading_for_drop() => factor,
            _ => 1.0,
        }
    }

    fn is_heading_for_drop(&self) -> bool {
        let ahead =
            self.body.origin + flat(self.body.velocity).normalize_or_zero() * EDGE_PROBE_AHEAD;
        let below = ahead + Vec3::Z * (self.profile.standing.min.z - EDGE_PROBE_DEPTH);
        self.sweep(ahead, below).hit.is_none()
    }

    /// Speeds the body up towards `wish_velocity`, whose length counts as at most `max_speed`.
    pub fn accelerate(&mut self, wish_velocity: Vec3, max_speed: f32, acceleration: f32) {
        let direction = wish_velocity.normalize_or_zero();
        let wish_speed = wish_velocity.length().min(max_speed);
        let target_speed = match self.profile.air_speed_limit {
            Some(limit) if self.body.is_falling() => wish_speed.min(limit),
            _ => wish_speed,
        };
        let missing_speed = target_speed - self.body.velocity.dot(direction);
        let gain = missing_speed
            .min(acceleration * wish_speed * self.dt)
            .max(0.0);
        self.body.velocity += direction * gain;
    }

    /// Returns the velocity that the forward and right keys wish for along the given axes.
    pub fn wish_along(&self, forward: Vec3, right: Vec3) -> Vec3 {
        let speeds = self.keys.wish() * self.running_speed();
        forward * speeds.x + right * speeds.y
    }

    /// Returns the velocity that a swimmer or flier wishes for, which follows the pitch of the
    /// view.
    pub fn wish_in_three_dimensions(&self) -> Vec3 {
        let forward = self.body.view.forward();
        self.wish_along(forward, level_right_of(forward))
            + Vec3::Z * self.keys.wish().z * self.running_speed()
    }
}

/// Returns the level direction to the right of `forward`.
#[inline]
pub(super) fn level_right_of(forward: Vec3) -> Vec3 {
    flat(forward).normalize_or_zero().cross(Vec3::Z)
}
