//! Describing a game.

use std::ffi::c_char;

use fragmind::{Axes, Game, Space, Weapon};

use crate::FmStatus;
use crate::boundary::{choose, guard, out, tagged, tagged_mut, text};
use crate::objects::{FmGame, create, with};

/// As in glTF, Bevy and Godot.
pub const FM_Y_UP_RIGHT_HANDED: u32 = 0;
/// As in Unity.
pub const FM_Y_UP_LEFT_HANDED: u32 = 1;
/// As in Quake, Source and Blender.
pub const FM_Z_UP_RIGHT_HANDED: u32 = 2;
/// As in Unreal.
pub const FM_Z_UP_LEFT_HANDED: u32 = 3;

/// A player's size and abilities. Start from `fm_game_movement`.
#[repr(C)]
pub struct FmMovement {
    pub size: u32,
    pub radius: f32,
    pub height: f32,
    pub crouch_height: f32,
    pub eye_height: f32,
    pub speed: f32,
    pub jump_height: f32,
    pub step_height: f32,
    pub max_slope: f32,
    pub gravity: f32,
}

/// It needs a name, a damage and an interval. Left at 0, the rest make a weapon that hits at once and needs no rounds.
#[repr(C)]
pub struct FmWeapon {
    pub size: u32,
    pub name: *const c_char,
    /// For each pellet.
    pub damage: i32,
    pub pellets: u32,
    /// From one shot to the next.
    pub interval: f32,
    pub spread: f32,
    pub range: f32,
    pub projectile_speed: f32,
    pub projectile_gravity: f32,
    pub splash_radius: f32,
    /// That it comes with.
    pub rounds: i32,
    /// Otherwise everyone spawns with it.
    pub is_picked_up: bool,
}

/// With `rules` NULL it has no weapons yet, and players who are 1.8 m tall, run at 7 m/s and jump 1.1 m. Otherwise `rules`
/// is a built-in game, such as "quake", or the path of a game file. Quake's maps have 39.37 units to the metre.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_new(
    units_per_metre: f32,
    axes: u32,
    rules: *const c_char,
    game: *mut FmGame,
) -> FmStatus {
    let make = || {
        let axes = choose(
            "axes",
            axes,
            &[Axes::YUpRightHanded, Axes::YUpLeftHanded, Axes::ZUpRightHanded, Axes::ZUpLeftHanded],
        )?;
        let space = Space::new(units_per_metre, axes)?;
        Ok(unsafe { text("", rules) }.map_or_else(|_| Ok(Game::new(space)), |rules| Game::load(&rules, space))?)
    };
    unsafe { create(game, make) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_movement(game: FmGame, movement: *mut FmMovement) -> FmStatus {
    guard(|| {
        let (own, movement) = (with(game, |game: &mut Game| Ok(game.movement()))?, unsafe { tagged_mut(movement) }?);
        let fragmind::Movement {
            radius,
            height,
            crouch_height,
            eye_height,
            speed,
            jump_height,
            step_height,
            max_slope,
            gravity,
            ..
        } = own;
        *movement = FmMovement {
            size: movement.size,
            radius,
            height,
            crouch_height,
            eye_height,
            speed,
            jump_height,
            step_height,
            max_slope,
            gravity,
        };
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_set_movement(game: FmGame, movement: *const FmMovement) -> FmStatus {
    let set = |game: &mut Game| {
        let (given, mut own) = (unsafe { tagged(movement) }?, game.movement());
        (own.radius, own.height, own.crouch_height, own.eye_height) =
            (given.radius, given.height, given.crouch_height, given.eye_height);
        (own.speed, own.jump_height, own.step_height) = (given.speed, given.jump_height, given.step_height);
        (own.max_slope, own.gravity) = (given.max_slope, given.gravity);
        Ok(game.set_movement(own)?)
    };
    guard(|| with(game, set))
}

/// What a player spawns with. It is 100 otherwise.
#[unsafe(no_mangle)]
pub extern "C" fn fm_game_set_health(game: FmGame, health: i32) -> FmStatus {
    guard(|| with(game, |game: &mut Game| Ok(game.set_health(health)?)))
}

/// Weapons are numbered from 0, and a game can have 32.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_add_weapon(game: FmGame, weapon: *const FmWeapon, number: *mut u32) -> FmStatus {
    guard(|| {
        let (given, number) = unsafe { (tagged(weapon)?, out(number)?) };
        let mut own = Weapon::new(&unsafe { text("the weapon's name", given.name) }?, given.damage, given.interval);
        (own.pellets, own.spread, own.range, own.splash_radius) =
            (given.pellets.max(1), given.spread, given.range, given.splash_radius);
        (own.projectile_speed, own.projectile_gravity) = (given.projectile_speed, given.projectile_gravity);
        (own.rounds, own.held_at_spawn) = (given.rounds, !given.is_picked_up);
        number.write(with(game, |game: &mut Game| Ok(game.add_weapon(&own)?))? as u32);
        Ok(())
    })
}

/// The number of the weapon of a name, as in a game file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_weapon(game: FmGame, name: *const c_char, number: *mut u32) -> FmStatus {
    guard(|| {
        let (name, number) = unsafe { (text("name", name)?, out(number)?) };
        let found = with(game, |game: &mut Game| Ok(game.weapon(&name)))?;
        number.write(found.ok_or_else(|| fragmind::Error::Invalid(format!("no weapon is named {name}")))? as u32);
        Ok(())
    })
}
