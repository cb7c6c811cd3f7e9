//! Zones, flags and bombs that a host has its teams play for.

use serde::{Deserialize, Serialize};

use crate::{PlayerId, Team, Vec3};

/// Something that teams play for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Objective {
    /// The kind says how it is played for.
    pub kind: ObjectiveKind,
    /// This is the point of the floor at the middle of a zone or a site, at a flag's stand, or under a bomb.
    pub position: Vec3,
    /// This team holds the zone, defends the site, or owns the flag or the bomb.
    pub team: Option<Team>,
}

impl Objective {
    /// Describes an objective. All but a zone must have a team.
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
    /// The objective is a site that its team defends. An enemy plants a bomb there by holding
    /// [`operate`](crate::Command::operate).
    BombSite {
        /// Planting works within this distance, which should be a metre or more.
        radius: f32,
        /// Planting takes this long.
        seconds: f32,
    },
    /// The objective is its team's bomb, in this player's hands. Without a bomb, any attacker plants.
    CarriedBomb(PlayerId),
    /// The objective is its team's bomb, which lies at its position until one of them touches it.
    DroppedBomb,
    /// The objective is a bomb that its team has planted. The sites do not count while there is one.
    /// Tell its fuse with [`report_time_left`](crate::Bots::report_time_left).
    PlantedBomb {
        /// Defusing works within this distance, which should be a metre or more.
        radius: f32,
        /// Defusing takes this long.
        seconds: f32,
    },
}
