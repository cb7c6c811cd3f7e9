//! Computer players for first-person shooters.
//!
//! Describe your [`Game`] and a [`Level`], build a [`Venue`] of them, and put [`Bots`] in it. Then,
//! each tick:
//!
//! 1. tell them where everyone is with [`Bots::update`], and what has happened with the `report_` methods;
//! 2. let them [`think`](Bots::think);
//! 3. read each bot's [`Command`], and apply it as you would a person's input.
//!
//! Everything is in your game's own units and axes, which a [`Space`] names. A position is where a
//! player's feet are. You may tell the bots everything: each knows only what its own senses make of
//! it.
//!
//! ```
#![doc = include_str!("../examples/shortest.rs")]
//! ```
#![deny(missing_docs)]

mod barrier;
mod bots;
mod concealment;
mod error;
mod game;
mod geometry;
mod handle;
mod host_behaviour;
mod host_collision;
mod internal;
mod item;
mod level;
mod limits;
mod link;
pub mod native;
mod objective;
mod obstacles;
mod order;
mod player;
mod space;
mod tactics;
mod turned_box;
mod venue;
mod volume;
mod weapon;

pub use barrier::{Barrier, BarrierState};
pub use bots::{Bots, Line, Meaning, Notice, Reason, Restored};
pub use concealment::Concealment;
pub use error::{Error, Result};
pub use game::{Game, Movement, Shape, SoundRanges};
pub use geometry::Geometry;
pub use handle::{
    BarrierId, ConcealmentId, GeometryId, ItemId, LinkId, ObjectiveId, PlayerId, VolumeId,
};
pub use host_behaviour::{Behaviour, Bot, Contact, Progress, Transition};
pub use host_collision::{CapsuleCollision, Collision, Hit};
pub use item::{Item, ItemKind};
pub use level::Level;
pub use link::{Link, LinkKind, OnLink};
pub use objective::{Objective, ObjectiveKind};
pub use order::Order;
pub use player::{BotOptions, Brain, Command, PlayerState, Skill, Team};
pub use space::{Axes, Space, Vec3};
pub use tactics::{Pace, Place, PlaceQuery, PlaceTest};
pub use turned_box::Rotation;
pub use venue::Venue;
pub use volume::{Volume, VolumeRule};
pub use weapon::{Weapon, WeaponId};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tactics.md")]
struct Tactics;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tutorials/game.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../tests/release-0.1/programs.md")]
struct ReleasedPrograms;
