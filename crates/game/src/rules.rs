//! The rules for players, pickups, power-ups and rounds, as a game file states them.

use fragmind_world::{Aabb, Vec3};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerRules {
    pub spawn_health: i32,
    /// Health above this decays by a point a second.
    pub full_health: i32,
    /// Armour above `full_health` decays too.
    #[serde(default)]
    pub armour_decays: bool,
    /// Armour loses this many points for each point of damage that it absorbs.
    #[serde(default = "default_armour_wear")]
    pub armour_wear: f32,
    /// Armour absorbs this share of damage.
    pub armour_share: f32,
    /// Players take this share of the damage from their own weapons.
    pub self_damage: f32,
    /// Each point of damage gives its victim this much speed, up to `knockback_limit` points.
    pub knockback: f32,
    pub knockback_limit: i32,
    /// Weapons cannot hurt a player for this many seconds after spawning.
    pub spawn_protection: f32,
    pub respawn_after: RespawnDelay,
    pub weapon_switch: WeaponSwitch,
    /// Shots start this far in front of the eye.
    #[serde(rename = "muzzle")]
    pub muzzle_forward: f32,
    /// Shots start this far below the eye.
    #[serde(default)]
    pub muzzle_drop: f32,
    /// Whoever knocks a player to their death within this many seconds gets the frag.
    #[serde(rename = "push_credit")]
    pub push_credit_seconds: f32,
    /// Footsteps make no sound up to this speed.
    #[serde(default = "default_quiet_speed")]
    pub quiet_speed: f32,
    /// A sprint is this many times as fast as a run. A sprinter cannot fire.
    #[serde(default = "default_speed_factor", rename = "sprint")]
    pub sprint_factor: f32,
    /// A player who looks down the sights moves at this share of the running speed.
    #[serde(default = "default_speed_factor", rename = "aiming_speed")]
    pub aiming_speed_factor: f32,
    pub healing: Option<Healing>,
}

/// Health that comes back by itself.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Healing {
    /// Healing starts this many seconds after the last damage.
    #[serde(rename = "delay")]
    pub delay_seconds: f32,
    #[serde(rename = "rate")]
    pub points_per_second: f32,
}

fn default_speed_factor() -> f32 {
    1.0
}

fn default_quiet_speed() -> f32 {
    170.0
}

fn default_armour_wear() -> f32 {
    1.0
}

/// How many seconds a dead player waits.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[f32; 2]")]
pub struct RespawnDelay {
    /// From this time on, pressing fire respawns the player.
    pub earliest: f32,
    /// At this time the player respawns without asking.
    pub forced: f32,
}

impl From<[f32; 2]> for RespawnDelay {
    fn from([earliest, forced]: [f32; 2]) -> Self {
        Self { earliest, forced }
    }
}

/// How long it takes to put one weapon away and to bring up the next.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[f32; 2]")]
pub struct WeaponSwitch {
    pub holster_seconds: f32,
    pub draw_seconds: f32,
}

impl WeaponSwitch {
    pub fn total_seconds(self) -> f32 {
        self.holster_seconds + self.draw_seconds
    }
}

impl From<[f32; 2]> for WeaponSwitch {
    fn from([holster_seconds, draw_seconds]: [f32; 2]) -> Self {
        Self {
            holster_seconds,
            draw_seconds,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PickupRules {
    /// A player touches an item when their origin is in this box around the item's origin.
    pub touch: Aabb,
    /// A dead player's weapon and power-ups lie for this many seconds.
    pub dropped_lifetime: f32,
    pub first_powerup: FirstPowerup,
    /// Outside team deathmatch a weapon only tops its ammunition up to its amount, though it always
    /// gives at least one round.
    #[serde(default)]
    pub weapons_only_top_up: bool,
    /// A weapon stays where it is when taken, and a player who has one cannot take it.
    #[serde(default)]
    pub weapons_stay: bool,
    /// This replaces the respawn time of weapons in team deathmatch.
    pub team_weapon_respawn: f32,
}

impl PickupRules {
    #[inline]
    pub fn touches(&self, player: Vec3, item: Vec3) -> bool {
        self.touch.contains(player - item)
    }
}

/// Power-ups first appear between these two times, in seconds from the start of the match.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[f32; 2]")]
pub struct FirstPowerup {
    pub earliest: f32,
    pub latest: f32,
}

impl From<[f32; 2]> for FirstPowerup {
    fn from([earliest, latest]: [f32; 2]) -> Self {
        Self { earliest, latest }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerupRules {
    /// This multiplies the damage dealt.
    pub quad: f32,
    /// This multiplies the running speed and the rate of fire.
    pub haste: f32,
    /// This multiplies the damage taken. A suit that lessens damage also stops splash and falls.
    pub suit: f32,
    pub regeneration: Regeneration,
}

/// How much health the regeneration power-up gives each second.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "[i32; 2]")]
pub struct Regeneration {
    pub below_full: i32,
    /// This applies from full health up to twice that.
    pub above_full: i32,
}

impl From<[i32; 2]> for Regeneration {
    fn from([below_full, above_full]: [i32; 2]) -> Self {
        Self {
            below_full,
            above_full,
        }
    }
}

/// The lengths, in seconds, of the round states in which nobody plays.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rounds {
    /// This state comes before the first round.
    pub waiting: f32,
    /// This state comes before each round, and holds everyone still.
    pub preround: f32,
    /// This state follows each round.
    pub over: f32,
}
