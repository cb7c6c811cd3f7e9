//! What each weapon is good for, worked out from the game's data alone, so that any game's weapons can be judged.

use fragmind_game::{Abilities, Game, Inventory, Mode, Weapon, WeaponId};

use crate::Status;

/// Weapons are compared by what they do in this many seconds, which gives the first shot its due.
const HORIZON: f32 = 2.0;
/// How far a dodging target gets from where it is expected, as a share of its speed times the time that it has.
const EVASION: f32 = 0.3;
/// Another weapon must be this much better to be worth the time that changing takes.
const SWITCH_MARGIN: f32 = 1.3;
/// Where the fights are by which weapons are rated.
const RANGES: [f32; 5] = [150.0, 280.0, 420.0, 650.0, 1000.0];

/// One bot's opinion of a game's weapons, which depends on how well it aims.
#[derive(Debug)]
pub(crate) struct Armoury {
    abilities: Abilities,
    mode: Mode,
    /// By weapon: the damage expected over all ranges.
    ratings: Vec<f32>,
}

impl Armoury {
    pub fn new(game: &Game, mode: Mode, abilities: Abilities) -> Self {
        let mut armoury = Self { abilities, mode, ratings: Vec::new() };
        let rating =
            |weapon: &Weapon| RANGES.iter().map(|&range| armoury.damage(game, weapon, range, i32::MAX)).sum::<f32>();
        armoury.ratings = game.weapons.iter().map(|weapon| rating(weapon) / RANGES.len() as f32).collect();
        armoury
    }

    pub fn rating(&self, weapon: WeaponId) -> f32 {
        self.ratings[weapon]
    }

    /// Of the best weapon that has enough ammunition for a fight.
    pub fn firepower(&self, game: &Game, inventory: &Inventory) -> f32 {
        let is_stocked =
            |&weapon: &WeaponId| inventory.shots(game, weapon) as f32 * game.weapons[weapon].refire >= HORIZON;
        inventory.usable(game).filter(is_stocked).map(|weapon| self.rating(weapon)).fold(0.0, f32::max)
    }

    /// The weapon to hold against an enemy at `distance`.
    pub fn choose(&self, game: &Game, me: &Status, distance: f32) -> WeaponId {
        let (inventory, held) = (&me.inventory, me.weapon);
        let is_safe = |&weapon: &WeaponId| game.weapons[weapon].discharge.is_none() || !me.body.is_swimming();
        let score = |&weapon: &WeaponId| {
            let damage = self.damage(game, &game.weapons[weapon], distance, inventory.shots(game, weapon))
                + 1e-3 * self.rating(weapon);
            if weapon == held { damage * SWITCH_MARGIN } else { damage }
        };
        inventory.usable(game).filter(is_safe).max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(held)
    }

    /// The furthest from an enemy at which `weapon` still does most of what it can.
    pub fn preferred_range(&self, game: &Game, weapon: WeaponId) -> f32 {
        let weapon = &game.weapons[weapon];
        let damage = |range: f32| self.damage(game, weapon, range, i32::MAX);
        let best = RANGES.into_iter().map(damage).fold(0.0, f32::max);
        RANGES.into_iter().rfind(|&range| damage(range) > 0.85 * best).unwrap_or(0.0)
    }

    /// The damage expected within the horizon, against a dodging enemy, less the damage to oneself.
    fn damage(&self, game: &Game, weapon: &Weapon, distance: f32, shots: i32) -> f32 {
        let size = game.movement.standing.size() / 2.0;
        if distance > weapon.range + size.x {
            return 0.0;
        }
        let flight = weapon.projectile.as_ref().map_or(0.0, |projectile| distance / projectile.speed);
        let scatter = distance * (2.0 * self.abilities.aim_error).hypot(0.5 * weapon.spread).to_radians();
        let sideways = scatter.hypot(EVASION * game.movement.speed * (self.abilities.tracking_lag + flight));
        let within = |radius: f32, deviation: f32| radius / radius.hypot(1.25 * deviation);
        let direct = within(1.15 * size.x, sideways) * within(size.z, scatter);
        let mut damage = direct * weapon.damage_in(self.mode) as f32 * weapon.pellets as f32;
        if let Some(projectile) = &weapon.projectile {
            let near = (within(0.6 * projectile.radius + size.x, sideways)
                * within(size.z + 0.3 * projectile.radius, scatter)
                - direct)
                .max(0.0);
            let backlash = (1.0 - (distance - 2.0 * size.x) / (projectile.radius + size.x)).max(0.0);
            damage += projectile.splash as f32 * (0.5 * near - 2.0 * backlash * game.player.self_damage);
            // What falls is hard to land, and what waits is no use in a fight.
            let farthest = projectile.speed * projectile.speed / projectile.gravity.max(1.0);
            damage *= if projectile.gravity > 0.0 { 0.6 * (1.0 - distance / farthest).max(0.0) } else { 1.0 };
            damage *= if projectile.mine.is_some() { 0.1 } else { 1.0 };
        }
        damage.max(0.0) * (1.0 + HORIZON / weapon.refire).min(shots as f32)
    }
}
