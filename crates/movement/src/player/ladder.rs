//! Movement on ladders. Pushing into a ladder climbs it, and pushing away from it descends.

use fragmind_game::MovementProfile;
use fragmind_world::{Angles, Collision, Vec3, flat};

use super::Body;
use super::slide::Gravity;
use super::step::Step;

/// A body that is leaving a ladder at this speed or more does not hold on to it.
const LET_GO_SPEED: f32 = 100.0;

/// Returns the velocity of a climber who pushes with `push` on a ladder that faces `normal`. The
/// top of a ladder faces up, and is walked on.
pub fn climbing_velocity(push: Vec3, normal: Vec3) -> Vec3 {
    if normal == Vec3::Z {
        flat(push)
    } else {
        push - (normal + Vec3::Z) * push.dot(normal)
    }
}

/// Returns the directions in which the forward key and the right key push on a ladder.
pub fn climbing_axes(view: Angles) -> [Vec3; 2] {
    [view.forward(), view.heading().cross(Vec3::Z)]
}

/// Returns the normal of the ladder that a body touches and holds on to.
pub fn held_ladder(body: &Body, profile: &MovementProfile, world: &impl Collision) -> Option<Vec3> {
    let normal = world.ladder_at(&body.bounds(profile))?;
    let is_on_ground = body.ground.is_some();
    let holds_on = if normal == Vec3::Z {
        !is_on_ground && body.velocity.z <= 0.0
    } else {
        is_on_ground || body.velocity.dot(normal) < LET_GO_SPEED
    };
    (holds_on && !body.flying).then_some(normal)
}

impl<C: Collision> Step<'_, C> {
    pub fn detect_ladder(&mut self) {
        self.body.ladder = held_ladder(self.body, self.profile, self.world);
    }

    pub fn climb(&mut self, normal: Vec3) {
        if self.wants_to_jump() {
            self.body.velocity = normal * self.profile.jump_speed;
            self.body.jump_held = true;
        } else {
            self.body.velocity = self.velocity_on_ladder(normal);
        }
        if self.body.velocity.z > 0.0 {
            self.leave_ground();
        }
        if self.body.ground.is_some() || normal == Vec3::Z {
            self.step_slide(Gravity::Off);
            return;
        }
        // A wall that leans or has a lip is followed, but must not fling the climber off.
        let is_holding_on = self.body.velocity.dot(normal) < LET_GO_SPEED;
        self.slide(Gravity::Off);
        if is_holding_on {
            self.body.velocity = self.body.velocity.reject_from_normalized(normal);
        }
    }

    fn velocity_on_ladder(&self, normal: Vec3) -> Vec3 {
        let input = self.keys.wish();
        let [forward, right] = climbing_axes(self.body.view);
        let push = (forward * input.x + right * input.y) * self.profile.ladder_speed;
        let is_stepping_off = self.body.ground.is_some() && push.dot(normal) > 0.0;
        if is_stepping_off {
            flat(push)
        } else {
            climbing_velocity(push, normal)
        }
    }
}
