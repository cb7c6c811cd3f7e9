//! The game's weapons, movement and health. The game runs on these values, and gives them to the bots.

use fragmind::{Game, Space, Weapon, WeaponId};

pub const TICK_SECONDS: f32 = 1.0 / 30.0;
pub const FULL_HEALTH: i32 = 100;
pub const HEALING_DELAY_SECONDS: f32 = 6.0;
pub const HEALING_PER_SECOND: f32 = 12.0;

/// Weapons are numbered in the order in which they are added.
pub const RIFLE: WeaponId = 0;
pub const WEAPON_COUNT: usize = 4;

const THROW_SPEED: f32 = 19.0;
const GRENADE_GRAVITY: f32 = 15.0;
const GRENADE_SOUND_RANGE: f32 = 10.0;

pub fn weapons() -> [Weapon; WEAPON_COUNT] {
    [rifle(), pistol(), frag_grenade(), smoke_grenade()]
}

fn rifle() -> Weapon {
    let damage = 26;
    let interval_seconds = 0.1;
    let mut rifle = Weapon::new("rifle", damage, interval_seconds);
    rifle.rounds = 150;
    rifle.magazine = 30;
    rifle.reload_time = 2.4;
    rifle.spread = 1.2;
    rifle.aimed_spread = Some(0.3);
    rifle.moving_spread = Some(5.0);
    rifle.crouched_spread_factor = 0.7;
    rifle.recoil = 1.0;
    rifle.headshot_factor = 3.0;
    rifle
}

fn pistol() -> Weapon {
    let damage = 20;
    let interval_seconds = 0.22;
    let mut pistol = Weapon::new("pistol", damage, interval_seconds);
    pistol.rounds = 60;
    pistol.magazine = 12;
    pistol.reload_time = 1.6;
    pistol.spread = 1.5;
    pistol.aimed_spread = Some(0.8);
    pistol.moving_spread = Some(3.0);
    pistol.recoil = 1.2;
    pistol.headshot_factor = 3.0;
    pistol
}

fn frag_grenade() -> Weapon {
    let mut frag = Weapon::grenade("frag", THROW_SPEED, GRENADE_GRAVITY);
    frag.damage = 170;
    frag.splash_radius = 6.5;
    frag.sound_range = Some(GRENADE_SOUND_RANGE);
    frag
}

fn smoke_grenade() -> Weapon {
    let mut smoke = Weapon::grenade("smoke", THROW_SPEED, GRENADE_GRAVITY);
    smoke.smoke_radius = 3.8;
    smoke.smoke_time = 15.0;
    smoke.sound_range = Some(GRENADE_SOUND_RANGE);
    smoke
}

pub fn describe_game() -> fragmind::Result<Game> {
    let mut game = Game::new(Space::METRES_Y_UP);
    for weapon in weapons() {
        game.add_weapon(&weapon)?;
    }
    game.set_healing(HEALING_DELAY_SECONDS, HEALING_PER_SECOND)?;

    let mut movement = game.movement();
    movement.radius = 0.35;
    movement.crouch_height = 1.1;
    movement.speed = 5.3;
    movement.sprint_factor = 1.3;
    movement.crouch_factor = 0.45;
    movement.aiming_factor = 0.6;
    movement.quiet_factor = 0.6;
    game.set_movement(movement)?;

    let mut sounds = game.sound_ranges();
    sounds.movement = 23.0;
    sounds.shot = 76.0;
    sounds.reload = 13.0;
    game.set_sound_ranges(sounds)?;
    Ok(game)
}
