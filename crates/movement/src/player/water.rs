//! Movement in liquids: measuring the depth, swimming, and jumping out onto a bank.

use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Collision, Contents, Vec3};

use super::body::{MAX_DEPTH, WAIST_DEPTH};
use super::slide::Gravity;
use super::step::Step;
use super::{Keys, Timers};

/// The feet are in a liquid if it reaches this far above the soles.
const FEET_PROBE_HEIGHT: f32 = 1.0;
const MAX_WATER_JUMP_SECONDS: f32 = 2.0;

/// Returns how deep a player at `origin` is in liquid, from 0 to 3, and which liquid it is.
pub fn liquid_depth(
    origin: Vec3,
    crouched: bool,
    profile: &MovementProfile,
    world: &impl Collision,
) -> (u8, Contents) {
    let feet_height = origin.z + profile.standing.min.z;
    let eye_height = profile.eye(origin, crouched).z;
    let liquid_at = |height: f32| world.contents(origin.with_z(height), Contents::LIQUID);

    let liquid = liquid_at(feet_height + FEET_PROBE_HEIGHT);
    let depth = if liquid.is_empty() {
        0
    } else if liquid_at(feet_height.midpoint(eye_height)).is_empty() {
        1
    } else if liquid_at(eye_height).is_empty() {
        WAIST_DEPTH
    } else {
        MAX_DEPTH
    };
    (depth, liquid)
}

impl<C: Collision> Step<'_, C> {
    pub fn detect_liquid(&mut self) {
        let (depth, liquid) = liquid_depth(
            self.body.origin,
            self.body.crouched,
            self.profile,
            self.world,
        );
        self.body.depth = depth;
        self.body.liquid = liquid;
    }

    pub fn swim(&mut self) {
        if self.can_jump_onto_bank() {
            self.launch_along_view(self.profile.water_jump);
            self.body
                .start_timer(Timers::WATER_JUMP, MAX_WATER_JUMP_SECONDS);
            self.continue_water_jump();
            return;
        }

        self.apply_friction();
        let is_idle = self.keys == Keys::default();
        let wish_velocity = if is_idle {
            Vec3::NEG_Z * self.profile.sink_speed
        } else {
            self.wish_in_three_dimensions()
        };
        let max_speed = self.running_speed() * self.profile.swim_speed;
        self.accelerate(wish_velocity, max_speed, self.profile.water_acceleration);
        if let Some(floor) = self.floor
            && self.body.velocity.dot(floor.normal) < 0.0
        {
            self.follow_plane(floor.normal);
        }
        // The games that climb steps in the air do not climb them under water.
        if self.profile.steps_in_air {
            self.slide(Gravity::Off);
        } else {
            self.step_slide(Gravity::Off);
        }
    }

    fn can_jump_onto_bank(&self) -> bool {
        let bank = self.profile.water_jump_bank;
        let point_ahead = |height: f32| {
            self.body.origin + self.body.view.heading() * bank.reach + Vec3::Z * height
        };
        self.body.depth == WAIST_DEPTH
            && self.body.timer == 0.0
            && self.world.overlaps(
                point_ahead(bank.solid_height),
                &Aabb::POINT,
                Contents::SOLID,
            )
            && self
                .world
                .contents(point_ahead(bank.clear_height), Contents::all())
                .is_empty()
    }

    /// Moves the body, which cannot be steered, until it starts to fall.
    pub fn continue_water_jump(&mut self) {
        self.step_slide(Gravity::On);
        self.body.velocity.z -=
            self.profile.water_jump_sag * self.body.gravity(self.profile) * self.dt;
        if self.body.velocity.z < 0.0 {
            self.body.stop_timer();
        }
    }
}
