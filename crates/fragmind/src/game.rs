//! How players move, and what they shoot with.

use fragmind_game::{Ammo, MAX_WEAPONS, MovementProfile, Projectile};
use fragmind_support::text;
use fragmind_world::Aabb;

use crate::error::within;
use crate::{Error, Result, Space, engine};

/// The rules that bots plan by. They need to be only about those of your game.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) space: Space,
    pub(crate) rules: engine::Game,
}

/// A player's size and abilities. Start from [`Game::movement`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// Of a capsule, or half the width of a box.
    pub radius: f32,
    /// Standing.
    pub height: f32,
    /// The same as `height` in a game without crouching.
    pub crouch_height: f32,
    /// Above the feet, standing.
    pub eye_height: f32,
    /// Running, in units a second.
    pub speed: f32,
    /// By how much a jump lifts the feet; 0 in a game without jumping.
    pub jump_height: f32,
    /// The highest step that is walked up.
    pub step_height: f32,
    /// The steepest floor that is walked on, in degrees.
    pub max_slope: f32,
    /// In units a second squared.
    pub gravity: f32,
}

/// A weapon's number in its [`Game`]. The first is 0.
pub type WeaponId = usize;

/// What a weapon does. Bots work out from this at what range to use it, how to lead with it, and what it is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// A map's `weapon_NAME` gives it, and `ammo_NAME` its rounds.
    pub name: String,
    /// For each pellet that hits. A player has 100 health unless [`Game::set_health`] says otherwise.
    pub damage: i32,
    /// In each shot.
    pub pellets: u32,
    /// Seconds from one shot to the next.
    pub interval: f32,
    /// The furthest that a pellet strays, in degrees.
    pub spread: f32,
    /// 0 for no limit.
    pub range: f32,
    /// In units a second; 0 for an instant hit.
    pub projectile_speed: f32,
    /// In units a second squared.
    pub projectile_gravity: f32,
    /// Of a projectile's burst, whose damage falls from `damage` to nothing.
    pub splash_radius: f32,
    /// The rounds that it comes with; 0 if it needs none.
    pub rounds: i32,
    /// Everyone spawns with it.
    pub held_at_spawn: bool,
}

impl Weapon {
    /// One that hits at once, needs no rounds, and is held by everyone.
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
}

impl Game {
    /// A game with no weapons yet, whose players are 1.8 m tall, run at 7 m/s and jump 1.1 m.
    pub fn new(space: Space) -> Self {
        Self { space, rules: engine::Game::plain() }
    }

    /// A built-in game, such as `"quake"`, or a game file by its path. Either is in Quake's units, whatever `space` is.
    pub fn load(name: &str, space: Space) -> Result<Self> {
        Ok(Self { space, rules: engine::Game::load(name).map_err(|error| Error::File(error.to_string()))? })
    }

    /// As it is now.
    pub fn movement(&self) -> Movement {
        let (profile, out) = (&self.rules.movement, |length: f32| self.space.length_out(length));
        Movement {
            radius: out(profile.standing.max.x),
            height: out(profile.standing.size().z),
            crouch_height: out(profile.crouching.size().z),
            eye_height: out(profile.eye_standing - profile.standing.min.z),
            speed: out(profile.speed),
            jump_height: out(profile.jump_height()),
            step_height: out(profile.step_height),
            max_slope: profile.min_ground_normal.acos().to_degrees(),
            gravity: out(profile.gravity),
        }
    }

