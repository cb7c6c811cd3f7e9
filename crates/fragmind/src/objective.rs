//! Zones and flags that a host has its teams play for.

use crate::{PlayerId, Team, Vec3};

/// Something that teams play for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Objective {
    /// The kind says how it is played for.
    pub kind: ObjectiveKind,
    /// This is the point of the floor at a zone's middle, or at a flag's stand.
    pub position: Vec3,
    /// This team holds the zone, or owns the flag.
    pub team: Option<Team>,
}

impl Objective {
    /// Describes a zone or a flag. A flag must have a team.
    pub fn new(kind: ObjectiveKind, position: Vec3, team: Option<Team>) -> Self {
        Self {
            kind,
            position,
            team,
        }
    }
}

/// How an objective is played for. A team that has a flag, and an enemy with one, plays for those
/// and not for zones.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectiveKind {
    /// The objective is a zone, which is taken by standing within this radius.
    Zone(f32),
    /// The objective is a flag at its stand. Enemies try to carry it to their own.
    Flag,
    /// The objective is a flag in this player's hands.
    CarriedFlag(PlayerId),
    /// The objective is a flag that lies here.
    DroppedFlag(Vec3),
}
