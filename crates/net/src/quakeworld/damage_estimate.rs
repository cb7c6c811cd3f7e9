//! Estimates the damage that the bot has dealt. The game has no hit sound, so the bot goes by the
//! blood and the explosions next to players in plain view.

use fragmind::native::Vec3;
use fragmind_game::{Playfield, WeaponId};

use super::weapon_timing::Shot;
use super::wire::player_state::PlayerState;
use crate::client::senses::VisibleEntities;

/// Blood is put down to the bot's last shot for this long, if it is this near another player.
const MAX_BLOOD_DELAY_SECONDS: f64 = 1.0;
const MAX_BLOOD_DISTANCE: f32 = 64.0;
/// An explosion is the bot's if one of its missiles was this near in the previous update.
const MAX_MISSILE_DISTANCE: f32 = 96.0;
/// An explosion whose missile has not been seen is put down to the bot's last shot for this long.
const MAX_UNSEEN_MISSILE_SECONDS: f64 = 0.15;
const SPLASH_LOSS_PER_UNIT: f32 = 0.5;

pub(super) struct DamageEstimator<'a> {
    pub shooter: &'a PlayerState,
    pub last_shot: Option<Shot>,
    /// The entities of the update before the one that has the effects.
    pub previous_update: &'a VisibleEntities,
    pub playfield: &'a Playfield,
    pub time: f64,
}

impl DamageEstimator<'_> {
    /// Returns the damage that blood stands for, if the bot has caused it.
    pub fn damage_from_blood(&self, origin: Vec3, hit_count: u8) -> Option<i32> {
        let victim_distance = self.distance_to_nearest_seen_player(origin)?;
        let is_from_another_player =
            victim_distance < origin.distance(self.shooter.origin).min(MAX_BLOOD_DISTANCE);
        if !is_from_another_player {
            return None;
        }
        let weapon =
            &self.playfield.game.weapons[self.weapon_fired_within(MAX_BLOOD_DELAY_SECONDS)?];
        let is_explosive = weapon.splash_radius() != 0.0;
        if is_explosive {
            None
        } else {
            Some(weapon.damage_in(self.playfield.mode) * i32::from(hit_count))
        }
    }

    /// Returns the splash damage of an explosion, if the bot has caused it.
    pub fn damage_from_explosion(&self, origin: Vec3) -> Option<i32> {
        let victim_distance = self.distance_to_nearest_seen_player(origin)?;
        let weapon = self
            .weapon_of_missile_near(origin)
            .or(self.weapon_fired_within(MAX_UNSEEN_MISSILE_SECONDS))?;
        let projectile = self.playfield.game.weapons[weapon].projectile.as_ref()?;
        let damage = projectile.splash - (SPLASH_LOSS_PER_UNIT * victim_distance) as i32;
        (victim_distance < projectile.radius).then_some(damage.max(0))
    }

    fn distance_to_nearest_seen_player(&self, point: Vec3) -> Option<f32> {
        let eye = self.playfield.game.movement.eye(self.shooter.origin, false);
        let others = self
            .previous_update
            .players
            .iter()
            .filter(|player| player.id != self.shooter.slot);
        let seen = others.filter(|player| {
            self.playfield
                .level
                .collision
                .line_of_sight(eye, player.origin)
        });
        seen.map(|player| player.origin.distance(point))
            .reduce(f32::min)
    }

    fn weapon_fired_within(&self, seconds: f64) -> Option<WeaponId> {
        let shot = self.last_shot?;
        (self.time - shot.time < seconds).then_some(shot.weapon)
    }

    /// Returns the weapon of a missile of the bot's that was near `point`.
    fn weapon_of_missile_near(&self, point: Vec3) -> Option<WeaponId> {
        let mut fired = self
            .previous_update
            .missiles
            .iter()
            .filter(|missile| missile.owner == Some(self.shooter.slot));
        fired
            .find(|missile| missile.origin.distance(point) < MAX_MISSILE_DISTANCE)
            .map(|missile| missile.weapon)
    }
}