    /// The error names a figure that no body of about a person's size has.
    pub fn set_movement(&mut self, movement: Movement) -> Result<()> {
        let (space, old) = (self.space, &self.rules.movement);
        let radius = space.length_in("radius", movement.radius, 0.21..=2.0)?;
        let height = space.length_in("height", movement.height, 0.8..=5.0)?;
        let crouching = space.length_in("crouch_height", movement.crouch_height, 0.65..=5.0)?.min(height);
        let eyes = space.length_in("eye_height", movement.eye_height, 0.65..=5.0)?.min(height - 1.0);
        let gravity = space.length_in("gravity", movement.gravity, 0.5..=200.0)?;
        let feet = old.standing.min.z;
        let hull = |height: f32| {
            Aabb::new(engine::Vec3::new(-radius, -radius, feet), engine::Vec3::new(radius, radius, feet + height))
        };
        self.rules.movement = MovementProfile {
            standing: hull(height),
            crouching: hull(crouching),
            eye_standing: feet + eyes,
            eye_crouching: feet + eyes * crouching / height,
            speed: space.length_in("speed", movement.speed, 0.5..=40.0)?,
            jump_speed: (2.0 * gravity * space.length_in("jump_height", movement.jump_height, 0.0..=10.0)?).sqrt(),
            step_height: space.length_in("step_height", movement.step_height, 0.0..=1.5)?,
            min_ground_normal: within("max_slope", movement.max_slope, 1.0..=80.0)?.to_radians().cos(),
            gravity,
            ..old.clone()
        };
        Ok(())
    }

    /// What a player spawns with, and is healed up to.
    pub fn set_health(&mut self, health: i32) -> Result<()> {
        let health = within("health", health, 1..=1_000_000)?;
        (self.rules.player.spawn_health, self.rules.player.full_health) = (health, health);
        Ok(())
    }

    /// A game can have 32.
    pub fn add_weapon(&mut self, weapon: &Weapon) -> Result<WeaponId> {
        let (space, rules) = (self.space, &mut self.rules);
        within("the number of weapons", rules.weapons.len().max(rules.ammo.len()) + 1, 1..=MAX_WEAPONS)?;
        let (name, damage) = (text::printable(&weapon.name), within("damage", weapon.damage, 1..=1_000_000)?);
        let mut own = fragmind_game::Weapon::plain(&name, damage, within("interval", weapon.interval, 0.001..=600.0)?);
        (own.pellets, own.spread) =
            (within("pellets", weapon.pellets, 1..=255)?, within("spread", weapon.spread, 0.0..=80.0)?);
        let range = space.length_in("range", weapon.range, 0.0..=1e4)?;
        own.range = if range > 0.0 { range } else { own.range };
        let speed = space.length_in("projectile_speed", weapon.projectile_speed, 0.0..=1e4)?;
        let gravity = space.length_in("projectile_gravity", weapon.projectile_gravity, 0.0..=200.0)?;
        let radius = space.length_in("splash_radius", weapon.splash_radius, 0.0..=100.0)?;
        let splash = if radius > 0.0 { damage } else { 0 };
        own.projectile = (speed > 0.0).then(|| Projectile {
            speed,
            gravity,
            fuse: (own.range / speed).min(10.0),
            splash,
            radius,
            ..Projectile::default()
        });
        let rounds = within("rounds", weapon.rounds, 0..=100_000)?;
        (own.start, own.ammo) = (weapon.held_at_spawn, (rounds > 0).then_some(rules.ammo.len()));
        let start = if own.start { rounds } else { 0 };
        rules.ammo.extend(own.ammo.map(|_| Ammo {
            name: name.clone(),
            limit: 4 * rounds,
            start,
            team_start: None,
            regrowth: None,
        }));
        let (id, ammo) = (rules.weapons.len(), own.ammo);
        rules.items.push(fragmind_game::Item::plain(
            format!("weapon_{name}"),
            fragmind_game::Gives::Weapon(id),
            rounds,
            15.0,
        ));
        rules.items.extend(ammo.map(|ammo| {
            fragmind_game::Item::plain(format!("ammo_{name}"), fragmind_game::Gives::Ammo(ammo), rounds, 15.0)
        }));
        rules.weapons.push(own);
        Ok(id)
    }

    /// The number by which [whole frames](crate::native) name the item of this class.
    pub fn item(&self, classname: &str) -> Option<usize> {
        self.rules.item_id(classname)
    }

    /// The one of this name.
    pub fn weapon(&self, name: &str) -> Option<WeaponId> {
        self.rules.weapon_id(name)
    }
}
