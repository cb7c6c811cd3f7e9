//! What can appear, change and vanish during play.

use crate::{PlayerId, Team, Vec3, WeaponId};

/// Something to pick up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What it gives.
    pub kind: ItemKind,
    /// Of the floor that it lies on or hovers over.
    pub position: Vec3,
    /// The seconds after which it comes back, in which case every bot knows its place and times it. Without them it is
    /// known only to bots that see it, as befits a dropped one.
    pub respawn: Option<f32>,
    /// Whether it is there now.
    pub present: bool,
}

impl Item {
    /// One that is there.
    pub fn new(kind: ItemKind, position: Vec3, respawn: Option<f32>) -> Self {
        Self { kind, position, respawn, present: true }
    }
}

/// What an item gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ItemKind {
    /// So many points, up to full health.
    Health(i32),
    /// So many points, up to twice the full health.
    Armour(i32),
    /// With the rounds that it comes with.
    Weapon(WeaponId),
    /// So many rounds for a weapon.
    Ammo(WeaponId, i32),
    /// Anything else that is always worth having.
    Powerup,
}

/// A box that may be in the way: a door, a crate, a force field. Leave it out of the level's own geometry.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Barrier {
    /// Two that are opposite.
    pub corners: [Vec3; 2],
    /// Whether it is in the way now.
    pub state: BarrierState,
}

impl Barrier {
    /// With all that there is to say about one.
    pub fn new(corners: [Vec3; 2], state: BarrierState) -> Self {
        Self { corners, state }
    }
}

/// What a barrier does to bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BarrierState {
    /// Nothing.
    Open,
    /// A door that opens for whoever comes or [operates](crate::Command::operate) it. Routes lead through, but sight does not.
    Shut,
    /// Neither sight nor routes do.
    Blocked,
}

/// Something that teams play for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Objective {
    /// How it is played for.
    pub kind: ObjectiveKind,
    /// Of the floor at a zone's middle, or at a flag's stand.
    pub position: Vec3,
    /// Who holds a zone, or whose flag it is.
    pub team: Option<Team>,
}

impl Objective {
    /// With all that there is to say about one.
    pub fn new(kind: ObjectiveKind, position: Vec3, team: Option<Team>) -> Self {
        Self { kind, position, team }
    }
}

/// Zones are played for unless each team has a flag.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectiveKind {
    /// It is taken by standing within this radius.
    Zone(f32),
    /// A flag that the other team is to carry to its own, at its stand.
    Flag,
    /// A flag in a player's hands.
    CarriedFlag(PlayerId),
    /// A flag that lies here.
    DroppedFlag(Vec3),
}
