//! Climbing: what would carry a player into a ladder carries them up it, and what would lead away leads down.

use fragmind_world::{Angles, Collision, Vec3, flat};

use crate::step::Step;

/// A body that is leaving a ladder faster than this does not catch hold of it.
const LETTING_GO: f32 = 100.0;

/// The velocity on a ladder that faces `normal`, for someone who pushes at `push`.
pub fn climbing_velocity(push: Vec3, normal: Vec3) -> Vec3 {
    if normal == Vec3::Z { flat(push) } else { push - (normal + Vec3::Z) * push.dot(normal) }
}

/// What the forward and right keys push along, on a ladder.
pub fn climbing_axes(view: Angles) -> [Vec3; 2] {
    [view.forward(), view.heading().cross(Vec3::Z)]
}

impl<C: Collision> Step<'_, C> {
    pub fn feel_ladder(&mut self) {
        let grip = self.world.ladder_at(&self.body.bounds(self.profile));
        let is_held = |normal: &Vec3| match (*normal == Vec3::Z, self.body.ground) {
            (true, ground) => ground.is_none() && self.body.velocity.z <= 0.0,
            (false, Some(_)) => true,
            (false, None) => self.body.velocity.dot(*normal) < LETTING_GO,
        };
        self.body.ladder = grip.filter(is_held).filter(|_| !self.body.flying);
    }

    pub fn climb(&mut self, normal: Vec3) {
        if self.keys.jumps() && !self.body.jump_held {
            (self.body.velocity, self.body.jump_held) = (normal * self.profile.jump_speed, true);
        } else {
            let (keys, [forward, right]) = (self.keys.wish(), climbing_axes(self.body.view));
            let push = (forward * keys.x + right * keys.y) * self.profile.ladder_speed;
            let steps_off = self.body.ground.is_some() && push.dot(normal) > 0.0;
            self.body.velocity = if steps_off { flat(push) } else { climbing_velocity(push, normal) };
        }
        if self.body.velocity.z > 0.0 {
            (self.floor, self.body.ground) = (None, None);
        }
        if self.body.ground.is_some() || normal == Vec3::Z {
            return self.step_slide(false);
        }
        // A wall that leans or has a lip is followed, but must not fling the climber off.
        let speed = self.body.velocity;
        self.slide(false);
        if speed.dot(normal) < LETTING_GO {
            self.body.velocity = self.body.velocity.reject_from_normalized(normal);
        }
    }
}
