//! A host's description of a weapon, and what the engine makes of it.

use std::ops::RangeInclusive;

use fragmind_game::{
    Ammo, Item, ItemEffect, MAX_WEAPONS, Projectile, Smoke, USUAL_RECOIL_RECOVERY,
};
use fragmind_support::text::printable;

use crate::error::within;
use crate::limits::{MAX_POINTS, SOUND_RANGE_METRES};
use crate::{Error, Result, Space, internal};

const INTERVAL_SECONDS: RangeInclusive<f32> = 0.001..=600.0;
const PELLETS: RangeInclusive<u32> = 1..=255;
const SPREAD_DEGREES: RangeInclusive<f32> = 0.0..=80.0;
const RANGE_METRES: RangeInclusive<f32> = 0.0..=1e4;
const SPEED_METRES_PER_SECOND: RangeInclusive<f32> = 0.0..=1e4;
const GRAVITY_METRES_PER_SECOND_SQUARED: RangeInclusive<f32> = 0.0..=200.0;
const SPLASH_RADIUS_METRES: RangeInclusive<f32> = 0.0..=100.0;
const ROUNDS: RangeInclusive<i32> = 0..=100_000;
const DURATION_SECONDS: RangeInclusive<f32> = 0.0..=600.0;
const SHARE: RangeInclusive<f32> = 0.0..=1.0;
const RECOIL_DEGREES: RangeInclusive<f32> = 0.0..=10.0;
const RECOVERY_DEGREES_PER_SECOND: RangeInclusive<f32> = 0.01..=1e6;
const HEADSHOT_FACTORS: RangeInclusive<f32> = 1.0..=100.0;
const USUAL_BOUNCE: f32 = 0.35;
const USUAL_FUSE_SECONDS: f32 = 2.0;
const THROW_INTERVAL_SECONDS: f32 = 0.6;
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
    /// This many seconds pass from one shot to the next.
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
    /// The magazine holds this many of the `rounds`, up to 255. With 0 there is no reloading. Tell its
    /// state in [`PlayerState::magazine`](crate::PlayerState::magazine).
    pub magazine: u32,
    /// A reload takes this many seconds.
    pub reload_time: f32,
    /// This replaces `spread` down the sights.
    pub aimed_spread: Option<f32>,
    /// The spread grows to this with the speed, up to a run.
    pub moving_spread: Option<f32>,
    /// Crouching leaves this share of the spread, from 0 to 1.
    pub crouched_spread_factor: f32,
    /// Each shot throws the next off by this many degrees more, up to 10.
    pub recoil: f32,
    /// Recoil settles by this many degrees a second.
    pub recoil_recovery: f32,
    /// A hit on the head does this many times the damage.
    pub headshot_factor: f32,
    /// A shot is heard from this far, in place of the game's [usual range](crate::SoundRanges::shot).
    pub sound_range: Option<f32>,
    /// The projectile is thrown by hand, and goes off after this many seconds. With 0 it is fired, and
    /// goes off where it hits.
    pub fuse: f32,
    /// A thrown projectile keeps this share of its speed at each bounce.
    pub bounce: f32,
    /// A thrown projectile leaves smoke of this radius. Report that as a [`Concealment`](crate::Concealment).
    pub smoke_radius: f32,
    /// The smoke lasts this many seconds.
    pub smoke_time: f32,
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
            magazine: 0,
            reload_time: 0.0,
            aimed_spread: None,
            moving_spread: None,
            crouched_spread_factor: 1.0,
            recoil: 0.0,
            recoil_recovery: USUAL_RECOIL_RECOVERY,
            headshot_factor: 1.0,
            sound_range: None,
            fuse: 0.0,
            bounce: USUAL_BOUNCE,
            smoke_radius: 0.0,
            smoke_time: 0.0,
        }
    }

    /// Describes a grenade of which everyone has one. It is thrown at `speed`, falls by `gravity`, and
    /// goes off after 2 seconds. Give it a `damage` and a `splash_radius`, or a `smoke_radius` and a
    /// `smoke_time`.
    pub fn grenade(name: &str, speed: f32, gravity: f32) -> Self {
        Self {
            projectile_speed: speed,
            projectile_gravity: gravity,
            rounds: 1,
            fuse: USUAL_FUSE_SECONDS,
            ..Self::new(name, 0, THROW_INTERVAL_SECONDS)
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
        let least_damage = if self.smoke_radius > 0.0 { 0 } else { 1 };
        let damage = within("damage", self.damage, least_damage..=MAX_POINTS)?;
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
        self.add_handling(&mut weapon, space)?;
        self.add_fuse(&mut weapon, space)?;
        Ok(weapon)
    }

    fn add_handling(&self, weapon: &mut fragmind_game::Weapon, space: Space) -> Result<()> {
        let spread = |name: &str, degrees: Option<f32>| {
            degrees
                .map(|degrees| within(name, degrees, SPREAD_DEGREES))
                .transpose()
        };
        let magazine = within("magazine", self.magazine, 0..=u8::MAX.into())?;
        weapon.clip_size = (magazine > 0).then_some(magazine as u8);
        weapon.reload_seconds = within("reload_time", self.reload_time, DURATION_SECONDS)?;
        weapon.aimed_spread = spread("aimed_spread", self.aimed_spread)?;
        weapon.moving_spread = spread("moving_spread", self.moving_spread)?;
        weapon.crouched_spread =
            within("crouched_spread_factor", self.crouched_spread_factor, SHARE)?;
        weapon.recoil = within("recoil", self.recoil, RECOIL_DEGREES)?;
        weapon.recoil_recovery = within(
            "recoil_recovery",
            self.recoil_recovery,
            RECOVERY_DEGREES_PER_SECOND,
        )?;
        weapon.headshot = within("headshot_factor", self.headshot_factor, HEADSHOT_FACTORS)?;
        if let Some(range) = self.sound_range {
            weapon.sound_range =
                Some(space.checked_length("sound_range", range, SOUND_RANGE_METRES)?);
        }
        Ok(())
    }

    /// Makes the weapon's projectile a hand grenade, if it has a fuse.
    fn add_fuse(&self, weapon: &mut fragmind_game::Weapon, space: Space) -> Result<()> {
        let fuse = within("fuse", self.fuse, DURATION_SECONDS)?;
        let smoke = Smoke {
            radius: space.checked_length(
                "smoke_radius",
                self.smoke_radius,
                SPLASH_RADIUS_METRES,
            )?,
            seconds: within("smoke_time", self.smoke_time, DURATION_SECONDS)?,
        };
        let has_smoke = smoke.radius > 0.0;
        if fuse == 0.0 && !has_smoke {
            return Ok(());
        }
        let has_effect = (has_smoke && smoke.seconds > 0.0) || weapon.splash_radius() > 0.0;
        let Some(projectile) = weapon
            .projectile
            .as_mut()
            .filter(|_| fuse > 0.0 && has_effect)
        else {
            return Err(Error::Invalid(format!(
                "the grenade {} needs a fuse, a projectile_speed, and a splash_radius or both a smoke_radius and a smoke_time",
                weapon.name
            )));
        };
        projectile.is_thrown = true;
        projectile.fuse = fuse;
        projectile.bounce = Some(within("bounce", self.bounce, SHARE)?);
        projectile.smoke = has_smoke.then_some(smoke);
        // All of its damage is in the burst.
        weapon.damage = 0;
        Ok(())
    }
}
