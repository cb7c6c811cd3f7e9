//! Team Fortress 2's rounds, spies and buildings.

use fragmind_world::{Aabb, BuildingKind, Vec3};
use serde::Deserialize;

use crate::WeaponId;

/// Seconds in the states in which nobody plays.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rounds {
    /// Before the first round.
    pub waiting: f32,
    /// Before each, with everyone held still.
    pub preround: f32,
    pub over: f32,
}

/// Times are seconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stealth {
    /// To vanish, and to come back. A spy cannot attack until wholly back.
    pub fade: [f32; 2],
    /// To use the cloak up, and to get it back.
    pub charge: [f32; 2],
    pub disguising: f32,
}

/// What engineers build.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Buildings {
    #[serde(rename = "metal")]
    pub(crate) metal_name: String,
    /// An index into [`Game::ammo`](crate::Game::ammo).
    #[serde(skip)]
    pub metal: usize,
    pub upgrade_cost: i32,
    /// The metal that one blow puts into an upgrade, or into repairs at three points of health for each.
    pub metal_per_blow: i32,
    pub sentry: Blueprint,
    pub teleporter: Blueprint,
    #[serde(rename = "sentry_weapons")]
    pub(crate) weapon_names: [String; 2],
    /// Its gun, and the rockets of its last level.
    #[serde(skip)]
    pub weapons: [WeaponId; 2],
    /// Degrees a second.
    pub turn_rate: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    pub cost: i32,
    pub seconds: f32,
    /// These go by level.
    pub health: [i32; 3],
    /// Seconds between shots, or between passengers.
    pub interval: [f32; 3],
}

impl Buildings {
    pub const LAST_LEVEL: usize = 2;

    pub fn blueprint(&self, kind: BuildingKind) -> &Blueprint {
        if kind == BuildingKind::Sentry { &self.sentry } else { &self.teleporter }
    }

    /// Around the origin of a player who stands in its place.
    pub fn bounds(kind: BuildingKind) -> Aabb {
        Aabb::new(Vec3::splat(-24.0), Vec3::new(24.0, 24.0, if kind == BuildingKind::Sentry { 42.0 } else { -12.0 }))
    }
}
