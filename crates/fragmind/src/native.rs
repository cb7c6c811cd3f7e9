//! For a game that is built as Quake's are: telling [`Bots`](crate::Bots) a whole tick at once,
//! with nothing converted.
//!
//! [`Bots::think`](crate::Bots::think) puts a [`Frame`] together from your reports. A game with
//! classes, buildings, spies or a map's script, and a network client whose bots each see a world of
//! their own, fill one in themselves, as fragmind's own arena and clients do:
//!
//! 1. [`seat`](crate::Bots::seat) a bot in each [`Slot`] that it is to play;
//! 2. give each tick to [`think_frame`](crate::Bots::think_frame), or each bot's to [`think_alone`](crate::Bots::think_alone);
//! 3. read each bot's [`Decision`].
//!
//! Here distances are Quake units, Z is up, and a player's origin is 24 above their feet. Weapons,
//! items and classes are numbered from 0 in the order of the game's file.
//!
//! The larger structs will gain fields, so start from a constructor or `Default`: `Player { id,
//! origin, ..Player::default() }`. [`Vec3`] is that of glam 0.34.

pub use fragmind_bot::{
    Building, Change, Decision, Dropped, Frame, Guise, Hurt, Kill, Missile, Player, Sound,
    SoundKind, Status, musketeer,
};
pub use fragmind_control::{
    Actor, Adjustment, Casting, Census, Console, FireError, Host, Other, OwnBot, Reply, Report,
    Scenario, Script, Signal, Stage,
};
pub use fragmind_game::{Holdable, Inventory, Mode, Powerup, Research};
pub use fragmind_movement::{Body, Command, Keys, Machinery, Special, Timers};
pub use fragmind_team::{BotSpec, Commentary, Looks, Recruit};
pub use fragmind_world::{
    Aabb, Angles, BuildingKind, Carry, Concealment, Contents, Delivery, Effect, Hit, Hold,
    Objective, ObjectiveKind, ObjectiveState, Push, Staffing, Team, Vec3,
};

/// A player's number in the game, by which frames name them.
pub type Slot = u16;
