//! What engineers build.

use fragmind_game::Buildings;
use fragmind_world::{BuildingKind, PlayerId, Team, Vec3};
use serde::{Deserialize, Serialize};

/// A sentry, a dispenser, or one end of a teleporter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Building {
    /// A number that stays the same for as long as the building stands.
    pub id: u32,
    /// The kind of building that this is.
    pub kind: BuildingKind,
    /// The team that the building belongs to.
    pub team: Option<Team>,
    /// The engineer who built it, or `None` if it is part of the map.
    pub owner: Option<PlayerId>,
    /// The origin that a player would have who stood in the building's place.
    pub origin: Vec3,
    /// The building's health, in points.
    pub health: i32,
    /// The upgrade level, from 0 to 2.
    pub level: usize,
    /// The metal that has gone towards the next level.
    pub metal: i32,
    /// How far construction has got, from 0 to 1. The building works once this is 1.
    pub progress: f32,
    /// The player whom a sentry has locked on to.
    pub target: Option<PlayerId>,
    /// The position of the exit, if this is a teleporter entrance that is ready.
    pub leads_to: Option<Vec3>,
}

impl Building {
    /// Creates a building whose construction has just begun, and that has no owner.
    pub fn new(id: u32, kind: BuildingKind, team: Option<Team>, origin: Vec3, health: i32) -> Self {
        Self {
            id,
            kind,
            team,
            owner: None,
            origin,
            health,
            level: 0,
            metal: 0,
            progress: 0.0,
            target: None,
            leads_to: None,
        }
    }

    /// Returns whether the building is in a player's way. As in Team Fortress 2, its builder's teammates
    /// walk through it, and a teleporter is low enough to step onto.
    pub fn blocks(&self, player: PlayerId, team: Option<Team>) -> bool {
        let is_tall = matches!(self.kind, BuildingKind::Sentry | BuildingKind::Dispenser);
        is_tall && (self.owner == Some(player) || team.is_none() || team != self.team)
    }

    /// Returns whether the building is unfinished or damaged.
    pub(crate) fn needs_repair(&self, rules: &Buildings) -> bool {
        let level = self.level.min(Buildings::MAX_LEVEL);
        self.progress < 1.0 || self.health < rules.blueprint(self.kind).health[level]
    }

    /// Returns whether the building can be repaired or upgraded.
    pub(crate) fn has_use_for_metal(&self, rules: &Buildings) -> bool {
        self.needs_repair(rules) || self.level < Buildings::MAX_LEVEL
    }
}
