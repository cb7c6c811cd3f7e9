//! What a match keeps about each player, besides the body.

use std::collections::BTreeMap;

use fragmind::native::{Command, Guise, Hurt, Inventory, Team, Vec3};
use fragmind_game::{ClassId, Recoil, WeaponId};
use fragmind_movement::GroundProbe;
use fragmind_world::PlayerId;

use super::WeaponStats;

/// A player's statistics for one match.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerStats {
    /// A kill adds a point, and objectives add theirs. Killing a teammate costs a point, and so
    /// does a death that is nobody's kill.
    pub score: i32,
    /// Only kills of enemies count.
    pub kills: u32,
    pub deaths: u32,
    /// These deaths came from the player's own weapon or from the world, even after a push.
    pub self_deaths: u32,
    /// The player has hurt an enemy this many times.
    pub hits: u32,
    pub pickups: u32,
    pub captures: u32,
    /// The player has given this many points of health to teammates.
    pub healing: u32,
    /// A bot is stuck while it has somewhere to go, and stays within 32 units of one spot for
    /// 2 seconds or more.
    pub stuck_seconds: f32,
}

/// Everything about a player but the body.
#[derive(Clone, Debug, Default)]
pub struct MatchPlayer {
    pub team: Option<Team>,
    /// The player has this class from the next spawn on. The rules choose one unless it is set.
    pub class: Option<ClassId>,
    /// The player's id and statistics stay, but they play no more.
    pub has_left: bool,
    pub stats: PlayerStats,
    /// A weapon is listed once it has been fired. A secondary fire is a weapon of its own.
    pub weapon_stats: BTreeMap<WeaponId, WeaponStats>,
    pub inventory: Inventory,
    /// This is applied in each tick until it is replaced.
    pub command: Command,
    pub(crate) script: ScriptSettings,
    pub(crate) life: LifeState,
    pub feedback: TickFeedback,
}

/// What a map's script has asked for when it added a bot.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScriptSettings {
    /// The bot always appears at the level's spawn point with this index.
    pub spawn: Option<usize>,
    pub stays_dead: bool,
    /// The bot's buildings stand on when it has left.
    pub keeps_buildings: bool,
    pub requested_name: Option<String>,
}

/// The state that each spawn resets. A field that ends in `_at` is a time on the match's clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LifeState {
    pub spawned_or_died_at: f64,

    /// The weapon that is in hand, or being raised.
    pub weapon: WeaponId,
    /// The time until the weapon can fire. It goes below 0 within a tick, which keeps the rate of
    /// fire exact.
    pub cooldown_seconds: f32,
    pub seconds_reloading: Option<f32>,
    pub charge: Option<WeaponCharge>,
    pub recoil: Recoil,

    pub hurt_at: f64,
    /// Healing that has not yet added up to a whole point.
    pub healing_remainder: f32,
    pub next_regeneration_at: f64,
    pub next_burn_at: f64,
    pub next_drowning_at: f64,
    pub drowning_damage: i32,
    /// Crush damage that has not yet added up to a whole point.
    pub crush_remainder: f32,
    pub last_knockback: Option<Knockback>,

    pub next_footstep_at: f64,
    pub next_pain_sound_at: f64,
    pub taunt_ends_at: f64,
    pub guise: Guise,
    pub ground_probe: Option<GroundProbe>,
}

/// A shot that is being charged by holding the trigger.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WeaponCharge {
    pub fire_mode: WeaponId,
    pub seconds: f32,
}

/// A push by an enemy, who gets the kill if it soon leads to a death by the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knockback {
    pub attacker: PlayerId,
    pub time: f64,
}

/// What a player has felt during one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct TickFeedback {
    pub hurt: Option<Hurt>,
    pub damage_dealt: i32,
    pub bumped_player_origin: Option<Vec3>,
}
