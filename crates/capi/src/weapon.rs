//! Describing a game's weapons.

use std::ffi::c_char;

use fragmind::{Game, Weapon};

use crate::FmStatus;
use crate::boundary::{Result, guard, out, text, unless_zero};
use crate::objects::{FmGame, with};
use crate::tagged::{self, impl_tagged};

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
    /// The magazine holds this many of the rounds, up to 255. With 0 there is no reloading.
    pub magazine: u32,
    pub reload_time: f32,
    /// Unless it is 0, this replaces `spread` down the sights.
    pub aimed_spread: f32,
    /// Unless it is 0, the spread grows to this with the speed, up to a run.
    pub moving_spread: f32,
    /// Unless it is 0, crouching leaves this share of the spread.
    pub crouched_spread_factor: f32,
    /// Each shot throws the next off by this many degrees more.
    pub recoil: f32,
    /// Recoil settles by this many degrees a second. With 0 that is 5.
    pub recoil_recovery: f32,
    /// Unless it is 0, a hit on the head does this many times the damage.
    pub headshot_factor: f32,
    /// Unless it is 0, a shot is heard from this far, in place of the game's usual range.
    pub sound_range: f32,
    /// Unless it is 0, the projectile is thrown by hand, and goes off after this many seconds.
    pub fuse: f32,
    /// A thrown projectile keeps this share of its speed at each bounce. With 0 that is 0.35.
    pub bounce: f32,
    /// A thrown projectile leaves smoke of this radius, for `smoke_time` seconds.
    pub smoke_radius: f32,
    pub smoke_time: f32,
}

impl_tagged!(
    FmWeapon: name, damage, pellets, interval, spread, range, projectile_speed, projectile_gravity, splash_radius,
    rounds, is_picked_up, magazine, reload_time, aimed_spread, moving_spread, crouched_spread_factor, recoil,
    recoil_recovery, headshot_factor, sound_range, fuse, bounce, smoke_radius, smoke_time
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
    weapon.magazine = given.magazine;
    weapon.reload_time = given.reload_time;
    weapon.aimed_spread = unless_zero(given.aimed_spread);
    weapon.moving_spread = unless_zero(given.moving_spread);
    weapon.crouched_spread_factor =
        unless_zero(given.crouched_spread_factor).unwrap_or(weapon.crouched_spread_factor);
    weapon.recoil = given.recoil;
    weapon.recoil_recovery = unless_zero(given.recoil_recovery).unwrap_or(weapon.recoil_recovery);
    weapon.headshot_factor = unless_zero(given.headshot_factor).unwrap_or(weapon.headshot_factor);
    weapon.sound_range = unless_zero(given.sound_range);
    weapon.fuse = given.fuse;
    weapon.bounce = unless_zero(given.bounce).unwrap_or(weapon.bounce);
    weapon.smoke_radius = given.smoke_radius;
    weapon.smoke_time = given.smoke_time;
    Ok(weapon)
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
        let unknown = || fragmind::Error::Invalid(format!("no weapon is named {name}"));
        let weapon = found.ok_or_else(unknown)?;
        number.write(weapon as u32);
        Ok(())
    })
}
