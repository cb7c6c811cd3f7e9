//! What a game is, as data: how players move, what they shoot and pick up, and how good bots are.
//!
//! Times are seconds, distances are Quake units and angles are degrees. This crate is internal to
//! fragmind and has no stable interface; the game files that it reads do.

mod buildings;
mod class;
mod file;
mod game;
mod hazards;
mod industry;
#[warn(missing_docs)]
mod inventory;
mod item;
pub mod limits;
#[warn(missing_docs)]
mod mode;
mod movement;
mod play_style;
mod playfield;
mod projectile;
mod recoil;
#[warn(missing_docs)]
mod research;
mod rocket_jump;
mod rules;
mod skill;
mod sounds;
mod weapon;

pub use buildings::{Blueprint, Buildings};
pub use class::{Class, ClassId, CloakCharge, CloakFade, Stealth};
pub use file::{GameError, GameFileProblem};
pub use game::{Game, UnknownClass, UnsupportedMode};
pub use hazards::{Burn, Fall, Hazards};
pub use industry::{IndustryRules, Project};
pub use inventory::Inventory;
pub use item::{Holdable, Item, ItemEffect, ItemId, Powerup};
pub use mode::Mode;
pub use movement::{Launch, LookLimits, MovementProfile, WaterJumpBank};
pub use playfield::Playfield;
pub use projectile::{Homing, Hunter, Mine, MineTrigger, Projectile, Smoke};
pub use recoil::Recoil;
pub use research::Research;
pub use rocket_jump::RocketBlast;
pub use rules::{
    FirstPowerup, Healing, PickupRules, PlayerRules, PowerupRules, Regeneration, RespawnDelay,
    Rounds, WeaponSwitch,
};
pub use skill::{Abilities, ParseSkillError, Skill};
pub use sounds::SoundRanges;
pub use weapon::{
    Ammo, Charge, ChargedShot, Falloff, MAX_WEAPONS, USUAL_RECOIL_RECOVERY, Weapon, WeaponAction,
    WeaponId,
};
