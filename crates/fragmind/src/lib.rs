//! Computer players for first-person shooters.
//!
//! Describe your [`Game`] and a [`Level`], build a [`Venue`] of them, and put [`Bots`] in it. Then, each tick:
//!
//! 1. tell them where everyone is with [`Bots::update`], and what has happened with the `report_` methods;
//! 2. let them [`think`](Bots::think);
//! 3. read each bot's [`Command`], and apply it as you would a person's input.
//!
//! Everything is in your game's own units and axes, which a [`Space`] names. A position is where a player's feet are.
//! You may tell the bots everything: each knows only what its own senses make of it.
//!
//! ```
#![doc = include_str!("../examples/shortest.rs")]
//! ```
#![deny(missing_docs)]

mod behaviour;
mod bots;
mod collision;
mod engine;
mod error;
mod game;
mod handle;
mod level;
pub mod native;
mod order;
mod player;
mod space;
mod things;
mod venue;

pub use behaviour::{Behaviour, Bot, Contact, Progress, Transition};
pub use bots::{Bots, Line, Meaning, Notice, Reason};
pub use collision::{Collision, Hit};
pub use error::{Error, Result};
pub use game::{Game, Movement, Weapon, WeaponId};
pub use handle::{BarrierId, ItemId, ObjectiveId, PlayerId};
pub use level::Level;
pub use order::Order;
pub use player::{BotOptions, Brain, Command, PlayerState, Skill, Team};
pub use space::{Axes, Space, Vec3};
pub use things::{Barrier, BarrierState, Item, ItemKind, Objective, ObjectiveKind};
pub use venue::Venue;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Guide;
