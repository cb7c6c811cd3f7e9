//! The host interface in the engine's own terms: Quake units, Z up, and whole frames at a time. [`crate::Bots`] converts
//! to it, and the arena and the network clients, whose games are in those terms already, call it as it is.
//!
//! It may change between releases.

pub use fragmind_director::{
    Actor, Adjustment, BotSpec, Bots, Casting, Census, Console, Looks, Other, OwnBot, Population, Recruit, Reply,
    Report, Request, Rule, Scenario, Script, Settings, Signal, Stage, unused_name,
};
pub use fragmind_game::{Game, Inventory, Mode, Skill};
pub use fragmind_mind::{
    Asset, AssetKind, AssetState, BrainKind, Building, Call, Change, Decision, Dropped, Flag, FlagState, Frame, Guise,
    Hurt, Kill, Missile, Order, Personality, Player, Sound, SoundKind, Status, Venue, musketeer,
};
pub use fragmind_movement::{Body, Command, Keys, Machinery, Special};
pub use fragmind_nav::Nav;
pub use fragmind_world::{Angles, Level, PlayerId, Team, Vec3};
