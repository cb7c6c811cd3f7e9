//! The sentry guns, dispensers and teleporters that Team Fortress 2's engineers build.

use fragmind_world::{Aabb, BuildingKind, Vec3};
use serde::Deserialize;

use crate::WeaponId;

const SENTRY_BOUNDS: Aabb = Aabb {
    min: Vec3::splat(-24.0),
    max: Vec3::new(24.0, 24.0, 42.0),
};
const DISPENSER_BOUNDS: Aabb = Aabb {
    min: Vec3::new(-20.0, -20.0, -24.0),
    max: Vec3::new(20.0, 20.0, 31.0),
};
const TELEPORTER_BOUNDS: Aabb = Aabb {
    min: Vec3::splat(-24.0),
    max: Vec3::new(24.0, 24.0, -12.0),
};

/// The rules for all buildings.
#[derive(Clone, Debug)]
pub struct Buildings {
    /// Buildings are paid for with this ammunition, an index into
    /// [`Game::ammo`](crate::Game::ammo).
    pub metal_ammo: usize,
    pub upgrade_cost: i32,
    /// One hit of the repair tool spends this much metal on an upgrade, or on repairs at three
    /// points of health for each unit.
    pub metal_per_hit: i32,
    pub sentry: Blueprint,
    pub teleporter: Blueprint,
    pub dispenser: Blueprint,
    pub sentry_gun: WeaponId,
    /// A sentry also fires this weapon at its highest level.
    pub sentry_rockets: WeaponId,
    /// A sentry turns this many degrees a second.
    pub turn_rate: f32,
}

/// The rules for one kind of building.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    pub cost: i32,
    #[serde(rename = "seconds")]
    pub build_seconds: f32,
    /// The building has this much health at each level.
    pub health: [i32; 3],
    /// This many seconds pass between shots, passengers or points of health, at each level.
    pub interval: [f32; 3],
}

impl Blueprint {
    /// A game file that describes no dispenser has Team Fortress 2's.
    pub(crate) fn usual_dispenser() -> Self {
        Self {
            cost: 100,
            build_seconds: 20.0,
            health: [150, 180, 216],
            interval: [0.1, 0.067, 0.05],
        }
    }
}

impl Buildings {
    /// Levels count from 0.
    pub const MAX_LEVEL: usize = 2;

    pub fn blueprint(&self, kind: BuildingKind) -> &Blueprint {
        if kind == BuildingKind::Sentry {
            &self.sentry
        } else if kind == BuildingKind::Dispenser {
            &self.dispenser
        } else {
            &self.teleporter
        }
    }

    /// Returns a building's box, relative to the origin of a player who stands in its place.
    pub fn bounds(kind: BuildingKind) -> Aabb {
        if kind == BuildingKind::Sentry {
            SENTRY_BOUNDS
        } else if kind == BuildingKind::Dispenser {
            DISPENSER_BOUNDS
        } else {
            TELEPORTER_BOUNDS
        }
    }
}
