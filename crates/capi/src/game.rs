//! Describing a game.

use std::ffi::c_char;

use fragmind::{Axes, Game, Movement, Shape, Space, Weapon};

use crate::FmStatus;
use crate::boundary::{Result, choose, guard, list, out, text};
use crate::objects::{FmGame, create, with};
use crate::tagged::{self, Output, Tagged, impl_tagged};

/// These are the axes of glTF, Bevy and Godot.
pub const FM_Y_UP_RIGHT_HANDED: u32 = 0;
/// These are the axes of Unity.
pub const FM_Y_UP_LEFT_HANDED: u32 = 1;
/// These are the axes of Quake, Source and Blender.
pub const FM_Z_UP_RIGHT_HANDED: u32 = 2;
/// These are the axes of Unreal.
pub const FM_Z_UP_LEFT_HANDED: u32 = 3;

/// The body is an upright box that does not turn, as in Quake, Half-Life and Source.
pub const FM_SHAPE_BOX: u32 = 0;
/// The body is an upright capsule, as in most character controllers.
pub const FM_SHAPE_CAPSULE: u32 = 1;

/// A player's size and abilities. Start from `fm_game_movement`. Fields beyond `size` keep the
/// game's present values.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmMovement {
    pub size: u32,
    pub radius: f32,
    pub height: f32,
    pub crouch_height: f32,
    pub eye_height: f32,
    pub speed: f32,
    pub jump_height: f32,
    pub step_height: f32,
    /// Players can walk up a slope of this many degrees.
    pub max_slope: f32,
    pub gravity: f32,
    pub shape: u32,
}

impl_tagged!(
    FmMovement: radius, height, crouch_height, eye_height, speed, jump_height, step_height, max_slope, gravity,
    shape
);

impl From<Movement> for FmMovement {
    fn from(movement: Movement) -> Self {
        Self {
            size: Self::SIZE,
            radius: movement.radius,
            height: movement.height,
            crouch_height: movement.crouch_height,
            eye_height: movement.eye_height,
            speed: movement.speed,
            jump_height: movement.jump_height,
            step_height: movement.step_height,
            max_slope: movement.max_slope,
            gravity: movement.gravity,
            shape: if movement.shape == Shape::Capsule {
                FM_SHAPE_CAPSULE
            } else {
                FM_SHAPE_BOX
            },
        }
    }
}

impl FmMovement {
    fn apply_to(&self, movement: &mut Movement) -> Result {
        movement.shape = choose("shape", self.shape, &[Shape::Box, Shape::Capsule])?;
        movement.radius = self.radius;
        movement.height = self.height;
        movement.crouch_height = self.crouch_height;
        movement.eye_height = self.eye_height;
        movement.speed = self.speed;
        movement.jump_height = self.jump_height;
        movement.step_height = self.step_height;
        movement.max_slope = self.max_slope;
        movement.gravity = self.gravity;
        Ok(())
    }
}

/// A weapon needs a name, a damage and an interval. Left at 0, the other fields make one that hits
/// at once and needs no rounds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmWeapon {
    pub size: u32,
    pub name: *const c_char,
    /// Each pellet does this much damage.
    pub damage: i32,
    pub pellets: u32,
    /// This many seconds pass from one shot to the next.
    pub interval: f32,
    /// A pellet strays by up to this many degrees.
    pub spread: f32,
    pub range: f32,
    pub projectile_speed: f32,
    pub projectile_gravity: f32,
    pub splash_radius: f32,
    /// The weapon comes with this many rounds.
    pub rounds: i32,
    /// The weapon has to be picked up. Otherwise everyone spawns with it.
    pub is_picked_up: bool,
}

impl_tagged!(
    FmWeapon: name, damage, pellets, interval, spread, range, projectile_speed, projectile_gravity, splash_radius,
    rounds, is_picked_up
);

unsafe fn read_weapon(weapon: *const FmWeapon) -> Result<Weapon> {
    let given = unsafe { tagged::read(weapon) }?;
    let name = unsafe { text("the weapon's name", given.name) }?;
    let mut weapon = Weapon::new(&name, given.damage, given.interval);
    weapon.pellets = given.pellets.max(1);
    weapon.spread = given.spread;
    weapon.range = given.range;
    weapon.projectile_speed = given.projectile_speed;
    weapon.projectile_gravity = given.projectile_gravity;
    weapon.splash_radius = given.splash_radius;
    weapon.rounds = given.rounds;
    weapon.held_at_spawn = !given.is_picked_up;
    Ok(weapon)
}

