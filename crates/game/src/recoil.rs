//! The spread that sustained fire adds, and how it settles again.

use serde::{Deserialize, Serialize};

use crate::Weapon;

/// Recoil stops growing at this many shots' worth.
const MAX_SHOTS: f32 = 8.0;

/// The recoil that has built up in one player's hands.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Recoil {
    degrees_after_last_shot: f32,
    last_shot_at: f64,
}

impl Recoil {
    /// Returns the degrees that are added to the weapon's spread at `time`.
    pub fn degrees(&self, weapon: &Weapon, time: f64) -> f32 {
        let seconds = (time - self.last_shot_at) as f32;
        let left = self.degrees_after_last_shot - weapon.recoil_recovery * seconds;
        left.clamp(0.0, MAX_SHOTS * weapon.recoil)
    }

    pub fn add_shot(&mut self, weapon: &Weapon, time: f64) {
        self.degrees_after_last_shot = self.degrees(weapon, time) + weapon.recoil;
        self.last_shot_at = time;
    }

    pub fn last_shot_at(&self) -> f64 {
        self.last_shot_at
    }
}
