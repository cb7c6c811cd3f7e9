//! Movement on the ground: walking, wading and jumping.

use fragmind_world::{Collision, Vec3, flat};

use super::acceleration::level_right_of;
use super::body::MAX_DEPTH;
use super::slide::{Gravity, clip_velocity};
use super::step::Step;

/// A long jump needs a run-up faster than this.
const MIN_LONG_JUMP_SPEED: f32 = 50.0;

impl<C: Collision> Step<'_, C> {
    pub fn walk_or_jump(&mut self, was_crouched: bool) {
        if self.wants_to_jump() {
            self.jump(was_crouched);
            self.fall();
        } else {
            self.walk();
        }
    }

    fn jump(&mut self, was_crouched: bool) {
        self.leave_ground();
        self.body.jump_held = true;
        self.outcome.jumped = true;

        let has_just_crouched = self.body.crouched && !was_crouched;
        let is_long_jump = self.body.can_long_jump
            && has_just_crouched
            && self.body.velocity.length() > MIN_LONG_JUMP_SPEED;
        match self.profile.long_jump {
            Some(launch) if is_long_jump => self.launch_along_view(launch),
            _ => self.body.velocity.z = self.profile.jump_speed,
        }
    }

    fn walk(&mut self) {
        if self.keys.jumps() {
            // A jump key that is still held must not take a share of the wished speed.
            self.keys.up = 0;
        }
        self.apply_friction();

        if self.profile.ground_snap.is_some()
            && let Some(floor) = &mut self.floor
        {
            floor.normal = Vec3::Z;
        }
        let normal = self.floor.map_or(Vec3::Z, |floor| floor.normal);
        let along_floor = |axis: Vec3| {
            if normal == Vec3::Z {
                axis
            } else {
                clip_velocity(axis, normal).normalize_or_zero()
            }
        };
        let heading = self.body.view.heading();
        let wish_velocity =
            self.wish_along(along_floor(heading), along_floor(level_right_of(heading)));
        let max_speed = self.max_walking_speed();
        if self.has_grip() {
            self.accelerate(wish_velocity, max_speed, self.profile.ground_acceleration);
        } else {
            self.accelerate(wish_velocity, max_speed, self.profile.air_acceleration);
            self.body.velocity.z -= self.body.gravity(self.profile) * self.dt;
        }

        self.follow_plane(normal);
        if flat(self.body.velocity) != Vec3::ZERO {
            self.step_slide(Gravity::Off);
        }
    }

    /// Returns the limit that crouching and wading put on the wished speed.
    fn max_walking_speed(&self) -> f32 {
        let depth = self.drag_depth();
        let wading_share =
            1.0 - (1.0 - self.profile.swim_speed) * f32::from(depth) / f32::from(MAX_DEPTH);
        if self.body.crouched {
            self.running_speed() * wading_share.min(self.profile.crouch_speed)
        } else if depth > 0 {
            self.running_speed() * wading_share
        } else {
            f32::INFINITY
        }
    }
}