fn space(units_per_metre: f32, axes: u32) -> Result<Space> {
    let choices = [
        Axes::YUpRightHanded,
        Axes::YUpLeftHanded,
        Axes::ZUpRightHanded,
        Axes::ZUpLeftHanded,
    ];
    Ok(Space::new(
        units_per_metre,
        choose("axes", axes, &choices)?,
    )?)
}

/// Creates a game. With `rules` NULL it has no weapons yet, and its players are capsules 1.8 m
/// tall, who run at 7 m/s and jump 1.1 m.
/// Otherwise `rules` is a built-in game, such as "quake", or the path of a
/// game file. Quake's maps have 39.37 units to the metre.
///
/// Fails with FM_ERROR_FILE if the game cannot be loaded, and FM_ERROR_INVALID if the units or the
/// axes are out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_new(
    units_per_metre: f32,
    axes: u32,
    rules: *const c_char,
    game: *mut FmGame,
) -> FmStatus {
    let make = || {
        let space = space(units_per_metre, axes)?;
        if rules.is_null() {
            return Ok(Game::new(space));
        }
        let rules = unsafe { text("rules", rules) }?;
        Ok(Game::load(&rules, space)?)
    };
    unsafe { create(game, make) }
}

/// Does the same as `fm_game_new` for a game file's contents. Errors call it `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_from_bytes(
    units_per_metre: f32,
    axes: u32,
    name: *const c_char,
    bytes: *const u8,
    count: usize,
    game: *mut FmGame,
) -> FmStatus {
    let make = || {
        let name = unsafe { text("name", name) }?;
        let bytes = unsafe { list("bytes", bytes, count) }?;
        Ok(Game::from_bytes(
            &name,
            bytes,
            space(units_per_metre, axes)?,
        )?)
    };
    unsafe { create(game, make) }
}

/// Gives the size and abilities of the game's players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_movement(game: FmGame, movement: *mut FmMovement) -> FmStatus {
    guard(|| {
        let present = with(game, |game: &mut Game| Ok(game.movement()))?;
        let output = unsafe { Output::new(movement) }?;
        output.write(present.into());
        Ok(())
    })
}

/// Sets the size and abilities of the game's players.
///
/// Fails with FM_ERROR_INVALID if a value is out of range. The message names it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_set_movement(
    game: FmGame,
    movement: *const FmMovement,
) -> FmStatus {
    let set = |game: &mut Game| {
        let mut settings = game.movement();
        let given = unsafe { tagged::read_over(movement, settings.into()) }?;
        given.apply_to(&mut settings)?;
        game.set_movement(settings)?;
        Ok(())
    };
    guard(|| with(game, set))
}

/// Sets the health that a player spawns with, which is 100 otherwise.
#[unsafe(no_mangle)]
pub extern "C" fn fm_game_set_health(game: FmGame, health: i32) -> FmStatus {
    guard(|| with(game, |game: &mut Game| Ok(game.set_health(health)?)))
}

/// Adds a weapon, and gives its number. Weapons are numbered from 0.
///
/// Fails with FM_ERROR_INVALID if a value is out of range, or the game has 32 weapons.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_add_weapon(
    game: FmGame,
    weapon: *const FmWeapon,
    number: *mut u32,
) -> FmStatus {
    guard(|| {
        let weapon = unsafe { read_weapon(weapon) }?;
        let number = unsafe { out(number) }?;
        let added = with(game, |game: &mut Game| Ok(game.add_weapon(&weapon)?))?;
        number.write(added as u32);
        Ok(())
    })
}

/// Gives the number of the weapon that has this name.
///
/// Fails with FM_ERROR_INVALID if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_weapon(
    game: FmGame,
    name: *const c_char,
    number: *mut u32,
) -> FmStatus {
    guard(|| {
        let name = unsafe { text("name", name) }?;
        let number = unsafe { out(number) }?;
        let found = with(game, |game: &mut Game| Ok(game.weapon(&name)))?;
        number.write(
            found.ok_or_else(|| fragmind::Error::Invalid(format!("no weapon is named {name}")))?
                as u32,
        );
        Ok(())
    })
}
