//! Computer players for first-person shooters.
//!
//! A host is a game that has bots in it. It makes a [`Venue`] for the level and adds its [`Bots`]. Then, each tick,
//! it describes the world in a [`Frame`] and each player in a [`Status`], and reads back a [`Command`] for each bot:
//! the keys and view angles that a person would send.

pub use fragmind_director::{BotSpec, Bots};
pub use fragmind_game::{Game, Inventory, Mode, Skill};
pub use fragmind_mind::{
    Asset, AssetKind, AssetState, BrainKind, Building, Call, Change, Decision, Dropped, Flag, FlagState, Frame, Guise,
    Hurt, Kill, Missile, Order, Personality, Player, Sound, SoundKind, Status, Venue, musketeer,
};
pub use fragmind_movement::{Body, Command, Keys, Machinery, Special};
pub use fragmind_nav::Nav;
pub use fragmind_world::{Angles, Level, PlayerId, Team, Vec3};
