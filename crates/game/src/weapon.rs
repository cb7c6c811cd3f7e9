//! Weapons, their ammunition, and what they do besides damage.

use serde::Deserialize;

use crate::{Mine, Mode, Projectile, Smoke};

/// A game can have at most this many weapons, and as many kinds of ammunition.
pub const MAX_WEAPONS: usize = 32;
/// This range reaches across any level.
pub(crate) const UNLIMITED_RANGE: f32 = 131_072.0;
/// An arm and a blade reach no further than this.
const MAX_MELEE_RANGE: f32 = 128.0;
/// Recoil settles by this many degrees a second, unless a weapon says otherwise.
pub const USUAL_RECOIL_RECOVERY: f32 = 5.0;
const MIN_CHARGE_SECONDS: f32 = 1e-3;
/// Distance takes at most this share off a hit's damage.
const MAX_FALLOFF_SHARE: f32 = 0.5;

/// An index into [`Game::weapons`](crate::Game::weapons).
pub type WeaponId = usize;

/// One kind of ammunition.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ammo {
    pub name: String,
    pub limit: i32,
    /// Players spawn with this many rounds.
    #[serde(default)]
    pub start: i32,
    /// This replaces `start` in team deathmatch.
    pub team_start: Option<i32>,
    /// A round comes back by itself in this many seconds.
    #[serde(rename = "regrowth")]
    pub regeneration_seconds: Option<f32>,
}

impl Ammo {
    pub(crate) fn start_in(&self, mode: Mode) -> i32 {
        match self.team_start {
            Some(rounds) if mode == Mode::Team => rounds,
            _ => self.start,
        }
    }
}

/// Something that a weapon does besides damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponAction {
    /// Each shot gives health to the teammate who is nearest to the sights, up to one and a half
    /// times their full health.
    Heal { points: i32 },
    /// Firing sets off the owner's remote mines.
    Detonate,
    /// A hit takes an objective that cannot be picked up by touch.
    Capture,
    /// A hit repairs and upgrades the team's buildings. Whoever holds the weapon can build.
    Repair,
    /// A hit from behind kills.
    Backstab,
}

/// A weapon, or the secondary fire of one.
#[derive(Clone, Debug)]
pub struct Weapon {
    pub name: String,
    /// The game's servers know the weapon by this number.
    pub number: Option<u8>,
    /// Every player spawns with the weapon.
    pub is_starting_weapon: bool,
    /// This is an index into [`Game::ammo`](crate::Game::ammo). Without one, the weapon never runs
    /// out.
    pub ammo: Option<usize>,
    pub ammo_per_shot: i32,
    /// Each pellet that hits does this much damage.
    pub damage: i32,
    /// This replaces `damage` in team deathmatch.
    pub team_damage: Option<i32>,
    /// Most weapons have no action and the rest usually have one, but a game file may combine them.
    pub actions: Vec<WeaponAction>,
    pub pellets: u32,
    /// This many seconds pass between shots.
    pub refire_seconds: f32,
    /// A pellet strays by at most this many degrees.
    pub spread: f32,
    /// A pellet strays up and down by this share of the spread.
    pub spread_height: f32,
    /// Under water the weapon explodes instead of firing, with this damage for each round held.
    pub discharge_damage: Option<i32>,
    /// A hitscan shot reaches this far.
    pub range: f32,
    /// One shot can hit this many players.
    pub max_victims: u32,
    /// The weapon fires only when it touches someone.
    pub fires_on_contact: bool,
    /// The weapon does not fire under water.
    pub fails_under_water: bool,
    /// The clip holds this many rounds. A secondary fire with the same ammunition shares it.
    pub clip_size: Option<u8>,
    /// Filling the clip takes this many seconds. With `reloads_singly`, each round does.
    pub reload_seconds: f32,
    pub reloads_singly: bool,
    /// A weapon that charges fires when the trigger is released.
    pub charge: Option<Charge>,
    /// This replaces `spread` when aiming down the sights.
    pub aimed_spread: Option<f32>,
    /// This replaces `spread` at a run.
    pub moving_spread: Option<f32>,
    /// Crouching leaves this share of the spread.
    pub crouched_spread: f32,
    /// Each shot adds this many degrees to the spread.
    pub recoil: f32,
    /// The added spread shrinks by this many degrees a second.
    pub recoil_recovery: f32,
    /// A hit on the head does this many times the damage.
    pub headshot: f32,
    /// This replaces the game's range for the sound of a shot.
    pub sound_range: Option<f32>,
    pub falloff: Option<Falloff>,
    /// A weapon without a projectile is hitscan.
    pub projectile: Option<Projectile>,
    /// A weapon names its secondary fire here.
    pub secondary: Option<WeaponId>,
    /// A secondary fire names its weapon here.
    pub primary: Option<WeaponId>,
}

/// A shot that is charged for `seconds` grows to this damage, and uses this much ammunition.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    pub seconds: f32,
    pub damage: i32,
    pub ammo: i32,
}

/// The damage and the cost of one shot, after any charging.
#[derive(Clone, Copy, Debug)]
pub struct ChargedShot {
    pub damage: i32,
    pub rounds: i32,
}

/// A hitscan shot does its whole damage up to the distance `near`, and half of it from `far` on.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[f32; 2]")]
pub struct Falloff {
    pub near: f32,
    pub far: f32,
}

