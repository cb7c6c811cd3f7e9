//! Items that a host puts into play.

use serde::{Deserialize, Serialize};

use crate::{Vec3, WeaponId};

/// Something to pick up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Item {
    /// The kind says what it gives.
    pub kind: ItemKind,
    /// This is the point of the floor that it lies on or hovers over.
    pub position: Vec3,
    /// It comes back this many seconds after it is taken, and every bot knows its place and times
    /// it. With `None` only the bots that see it know of it, as befits a dropped item.
    pub respawn: Option<f32>,
    /// It is there now.
    pub present: bool,
}

impl Item {
    /// Describes an item that is there now.
    pub fn new(kind: ItemKind, position: Vec3, respawn: Option<f32>) -> Self {
        Self {
            kind,
            position,
            respawn,
            present: true,
        }
    }
}

/// What an item gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ItemKind {
    /// It heals this many points, up to full health.
    Health(i32),
    /// It gives this many points of armour, up to twice the full health.
    Armour(i32),
    /// It gives the weapon, with the rounds that the weapon comes with.
    Weapon(WeaponId),
    /// It gives this many rounds for the weapon.
    Ammo(WeaponId, i32),
    /// It is anything else that is always worth having.
    Powerup,
}
