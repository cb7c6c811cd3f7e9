//! A game file as it is stored, with names where a [`Game`](crate::Game) has indices.
//!
//! The field names are the keys of version 1, which `docs/game-files.md` describes.

use serde::Deserialize;

use crate::weapon::{UNLIMITED_RANGE, USUAL_RECOIL_RECOVERY};
use crate::{
    Abilities, Ammo, Blueprint, Charge, Falloff, Hazards, Holdable, IndustryRules, MovementProfile,
    PickupRules, PlayerRules, Powerup, PowerupRules, Projectile, Rounds, SoundRanges, Stealth,
};

/// The keys that say what a file inherits.
#[derive(Deserialize)]
pub(super) struct Header {
    pub based_on: Option<String>,
    #[serde(default)]
    pub without: Vec<String>,
}

/// The lists whose entries are whole even in a file that is based on another. They can be checked
/// before merging, while their line numbers are still known.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct WholeEntries {
    ammo: Vec<Ammo>,
    weapons: Vec<WeaponEntry>,
    items: Vec<ItemEntry>,
    classes: Vec<ClassEntry>,
}

#[derive(Deserialize)]
pub(super) struct SkillsFile {
    pub skills: [Abilities; 4],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GameFile {
    #[serde(rename = "version")]
    _version: u32,
    pub name: String,
    pub movement: MovementProfile,
    pub player: PlayerRules,
    pub hazards: Hazards,
    pub pickups: PickupRules,
    pub powerups: PowerupRules,
    #[serde(default)]
    pub sounds: SoundRanges,
    pub favours_cover: Option<bool>,
    pub skills: Option<[Abilities; 4]>,
    pub ammo: Vec<Ammo>,
    pub weapons: Vec<WeaponEntry>,
    pub items: Vec<ItemEntry>,
    pub industry: Option<IndustryRules>,
    pub buildings: Option<BuildingsEntry>,
    #[serde(default)]
    pub rounds: Rounds,
    pub teams: Option<[String; 2]>,
    #[serde(default)]
    pub classes: Vec<ClassEntry>,
    pub lineups: Option<[Vec<String>; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Weapon")]
pub(super) struct WeaponEntry {
    /// A secondary fire without a name takes its weapon's.
    #[serde(default)]
    pub name: String,
    pub number: Option<u8>,
    #[serde(default)]
    pub start: bool,
    pub ammo: Option<String>,
    #[serde(default = "one")]
    pub ammo_per_shot: i32,
    pub damage: i32,
    pub team_damage: Option<i32>,
    #[serde(default = "one")]
    pub pellets: u32,
    pub refire: f32,
    #[serde(default)]
    pub spread: f32,
    #[serde(default = "one")]
    pub spread_height: f32,
    pub discharge: Option<i32>,
    #[serde(default = "unlimited_range")]
    pub range: f32,
    #[serde(default = "one")]
    pub pierces: u32,
    #[serde(default)]
    pub melee: bool,
    #[serde(default)]
    pub dry_only: bool,
    #[serde(default)]
    pub detonates: bool,
    #[serde(default)]
    pub captures: bool,
    #[serde(default)]
    pub heals: i32,
    #[serde(default)]
    pub repairs: bool,
    #[serde(default)]
    pub backstabs: bool,
    pub clip: Option<u8>,
    #[serde(default)]
    pub reload: f32,
    #[serde(default)]
    pub reloads_singly: bool,
    pub charge: Option<Charge>,
    pub aimed_spread: Option<f32>,
    pub moving_spread: Option<f32>,
    #[serde(default = "one")]
    pub crouched_spread: f32,
    #[serde(default)]
    pub recoil: f32,
    #[serde(default = "usual_recoil_recovery")]
    pub recoil_recovery: f32,
    #[serde(default = "one")]
    pub headshot: f32,
    pub sound_range: Option<f32>,
    pub falloff: Option<Falloff>,
    pub projectile: Option<Projectile>,
    pub secondary: Option<Box<Self>>,
}

fn one<T: From<u8>>() -> T {
    1.into()
}

fn usual_recoil_recovery() -> f32 {
    USUAL_RECOIL_RECOVERY
}

fn unlimited_range() -> f32 {
    UNLIMITED_RANGE
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ItemEntry {
    pub classname: String,
    pub number: Option<u8>,
    pub gives: Option<GivesEntry>,
    #[serde(default)]
    pub amount: i32,
    #[serde(default)]
    pub respawn: f32,
    #[serde(default)]
    pub waits_until_spent: bool,
    pub flow: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum GivesEntry {
    HealthUpTo(i32),
    ArmourUpTo(i32),
    ArmourAbsorbing(f32),
    LongJump,
    Weapon(String),
    Ammo(String),
    Powerup(Powerup),
    Holdable(Holdable),
    Crate(u8),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Class")]
pub(super) struct ClassEntry {
    pub name: String,
    #[serde(default)]
    pub also_called: Vec<String>,
    pub health: i32,
    pub speed: f32,
    #[serde(default)]
    pub ignore_flag: u32,
    pub stealth: Option<Stealth>,
    pub weapons: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "struct Buildings")]
pub(super) struct BuildingsEntry {
    pub metal: String,
    pub upgrade_cost: i32,
    pub metal_per_blow: i32,
    pub sentry: Blueprint,
    pub teleporter: Blueprint,
    #[serde(default = "Blueprint::usual_dispenser")]
    pub dispenser: Blueprint,
    /// The first is the gun, and the second is the rockets of the highest level.
    pub sentry_weapons: [String; 2],
    pub turn_rate: f32,
}
