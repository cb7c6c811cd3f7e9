//! The clouds that smoke grenades leave.

use fragmind::native::{Concealment, Vec3};
use fragmind_game::Smoke;

/// A cloud's middle is this share of its radius above the grenade.
const RISE_SHARE: f32 = 0.3;

#[derive(Debug, Default)]
pub(crate) struct SmokeClouds {
    pub clouds: Vec<Concealment>,
    /// This has an entry for each cloud.
    clear_at: Vec<f64>,
}

impl SmokeClouds {
    pub(super) fn add(&mut self, smoke: Smoke, origin: Vec3, time: f64) {
        let centre = origin + Vec3::Z * RISE_SHARE * smoke.radius;
        self.clouds
            .push(Concealment::new(centre, smoke.radius, 0.0));
        self.clear_at.push(time + f64::from(smoke.seconds));
    }

    pub(super) fn remove_cleared(&mut self, time: f64) {
        while let Some(index) = self.clear_at.iter().position(|&clear_at| clear_at <= time) {
            self.clouds.remove(index);
            self.clear_at.remove(index);
        }
    }
}
