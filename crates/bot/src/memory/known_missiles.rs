//! The missiles that a bot has seen coming.

use fragmind_game::Game;
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::Memory;
use crate::Missile;

/// A missile, as it was last seen.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct KnownMissile {
    pub missile: Missile,
    pub first_seen_at: f64,
    pub last_seen_at: f64,
}

impl KnownMissile {
    /// Tells whether it is slower than a player, and will go off by itself.
    pub fn is_lying_grenade(&self, game: &Game) -> bool {
        let weapon = &game.weapons[self.missile.weapon];
        let is_grenade = weapon.splash_radius() > 0.0
            && weapon.mine().is_none()
            && !weapon.has_shootable_projectile();
        is_grenade && self.missile.velocity.length() < game.movement.speed
    }

    /// Returns where the missile is at `time`, if it flies on in a straight line.
    pub fn position_at(&self, time: f64) -> Vec3 {
        self.missile.origin + self.missile.velocity * (time - self.last_seen_at) as f32
    }
}

impl Memory {
    /// Notes that `missile` is in sight at `time`.
    pub fn note_missile(&mut self, missile: Missile, time: f64) {
        if let Some(known) = self
            .missiles
            .iter_mut()
            .find(|known| known.missile.id == missile.id)
        {
            known.missile = missile;
            known.last_seen_at = time;
        } else {
            self.missiles.push(KnownMissile {
                missile,
                first_seen_at: time,
                last_seen_at: time,
            });
        }
    }
}
