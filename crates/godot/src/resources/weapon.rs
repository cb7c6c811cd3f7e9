//! A weapon as a resource.

use fragmind::Weapon;
use godot::prelude::*;

use crate::convert::unless_zero;

/// What a weapon does.
///
/// From this, bots work out at what range to use it, how to lead with it, and what it is worth. List a
/// game's weapons in the `weapons` of its `FragmindLevel`. A weapon's number is its place in that list.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FragmindWeapon {
    /// Each pellet that hits does this damage, and a burst does it at its middle.
    #[export(range = (0.0, 500.0, or_greater))]
    #[init(val = 20)]
    damage: i32,
    /// This much time passes from one shot to the next.
    #[export(range = (0.01, 5.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.25)]
    interval: f32,
    /// Each shot has this many pellets.
    #[export(range = (1.0, 255.0))]
    #[init(val = 1)]
    pellets: u32,
    /// Shots reach this far. With 0 there is no limit.
    #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "m"))]
    max_range: f32,
    /// Everyone spawns with the weapon. Otherwise it comes from a `FragmindItem`.
    #[export]
    #[init(val = true)]
    held_at_spawn: bool,
    /// A hit on the head does this many times the damage.
    #[export(range = (1.0, 10.0, 0.1, or_greater))]
    #[init(val = 1.0)]
    headshot_factor: f32,
    /// A shot is heard from this far. With 0 that is the level's `shot_range`.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m"))]
    sound_range: f32,
    #[export_group(name = "Ammunition")]
    /// The weapon comes with this many rounds. With 0 it needs none.
    #[export(range = (0.0, 500.0, or_greater))]
    rounds: i32,
    /// The magazine holds this many rounds. With 0 there is no reloading.
    #[export(range = (0.0, 255.0))]
    magazine: u32,
    /// A reload takes this long.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    reload_time: f32,
    #[export_group(name = "Spread")]
    /// A pellet strays by at most this angle.
    #[export(range = (0.0, 80.0, 0.01, suffix = "°"))]
    #[init(val = 1.0)]
    spread: f32,
    /// Unless it is 0, this replaces `spread` down the sights.
    #[export(range = (0.0, 80.0, 0.01, suffix = "°"))]
    aimed_spread: f32,
    /// Unless it is 0, the spread grows to this with the speed. If that is much wider, bots stop to aim
    /// and fight from cover.
    #[export(range = (0.0, 80.0, 0.01, suffix = "°"))]
    moving_spread: f32,
    /// Crouching leaves this share of the spread.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    crouched_spread_factor: f32,
    /// Each shot adds this to the spread.
    #[export(range = (0.0, 10.0, 0.01, suffix = "°"))]
    recoil: f32,
    /// Recoil settles this fast.
    #[export(range = (0.01, 50.0, 0.01, or_greater, suffix = "°/s"))]
    #[init(val = 5.0)]
    recoil_recovery: f32,
    #[export_group(name = "Projectile")]
    /// A projectile flies this fast. With 0, shots hit at once.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "m/s"))]
    projectile_speed: f32,
    /// A projectile falls by this.
    #[export(range = (0.0, 200.0, 0.1, suffix = "m/s²"))]
    projectile_gravity: f32,
    /// A projectile's burst has this radius.
    #[export(range = (0.0, 100.0, 0.1, suffix = "m"))]
    splash_radius: f32,
    /// Unless it is 0, the projectile is thrown by hand, and goes off after this time.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    fuse: f32,
    /// A thrown projectile keeps this share of its speed at each bounce.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.35)]
    bounce: f32,
    /// A thrown projectile leaves smoke of this radius. Add a `FragmindSmoke` for that.
    #[export(range = (0.0, 100.0, 0.1, suffix = "m"))]
    smoke_radius: f32,
    /// The smoke lasts this long.
    #[export(range = (0.0, 600.0, 0.1, suffix = "s"))]
    smoke_time: f32,
}

impl FragmindWeapon {
    pub fn describe(&self, name: &str) -> Weapon {
        let mut weapon = Weapon::new(name, self.damage, self.interval);
        weapon.pellets = self.pellets;
        weapon.held_at_spawn = self.held_at_spawn;
        weapon.headshot_factor = self.headshot_factor;
        weapon.rounds = self.rounds;
        weapon.magazine = self.magazine;
        weapon.reload_time = self.reload_time;
        weapon.spread = self.spread;
        weapon.crouched_spread_factor = self.crouched_spread_factor;
        weapon.recoil = self.recoil;
        weapon.recoil_recovery = self.recoil_recovery;
        weapon.projectile_speed = self.projectile_speed;
        weapon.projectile_gravity = self.projectile_gravity;
        weapon.splash_radius = self.splash_radius;
        weapon.fuse = self.fuse;
        weapon.bounce = self.bounce;
        weapon.smoke_radius = self.smoke_radius;
        weapon.smoke_time = self.smoke_time;
        weapon.range = self.max_range;
        weapon.sound_range = unless_zero(self.sound_range);
        weapon.aimed_spread = unless_zero(self.aimed_spread);
        weapon.moving_spread = unless_zero(self.moving_spread);
        weapon
    }
}
