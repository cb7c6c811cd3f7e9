//! A host's description of its game: how players move, and what they shoot with.

use std::ops::RangeInclusive;

use fragmind_game::{Healing, MovementProfile};
use fragmind_world::{Aabb, BodyShape};

use crate::error::within;
use crate::limits::{MAX_POINTS, SOUND_RANGE_METRES};
use crate::{Error, Result, Space, Weapon, WeaponId, internal};

const RADIUS_METRES: RangeInclusive<f32> = 0.21..=2.0;
const HEIGHT_METRES: RangeInclusive<f32> = 0.8..=5.0;
const CROUCH_OR_EYE_HEIGHT_METRES: RangeInclusive<f32> = 0.65..=5.0;
const SPEED_METRES_PER_SECOND: RangeInclusive<f32> = 0.5..=40.0;
const JUMP_HEIGHT_METRES: RangeInclusive<f32> = 0.0..=10.0;
const STEP_HEIGHT_METRES: RangeInclusive<f32> = 0.0..=1.5;
const SLOPE_DEGREES: RangeInclusive<f32> = 1.0..=80.0;
const GRAVITY_METRES_PER_SECOND_SQUARED: RangeInclusive<f32> = 0.5..=200.0;
const SPRINT_FACTORS: RangeInclusive<f32> = 1.0..=4.0;
const SLOWING_FACTORS: RangeInclusive<f32> = 0.001..=1.0;
const ANY_FACTOR: RangeInclusive<f32> = 0.0..=1e6;
/// Steering divides by the air control, so it is never quite 0.
const MIN_AIR_CONTROL: f32 = 0.001;
const HEALING_DELAY_SECONDS: RangeInclusive<f32> = 0.0..=600.0;
const HEALING_POINTS_PER_SECOND: RangeInclusive<f32> = 0.0..=1e6;
/// The eyes are at least this far below the top of the body, in fragmind's internal units, so that
/// they are never inside a ceiling.
const MIN_HEADROOM: f32 = 1.0;

/// The rules that bots plan by. They need only be close to those of your game.
///
/// ```
/// # use fragmind::{Game, Space, Weapon};
/// let mut game = Game::new(Space::METRES_Y_UP);
/// let mut movement = game.movement();
/// movement.speed = 5.5;
/// game.set_movement(movement)?;
/// game.add_weapon(&Weapon::new("rifle", 25, 0.5))?;
/// # Ok::<(), fragmind::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) space: Space,
    pub(crate) rules: internal::Game,
}

/// The shape of a player's body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// The body is an upright capsule, as in most character controllers.
    Capsule,
    /// The body is a box that never turns, as in Quake.
    Box,
}

/// A player's size and abilities, in the game's own units. Start from [`Game::movement`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movement {
    /// A game from [`Game::new`] starts with a capsule. On a compiled map of Quake or Half-Life
    /// the body is always the box that the map was compiled for.
    pub shape: Shape,
    /// This is the radius of a capsule, or half the width of a box, from 0.21 to 2 m.
    pub radius: f32,
    /// A player is this tall when standing, from 0.8 to 5 m.
    pub height: f32,
    /// A player is this tall when crouching. In a game without crouching, give `height` again.
    pub crouch_height: f32,
    /// A standing player's eyes are this far above their feet.
    pub eye_height: f32,
    /// A player runs this many units a second.
    pub speed: f32,
    /// A jump lifts the feet by this much. In a game without jumping, give 0.
    pub jump_height: f32,
    /// A player walks up steps of this height.
    pub step_height: f32,
    /// A player walks up slopes of this many degrees, from 1 to 80.
    pub max_slope: f32,
    /// Gravity is in units a second squared.
    pub gravity: f32,
    /// A sprint is this many times `speed`, up to 4. In a game without sprinting, give 1.
    pub sprint_factor: f32,
    /// A crouching player moves at this share of `speed`.
    pub crouch_factor: f32,
    /// A player who looks down the sights moves at this share of `speed`.
    pub aiming_factor: f32,
    /// Footsteps make no sound up to this share of `speed`. With 0, nobody can walk quietly.
    pub quiet_factor: f32,
    /// In the air, a player can change their velocity by this many times `speed` in a second. With 0,
    /// a jump cannot be steered.
    pub air_control: f32,
}

/// The distances from which a person hears each kind of sound, in the game's own units. Start from
/// [`Game::sound_ranges`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundRanges {
    /// This is for footsteps, jumps and landings.
    pub movement: f32,
    /// This is for the weapons that have no [`sound_range`](Weapon::sound_range) of their own.
    pub shot: f32,
    /// This is for the start of a reload.
    pub reload: f32,
    /// This is for an item that is taken.
    pub pickup: f32,
    /// This is for a player who is hurt.
    pub pain: f32,
}

