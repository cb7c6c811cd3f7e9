//! Describing a game.

use std::ffi::c_char;

use fragmind::{Axes, Game, Movement, Shape, SoundRanges, Space};

use crate::FmStatus;
use crate::boundary::{Result, choose, guard, list, out, text, unless_zero};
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
    /// A sprint is this many times `speed`. For this and the next two, 0 keeps the present value.
    pub sprint_factor: f32,
    /// A crouching player moves at this share of `speed`.
    pub crouch_factor: f32,
    /// A player who looks down the sights moves at this share of `speed`.
    pub aiming_factor: f32,
    /// Footsteps make no sound up to this share of `speed`.
    pub quiet_factor: f32,
    /// In the air, a player can change their velocity by this many times `speed` in a second.
    pub air_control: f32,
}

impl_tagged!(
    FmMovement: radius, height, crouch_height, eye_height, speed, jump_height, step_height, max_slope, gravity,
    shape, sprint_factor, crouch_factor, aiming_factor, quiet_factor, air_control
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
            sprint_factor: movement.sprint_factor,
            crouch_factor: movement.crouch_factor,
            aiming_factor: movement.aiming_factor,
            quiet_factor: movement.quiet_factor,
            air_control: movement.air_control,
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
        movement.sprint_factor = unless_zero(self.sprint_factor).unwrap_or(movement.sprint_factor);
        movement.crouch_factor = unless_zero(self.crouch_factor).unwrap_or(movement.crouch_factor);
        movement.aiming_factor = unless_zero(self.aiming_factor).unwrap_or(movement.aiming_factor);
        movement.quiet_factor = self.quiet_factor;
        movement.air_control = self.air_control;
        Ok(())
    }
}

/// A person hears each kind of sound from this far. Start from `fm_game_sound_ranges`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmSoundRanges {
    pub size: u32,
    /// This is for footsteps, jumps and landings.
    pub movement: f32,
    pub shot: f32,
    pub reload: f32,
    pub pickup: f32,
    pub pain: f32,
}

impl_tagged!(FmSoundRanges: movement, shot, reload, pickup, pain);

impl From<SoundRanges> for FmSoundRanges {
    fn from(ranges: SoundRanges) -> Self {
        Self {
            size: Self::SIZE,
            movement: ranges.movement,
            shot: ranges.shot,
            reload: ranges.reload,
            pickup: ranges.pickup,
            pain: ranges.pain,
        }
    }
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

/// Says that health comes back by itself, from `delay` seconds after the last damage. Hurt bots then
/// wait in cover for that.
#[unsafe(no_mangle)]
pub extern "C" fn fm_game_set_healing(
    game: FmGame,
    delay: f32,
    points_per_second: f32,
) -> FmStatus {
    guard(|| {
        with(game, |game: &mut Game| {
            Ok(game.set_healing(delay, points_per_second)?)
        })
    })
}

/// Gives how far sounds carry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_sound_ranges(
    game: FmGame,
    ranges: *mut FmSoundRanges,
) -> FmStatus {
    guard(|| {
        let present = with(game, |game: &mut Game| Ok(game.sound_ranges()))?;
        let output = unsafe { Output::new(ranges) }?;
        output.write(present.into());
        Ok(())
    })
}

/// Sets how far sounds carry. Fields beyond `size` keep their values.
///
/// Fails with FM_ERROR_INVALID if a range is negative or over 10 km.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_set_sound_ranges(
    game: FmGame,
    ranges: *const FmSoundRanges,
) -> FmStatus {
    let set = |game: &mut Game| {
        let mut settings = game.sound_ranges();
        let given = unsafe { tagged::read_over(ranges, settings.into()) }?;
        settings.movement = given.movement;
        settings.shot = given.shot;
        settings.reload = given.reload;
        settings.pickup = given.pickup;
        settings.pain = given.pain;
        Ok(game.set_sound_ranges(settings)?)
    };
    guard(|| with(game, set))
}

/// Tells whether the tactician will fight from cover in this game, in place of dodging.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_game_favours_cover(game: FmGame, favours_cover: *mut bool) -> FmStatus {
    guard(|| {
        let output = unsafe { out(favours_cover) }?;
        output.write(with(game, |game: &mut Game| Ok(game.favours_cover()))?);
        Ok(())
    })
}

/// Says whether fights are won from cover, for a game whose starting weapons do not show it.
#[unsafe(no_mangle)]
pub extern "C" fn fm_game_set_favours_cover(game: FmGame, favours_cover: bool) -> FmStatus {
    let set = |game: &mut Game| {
        game.set_favours_cover(favours_cover);
        Ok(())
    };
    guard(|| with(game, set))
}
