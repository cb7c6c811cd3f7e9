//! The damage that a bot can expect to do with a weapon. It is worked out from the game's data
//! alone, so that any game's weapons can be judged.

use fragmind_game::{Abilities, Game, Mode, Projectile, Weapon};
use fragmind_world::hypot;
use serde::{Deserialize, Serialize};

use crate::settings::weapon_preferences::FirePreference;

/// Weapons are compared by what they do in this time, which gives the first shot its due.
pub(super) const FIGHT_SECONDS: f32 = 2.0;
/// A count of shots that never runs out.
pub(super) const UNLIMITED_SHOTS: i32 = i32::MAX;

/// A shot's scatter is made up of these multiples of the bot's aim error and the weapon's spread.
const SCATTER_PER_AIM_ERROR: f32 = 2.0;
const SCATTER_PER_SPREAD: f32 = 0.5;
/// This factor fits the formula for the chance of a hit to a normal distribution.
const DEVIATION_FACTOR: f32 = 1.25;
/// A box looks this much wider than it is, on average over the sides that it is seen from.
const APPARENT_WIDTH_FACTOR: f32 = 1.15;

/// A near miss still splashes the target from these fractions of the splash radius, and does the
/// last fraction of the splash damage.
const NEAR_MISS_SIDEWAYS_RADII: f32 = 0.6;
const NEAR_MISS_VERTICAL_RADII: f32 = 0.3;
const NEAR_MISS_DAMAGE_FRACTION: f32 = 0.5;
/// Damage to oneself counts this many times as much as damage to the enemy.
const SELF_DAMAGE_WEIGHT: f32 = 2.0;
/// A shot that costs more than it gains keeps this share of its damage, so that it beats having no weapon.
const RECKLESS_SHOT_SHARE: f32 = 0.01;
/// A projectile that falls is hard to land, and a mine is of little use in a fight.
const LOBBED_DAMAGE_FACTOR: f32 = 0.6;
const MINE_DAMAGE_FACTOR: f32 = 0.1;

/// What one bot's damage depends on, apart from the weapon and the distance.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct DamageModel {
    pub abilities: Abilities,
    pub game_mode: Mode,
    /// How well a target is expected to dodge, as a fraction of the running speed.
    pub target_evasion: f32,
}

/// The standard deviations of the distance by which a shot misses the middle of its target.
#[derive(Clone, Copy)]
struct Scatter {
    sideways: f32,
    vertical: f32,
}

impl Scatter {
    /// Returns the chance that a shot lands in a rectangle around the target's middle.
    fn chance_within(self, half_width: f32, half_height: f32) -> f32 {
        let chance =
            |limit: f32, deviation: f32| limit / hypot(limit, DEVIATION_FACTOR * deviation);
        chance(half_width, self.sideways) * chance(half_height, self.vertical)
    }
}

impl DamageModel {
    /// Returns the damage that up to `shots` shots are expected to do to a dodging enemy in
    /// [`FIGHT_SECONDS`], less the damage to the bot itself.
    pub fn expected_damage(&self, game: &Game, weapon: &Weapon, distance: f32, shots: i32) -> f32 {
        let half_size = game.movement.standing.size() / 2.0;
        if distance > weapon.range + half_size.x {
            return 0.0;
        }
        let scatter = self.scatter(game, weapon, distance);
        let hit_chance = scatter.chance_within(APPARENT_WIDTH_FACTOR * half_size.x, half_size.z);
        let charge_seconds = weapon.charge.map_or(0.0, |charge| {
            charge
                .seconds
                .min(FirePreference::UNRESTRICTED.charge_seconds)
        });
        let pellet_damage = weapon
            .charged_shot(self.game_mode, charge_seconds, UNLIMITED_SHOTS)
            .damage;

        let mut damage_per_shot = hit_chance
            * pellet_damage as f32
            * weapon.pellets as f32
            * weapon.damage_share_at(distance);
        if let Some(projectile) = &weapon.projectile {
            let net_damage = damage_per_shot
                + net_splash_damage(game, projectile, distance, scatter, hit_chance);
            damage_per_shot = net_damage.max(RECKLESS_SHOT_SHARE * damage_per_shot);
            if projectile.gravity > 0.0 {
                let max_range = projectile.speed * projectile.speed / projectile.gravity.max(1.0);
                damage_per_shot *= LOBBED_DAMAGE_FACTOR * (1.0 - distance / max_range).max(0.0);
            }
            if projectile.mine.is_some() {
                damage_per_shot *= MINE_DAMAGE_FACTOR;
            }
        }
        let shots_in_fight =
            1.0 + (FIGHT_SECONDS - charge_seconds) / (weapon.refire_seconds + charge_seconds);
        damage_per_shot.max(0.0) * shots_in_fight.min(shots as f32)
    }

    fn scatter(&self, game: &Game, weapon: &Weapon, distance: f32) -> Scatter {
        let scatter_degrees = hypot(
            SCATTER_PER_AIM_ERROR * self.abilities.aim_error,
            SCATTER_PER_SPREAD * weapon.spread,
        );
        let aim_scatter = distance * scatter_degrees.to_radians();
        let flight_seconds = weapon.projectile.as_ref().map_or(0.0, |projectile| {
            // A homing shot follows the target for the rest of the way.
            let homing_range = projectile.homing.map_or(0.0, |homing| homing.sight_range);
            (distance - homing_range).max(0.0) / projectile.speed
        });
        let dodge_distance = self.target_evasion
            * game.movement.speed
            * (self.abilities.tracking_lag + flight_seconds);
        Scatter {
            sideways: hypot(aim_scatter, dodge_distance),
            vertical: aim_scatter,
        }
    }
}

/// Returns the splash damage that one shot is expected to do by near misses, less its cost to the
/// bot itself.
fn net_splash_damage(
    game: &Game,
    projectile: &Projectile,
    distance: f32,
    scatter: Scatter,
    hit_chance: f32,
) -> f32 {
    let half_size = game.movement.standing.size() / 2.0;
    let splash_chance = scatter.chance_within(
        NEAR_MISS_SIDEWAYS_RADII * projectile.radius + half_size.x,
        half_size.z + NEAR_MISS_VERTICAL_RADII * projectile.radius,
    );
    let near_miss_chance = (splash_chance - hit_chance).max(0.0);

    let gap_between_bodies = distance - 2.0 * half_size.x;
    let self_splash_fraction =
        (1.0 - gap_between_bodies / (projectile.radius + half_size.x)).max(0.0);
    let gain = NEAR_MISS_DAMAGE_FRACTION * near_miss_chance;
    let cost = SELF_DAMAGE_WEIGHT * self_splash_fraction * game.player.self_damage;
    projectile.splash as f32 * (gain - cost)
}