impl Game {
    /// Creates a game with no weapons yet, whose players are 1.8 m tall, run at 7 m/s and jump 1.1
    /// m.
    pub fn new(space: Space) -> Self {
        Self {
            space,
            rules: internal::Game::plain(),
        }
    }

    /// Loads a built-in game, such as `"quake"`, or a game file by its path. The figures of either
    /// are in Quake's units, whatever `space` is.
    ///
    /// # Errors
    /// [`Error::File`] if there is no such game, or its file has a mistake.
    pub fn load(name: &str, space: Space) -> Result<Self> {
        let rules = internal::Game::load(name).map_err(Error::file)?;
        Ok(Self { space, rules })
    }

    /// Does the same as [`Self::load`] for a game file's contents, as an asset system has them.
    /// Errors call it `name`.
    ///
    /// # Errors
    /// [`Error::File`] if the file has a mistake.
    pub fn from_bytes(name: &str, bytes: &[u8], space: Space) -> Result<Self> {
        let rules = internal::Game::from_bytes(name, bytes).map_err(Error::file)?;
        Ok(Self { space, rules })
    }

    /// Returns the game's units and axes.
    pub fn space(&self) -> Space {
        self.space
    }

    /// Returns the players' present size and abilities.
    pub fn movement(&self) -> Movement {
        let profile = &self.rules.movement;
        let to_host = |length: f32| self.space.length_to_host(length);
        Movement {
            shape: match profile.shape {
                BodyShape::Capsule => Shape::Capsule,
                BodyShape::Box => Shape::Box,
            },
            radius: to_host(profile.standing.max.x),
            height: to_host(profile.standing.size().z),
            crouch_height: to_host(profile.crouching.size().z),
            eye_height: to_host(profile.eye_standing - profile.standing.min.z),
            speed: to_host(profile.speed),
            jump_height: to_host(profile.jump_height()),
            step_height: to_host(profile.step_height),
            max_slope: libm::acosf(profile.min_ground_normal).to_degrees(),
            gravity: to_host(profile.gravity),
            sprint_factor: self.rules.player.sprint_factor,
            crouch_factor: profile.crouch_speed,
            aiming_factor: self.rules.player.aiming_speed_factor,
            quiet_factor: self.rules.player.quiet_speed / profile.speed,
            air_control: profile.air_acceleration,
        }
    }

    /// Changes the players' size and abilities.
    ///
    /// # Errors
    /// [`Error::Invalid`] names a value that no body of about a person's size has.
    pub fn set_movement(&mut self, movement: Movement) -> Result<()> {
        let space = self.space;
        let radius = space.checked_length("radius", movement.radius, RADIUS_METRES)?;
        let height = space.checked_length("height", movement.height, HEIGHT_METRES)?;
        let crouch_height = space.checked_length(
            "crouch_height",
            movement.crouch_height,
            CROUCH_OR_EYE_HEIGHT_METRES,
        )?;
        let eye_height = space.checked_length(
            "eye_height",
            movement.eye_height,
            CROUCH_OR_EYE_HEIGHT_METRES,
        )?;
        let gravity = space.checked_length(
            "gravity",
            movement.gravity,
            GRAVITY_METRES_PER_SECOND_SQUARED,
        )?;
        let speed = space.checked_length("speed", movement.speed, SPEED_METRES_PER_SECOND)?;
        let jump_height =
            space.checked_length("jump_height", movement.jump_height, JUMP_HEIGHT_METRES)?;
        let step_height =
            space.checked_length("step_height", movement.step_height, STEP_HEIGHT_METRES)?;
        let max_slope = within("max_slope", movement.max_slope, SLOPE_DEGREES)?;
        let sprint_factor = within("sprint_factor", movement.sprint_factor, SPRINT_FACTORS)?;
        let crouch_factor = within("crouch_factor", movement.crouch_factor, SLOWING_FACTORS)?;
        let aiming_factor = within("aiming_factor", movement.aiming_factor, SLOWING_FACTORS)?;
        let quiet_factor = within("quiet_factor", movement.quiet_factor, ANY_FACTOR)?;
        let air_control = within("air_control", movement.air_control, ANY_FACTOR)?;

        self.rules.player.sprint_factor = sprint_factor;
        self.rules.player.aiming_speed_factor = aiming_factor;
        self.rules.player.quiet_speed = quiet_factor * speed;
        let crouch_height = crouch_height.min(height);
        let eye_height = eye_height.min(height - MIN_HEADROOM);
        let feet = self.rules.movement.standing.min.z;
        let hull = |height: f32| {
            Aabb::new(
                internal::Vec3::new(-radius, -radius, feet),
                internal::Vec3::new(radius, radius, feet + height),
            )
        };
        self.rules.movement = MovementProfile {
            shape: match movement.shape {
                Shape::Capsule => BodyShape::Capsule,
                Shape::Box => BodyShape::Box,
            },
            standing: hull(height),
            crouching: hull(crouch_height),
            eye_standing: feet + eye_height,
            eye_crouching: feet + eye_height * crouch_height / height,
            speed,
            jump_speed: (2.0 * gravity * jump_height).sqrt(),
            step_height,
            min_ground_normal: libm::cosf(max_slope.to_radians()),
            gravity,
            crouch_speed: crouch_factor,
            air_acceleration: air_control.max(MIN_AIR_CONTROL),
            ..self.rules.movement.clone()
        };
        Ok(())
    }

