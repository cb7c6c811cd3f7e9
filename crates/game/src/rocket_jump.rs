//! What a rocket that is fired at one's own feet does, in a game that has such a weapon.

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Game, WeaponId};

/// A projectile is a rocket if it flies straight, is slower than this, and bursts wider than
/// `MIN_BLAST_RADIUS`.
const MAX_ROCKET_SPEED: f32 = 1500.0;
const MIN_BLAST_RADIUS: f32 = 64.0;
const STRAIGHT_DOWN_DEGREES: f32 = 90.0;
/// A rocket that cannot be fired straight down bursts ahead of the feet, and so throws the body
/// back by this much for each radian that is missing.
const BACKWARD_PUSH_PER_RADIAN: f32 = 1.5;
/// At best the body gets this share of a blast's full push.
const BLAST_EFFICIENCY: f32 = 0.95;

/// The blast of one weapon's rocket under a player who is jumping.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RocketBlast {
    pub launcher: WeaponId,
    /// The jumper takes this much damage, before armour.
    pub self_damage: f32,
    /// The game lets a player look down this steeply.
    pub max_pitch_degrees: f32,
    max_push: f32,
}

impl RocketBlast {
    /// How hard the blast pushes depends on the tick in which it comes, so a jump must work with
    /// both of these strengths.
    pub const WEAKEST: f32 = 0.78;
    pub const STRONGEST: f32 = 1.0;

    /// Returns the blast of a weapon, if it is a primary fire whose rockets throw players about.
    pub fn of_weapon(game: &Game, launcher: WeaponId) -> Option<Self> {
        let projectile = game.weapons[launcher].projectile.as_ref()?;
        let is_rocket = projectile.gravity == 0.0
            && projectile.radius > MIN_BLAST_RADIUS
            && projectile.speed < MAX_ROCKET_SPEED;
        if !is_rocket || game.primary_weapon(launcher) != launcher || game.player.knockback <= 0.0 {
            return None;
        }
        let splash = projectile.splash as f32;
        let look_limits = game.movement.look_limits;
        Some(Self {
            launcher,
            self_damage: splash * game.player.self_damage,
            max_pitch_degrees: look_limits
                .map_or(STRAIGHT_DOWN_DEGREES, |limits| limits.down_degrees),
            max_push: BLAST_EFFICIENCY * splash * game.player.knockback,
        })
    }

    /// Returns the blast of the game's first rocket launcher, which navigation plans with.
    pub fn of_game(game: &Game) -> Option<Self> {
        (0..game.weapons.len()).find_map(|weapon| Self::of_weapon(game, weapon))
    }

    /// Returns the velocity that is given to a player who faces `heading`, and looks down.
    pub fn push(&self, heading: Vec3, strength: f32) -> Vec3 {
        let missing_pitch = (STRAIGHT_DOWN_DEGREES - self.max_pitch_degrees).to_radians();
        let direction = (Vec3::Z - heading * BACKWARD_PUSH_PER_RADIAN * missing_pitch).normalize();
        direction * self.max_push * strength
    }
}