impl From<[f32; 2]> for Falloff {
    fn from([near, far]: [f32; 2]) -> Self {
        Self { near, far }
    }
}

impl Weapon {
    /// Creates the weapon of a game file that gives only these three keys.
    pub fn new(name: &str, damage: i32, refire: f32) -> Self {
        Self {
            name: name.to_owned(),
            number: None,
            is_starting_weapon: false,
            ammo: None,
            ammo_per_shot: 1,
            damage,
            team_damage: None,
            actions: Vec::new(),
            pellets: 1,
            refire_seconds: refire,
            spread: 0.0,
            spread_height: 1.0,
            discharge_damage: None,
            range: UNLIMITED_RANGE,
            max_victims: 1,
            fires_on_contact: false,
            fails_under_water: false,
            clip_size: None,
            reload_seconds: 0.0,
            reloads_singly: false,
            charge: None,
            aimed_spread: None,
            moving_spread: None,
            crouched_spread: 1.0,
            recoil: 0.0,
            recoil_recovery: USUAL_RECOIL_RECOVERY,
            headshot: 1.0,
            sound_range: None,
            falloff: None,
            projectile: None,
            secondary: None,
            primary: None,
        }
    }

    #[inline]
    pub fn has_action(&self, action: WeaponAction) -> bool {
        self.actions.contains(&action)
    }

    /// Returns the health that each shot gives to a teammate, if the weapon heals.
    #[inline]
    pub fn healing(&self) -> Option<i32> {
        self.actions.iter().find_map(|&action| match action {
            WeaponAction::Heal { points } => Some(points),
            WeaponAction::Detonate
            | WeaponAction::Capture
            | WeaponAction::Repair
            | WeaponAction::Backstab => None,
        })
    }

    pub fn damage_in(&self, mode: Mode) -> i32 {
        match self.team_damage {
            Some(damage) if mode == Mode::Team => damage,
            _ => self.damage,
        }
    }

    /// Returns the shot that results from charging for `seconds` with `rounds_held` to draw on.
    pub fn charged_shot(&self, mode: Mode, seconds: f32, rounds_held: i32) -> ChargedShot {
        let uncharged = ChargedShot {
            damage: self.damage_in(mode),
            rounds: self.ammo_per_shot,
        };
        let Some(charge) = self.charge else {
            return uncharged;
        };
        let time_share = seconds / charge.seconds.max(MIN_CHARGE_SECONDS);
        let ammo_share = rounds_held as f32 / charge.ammo.max(1) as f32;
        let share = time_share.min(ammo_share).min(1.0);
        let lerp = |from: i32, to: i32| from + ((to - from) as f32 * share) as i32;
        ChargedShot {
            damage: lerp(uncharged.damage, charge.damage),
            rounds: lerp(uncharged.rounds, charge.ammo).min(rounds_held),
        }
    }

    /// Returns the spread in degrees for a shooter who moves at `speed_share` of the running speed.
    pub fn spread_when(&self, is_aimed: bool, is_crouched: bool, speed_share: f32) -> f32 {
        let at_rest = if is_aimed {
            self.aimed_spread.unwrap_or(self.spread)
        } else {
            self.spread
        };
        let from_moving = self
            .moving_spread
            .map_or(0.0, |running| (running - at_rest) * speed_share.min(1.0));
        let stance_share = if is_crouched {
            self.crouched_spread
        } else {
            1.0
        };
        (at_rest + from_moving) * stance_share
    }

    /// Returns the share of its damage that a hitscan shot has left at `distance`.
    pub fn damage_share_at(&self, distance: f32) -> f32 {
        let Some(Falloff { near, far }) = self.falloff else {
            return 1.0;
        };
        let fraction = ((distance - near) / (far - near).max(1.0)).clamp(0.0, 1.0);
        1.0 - MAX_FALLOFF_SHARE * fraction
    }

    pub fn is_melee_range(&self) -> bool {
        self.range <= MAX_MELEE_RANGE
    }

    /// Tells whether the weapon reaches beyond melee range, is not thrown, and has no splash.
    pub fn is_gun(&self) -> bool {
        !self.is_melee_range() && !self.is_thrown() && self.splash_radius() == 0.0
    }

    /// Tells whether the weapon is a grenade that is thrown to do damage.
    pub fn is_frag_grenade(&self) -> bool {
        self.is_thrown()
            && self.splash_radius() > 0.0
            && self.mine().is_none()
            && !self.has_shootable_projectile()
    }

    pub fn smoke(&self) -> Option<Smoke> {
        self.projectile.as_ref()?.smoke
    }

    pub fn is_thrown(&self) -> bool {
        self.projectile
            .as_ref()
            .is_some_and(|projectile| projectile.is_thrown)
    }

    /// Returns whether shots can destroy the weapon's projectiles.
    pub fn has_shootable_projectile(&self) -> bool {
        self.projectile
            .as_ref()
            .is_some_and(|projectile| projectile.health.is_some())
    }

    pub fn mine(&self) -> Option<Mine> {
        self.projectile.as_ref()?.mine
    }

    pub fn splash_radius(&self) -> f32 {
        self.projectile
            .as_ref()
            .map_or(0.0, |projectile| projectile.radius)
    }
}