    /// Sets the health that a player spawns with, and is healed up to. It is 100 otherwise.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless `health` is from 1 to a million.
    pub fn set_health(&mut self, health: i32) -> Result<()> {
        let health = within("health", health, 1..=MAX_POINTS)?;
        self.rules.player.spawn_health = health;
        self.rules.player.full_health = health;
        Ok(())
    }

    /// Says that health comes back by itself, from `delay` seconds after the last damage. Hurt bots then
    /// wait in cover for that. With 0 `points_per_second` it does not, which is the default.
    ///
    /// # Errors
    /// [`Error::Invalid`] if either is negative, or the delay is over 600 seconds.
    pub fn set_healing(&mut self, delay: f32, points_per_second: f32) -> Result<()> {
        let healing = Healing {
            delay_seconds: within("the delay", delay, HEALING_DELAY_SECONDS)?,
            points_per_second: within(
                "points_per_second",
                points_per_second,
                HEALING_POINTS_PER_SECOND,
            )?,
        };
        self.rules.player.healing = (points_per_second > 0.0).then_some(healing);
        Ok(())
    }

    /// Returns how far sounds carry. Unless set, that is 32 m, and a reload is silent.
    pub fn sound_ranges(&self) -> SoundRanges {
        let sounds = self.rules.sounds;
        let to_host = |range: f32| self.space.length_to_host(range);
        SoundRanges {
            movement: to_host(sounds.movement),
            shot: to_host(sounds.shot),
            reload: to_host(sounds.reload),
            pickup: to_host(sounds.pickup),
            pain: to_host(sounds.pain),
        }
    }

    /// Sets how far sounds carry. An expert hears that far, and an easy bot about a third as far.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a range is negative or over 10 km.
    pub fn set_sound_ranges(&mut self, ranges: SoundRanges) -> Result<()> {
        let checked =
            |name: &str, range: f32| self.space.checked_length(name, range, SOUND_RANGE_METRES);
        self.rules.sounds = fragmind_game::SoundRanges {
            movement: checked("the range of movement", ranges.movement)?,
            shot: checked("the range of a shot", ranges.shot)?,
            reload: checked("the range of a reload", ranges.reload)?,
            pickup: checked("the range of a pickup", ranges.pickup)?,
            pain: checked("the range of pain", ranges.pain)?,
        };
        Ok(())
    }

    /// Tells whether the tactician will fight from cover, in place of dodging. It does if players spawn
    /// with a gun that misses on the run, or with one that has a magazine and kills within 0.6 seconds.
    pub fn favours_cover(&self) -> bool {
        self.rules.favours_cover()
    }

    /// Says whether fights are won from cover, for a game whose starting weapons do not show it, such as
    /// one in which guns are bought.
    pub fn set_favours_cover(&mut self, favours_cover: bool) {
        self.rules.is_won_from_cover = Some(favours_cover);
    }

    /// Adds a weapon, and returns its number.
    ///
    /// # Errors
    /// [`Error::Invalid`] if one of its figures is out of range, or the game has 32 weapons
    /// already.
    pub fn add_weapon(&mut self, weapon: &Weapon) -> Result<WeaponId> {
        weapon.add_to(&mut self.rules, self.space)
    }

    /// Returns the number by which [whole frames](crate::native) name the item of this class.
    pub fn item(&self, classname: &str) -> Option<usize> {
        self.rules.item_id(classname)
    }

    /// Returns the number of the weapon with this name.
    pub fn weapon(&self, name: &str) -> Option<WeaponId> {
        self.rules.weapon_id(name)
    }
}

/// fragmind's own hosts set figures from a server, which the public interface has no need of.
#[doc(hidden)]
impl From<internal::Game> for Game {
    fn from(rules: internal::Game) -> Self {
        Self {
            space: Space::QUAKE,
            rules,
        }
    }
}
