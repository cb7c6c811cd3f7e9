//! Movement in the air: falling under gravity, and flying with a power-up.

use fragmind_game::Launch;
use fragmind_world::Collision;

use super::acceleration::level_right_of;
use super::slide::{Gravity, clip_velocity};
use super::step::Step;

impl<C: Collision> Step<'_, C> {
    pub fn fall(&mut self) {
        self.apply_friction();
        let heading = self.body.view.heading();
        let wish_velocity = self.wish_along(heading, level_right_of(heading));
        self.accelerate(wish_velocity, f32::INFINITY, self.profile.air_acceleration);
        // A floor that is too steep to stand on still deflects the fall.
        if let Some(floor) = self.floor {
            self.body.velocity = clip_velocity(self.body.velocity, floor.normal);
        }
        self.step_slide(Gravity::On);
    }

    pub fn fly(&mut self) {
        self.apply_friction();
        self.accelerate(
            self.wish_in_three_dimensions(),
            f32::INFINITY,
            self.profile.flight_acceleration,
        );
        self.step_slide(Gravity::Off);
    }

    pub fn launch_along_view(&mut self, launch: Launch) {
        self.body.velocity =
            (self.body.view.forward() * launch.forward_speed).with_z(launch.upward_speed);
    }
}
