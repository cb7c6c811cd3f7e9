//! A host's description of a weapon, and what the engine makes of it.

use std::ops::RangeInclusive;

use fragmind_game::{Ammo, Item, ItemEffect, MAX_WEAPONS, Projectile};
use fragmind_support::text::printable;

use crate::error::within;
use crate::limits::MAX_POINTS;
use crate::{Result, Space, internal};

const INTERVAL_SECONDS: RangeInclusive<f32> = 0.001..=600.0;
const PELLETS: RangeInclusive<u32> = 1..=255;
const SPREAD_DEGREES: RangeInclusive<f32> = 0.0..=80.0;
const RANGE_METRES: RangeInclusive<f32> = 0.0..=1e4;
const SPEED_METRES_PER_SECOND: RangeInclusive<f32> = 0.0..=1e4;
const GRAVITY_METRES_PER_SECOND_SQUARED: RangeInclusive<f32> = 0.0..=200.0;
const SPLASH_RADIUS_METRES: RangeInclusive<f32> = 0.0..=100.0;
const ROUNDS: RangeInclusive<i32> = 0..=100_000;
const MAX_FLIGHT_SECONDS: f32 = 10.0;
/// A player can carry this many times the rounds that the weapon comes with.
const AMMO_LIMIT_FACTOR: i32 = 4;
const PICKUP_RESPAWN_SECONDS: f32 = 15.0;

/// A weapon's number in its [`Game`](crate::Game). The first is 0.
pub type WeaponId = usize;

/// What a weapon does. From this, bots work out at what range to use it, how to lead with it, and
/// what it is worth.
///
/// ```
/// # use fragmind::Weapon;
/// let mut launcher = Weapon::new("launcher", 100, 0.9);
/// launcher.projectile_speed = 25.0;
/// launcher.splash_radius = 3.0;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// In a map file, the entity `weapon_NAME` gives the weapon, and `ammo_NAME` its rounds.
    pub name: String,
    /// Each pellet that hits does this damage. A player has 100 health unless
    /// [`Game::set_health`](crate::Game::set_health) says otherwise.
    pub damage: i32,
    /// Each shot has this many pellets, from 1 to 255.
    pub pellets: u32,
    /// So many seconds pass from one shot to the next.
    pub interval: f32,
    /// A pellet strays by at most this many degrees, up to 80.
    pub spread: f32,
    /// Shots reach this far. With 0 there is no limit.
    pub range: f32,
    /// A projectile flies at this many units a second. With 0, shots hit at once.
    pub projectile_speed: f32,
    /// A projectile falls by this many units a second squared.
    pub projectile_gravity: f32,
    /// A projectile's burst has this radius, over which its damage falls from `damage` to nothing.
    pub splash_radius: f32,
    /// The weapon comes with this many rounds. With 0 it needs none.
    pub rounds: i32,
    /// Everyone spawns with the weapon.
    pub held_at_spawn: bool,
}

impl Weapon {
    /// Describes a weapon that hits at once, needs no rounds, and is held by everyone.
    pub fn new(name: &str, damage: i32, interval: f32) -> Self {
        Self {
            name: name.to_owned(),
            damage,
            pellets: 1,
            interval,
            spread: 0.0,
            range: 0.0,
            projectile_speed: 0.0,
            projectile_gravity: 0.0,
            splash_radius: 0.0,
            rounds: 0,
            held_at_spawn: true,
        }
    }

    /// Adds the weapon to a game, with its ammunition and the pickups for both.
    pub(crate) fn add_to(&self, rules: &mut internal::Game, space: Space) -> Result<WeaponId> {
        within(
            "the number of weapons",
            rules.weapons.len().max(rules.ammo.len()) + 1,
            1..=MAX_WEAPONS,
        )?;
        let mut weapon = self.to_engine(space)?;
        let rounds = within("rounds", self.rounds, ROUNDS)?;

        let id = rules.weapons.len();
        let name = weapon.name.clone();
        rules.items.push(Item::new(
            format!("weapon_{name}"),
            ItemEffect::Weapon(id),
            rounds,
            PICKUP_RESPAWN_SECONDS,
        ));
        if rounds > 0 {
            let ammo = rules.ammo.len();
            weapon.ammo = Some(ammo);
            rules.items.push(Item::new(
                format!("ammo_{name}"),
                ItemEffect::Ammo(ammo),
                rounds,
                PICKUP_RESPAWN_SECONDS,
            ));
            let start = if self.held_at_spawn { rounds } else { 0 };
            rules.ammo.push(Ammo {
                name,
                limit: AMMO_LIMIT_FACTOR * rounds,
                start,
                team_start: None,
                regeneration_seconds: None,
            });
        }
        rules.weapons.push(weapon);
        Ok(id)
    }

    fn to_engine(&self, space: Space) -> Result<fragmind_game::Weapon> {
        let damage = within("damage", self.damage, 1..=MAX_POINTS)?;
        let interval = within("interval", self.interval, INTERVAL_SECONDS)?;
        let mut weapon = fragmind_game::Weapon::new(&printable(&self.name), damage, interval);
        weapon.is_starting_weapon = self.held_at_spawn;
        weapon.pellets = within("pellets", self.pellets, PELLETS)?;
        weapon.spread = within("spread", self.spread, SPREAD_DEGREES)?;
        let range = space.checked_length("range", self.range, RANGE_METRES)?;
        if range > 0.0 {
            weapon.range = range;
        }

        let speed = space.checked_length(
            "projectile_speed",
            self.projectile_speed,
            SPEED_METRES_PER_SECOND,
        )?;
        let gravity = space.checked_length(
            "projectile_gravity",
            self.projectile_gravity,
            GRAVITY_METRES_PER_SECOND_SQUARED,
        )?;
        let radius =
            space.checked_length("splash_radius", self.splash_radius, SPLASH_RADIUS_METRES)?;
        if speed > 0.0 {
            let fuse = (weapon.range / speed).min(MAX_FLIGHT_SECONDS);
            let splash = if radius > 0.0 { damage } else { 0 };
            weapon.projectile = Some(Projectile {
                speed,
                gravity,
                fuse,
                splash,
                radius,
                ..Projectile::default()
            });
        }
        Ok(weapon)
    }
}
