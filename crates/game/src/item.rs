//! The kinds of item that players pick up, and what each gives.

use fragmind_world::Marks;
use serde::{Deserialize, Serialize};

use crate::WeaponId;

/// An index into [`Game::items`](crate::Game::items).
pub type ItemId = usize;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub classname: String,
    /// The game's servers know the item by this number.
    pub number: Option<u8>,
    pub gives: ItemEffect,
    /// This counts points, rounds or seconds, according to what the item gives.
    pub amount: i32,
    /// The item returns this many seconds after it is taken.
    pub respawn_seconds: f32,
    /// The respawn time starts only when whoever took the item is back at full health or below.
    pub respawns_after_decay: bool,
    /// An item that has this is a charger. It gives this many points a second to whoever uses it,
    /// until its amount has run out.
    pub charge_rate: Option<f32>,
}

impl Item {
    pub fn new(classname: String, gives: ItemEffect, amount: i32, respawn: f32) -> Self {
        Self {
            classname,
            number: None,
            gives,
            amount,
            respawn_seconds: respawn,
            respawns_after_decay: false,
            charge_rate: None,
        }
    }
}

/// What a player gains from an item.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ItemEffect {
    Health {
        limit: i32,
    },
    Armour {
        limit: i32,
    },
    /// This armour absorbs its own share of damage, and replaces any armour that is worth less.
    ReplacementArmour {
        share: f32,
    },
    LongJump,
    Weapon(WeaponId),
    /// The number is an index into [`Game::ammo`](crate::Game::ammo).
    Ammo(usize),
    Powerup(Powerup),
    Holdable(Holdable),
    /// A crate holds researched weapons: one of the newest at ranks 1 to 3, and all others at 0.
    Crate(u8),
    /// The game knows the class name, but the item has no part in the modes played here.
    Nothing,
}

impl ItemEffect {
    /// Tells whether the item gives health or armour.
    pub fn adds_toughness(self) -> bool {
        matches!(
            self,
            Self::Health { .. } | Self::Armour { .. } | Self::ReplacementArmour { .. }
        )
    }

    /// Returns the flag of a waypoint that stands for such an item.
    pub fn waypoint_mark(self) -> Marks {
        match self {
            Self::Health { .. } => Marks::HEALTH,
            Self::Armour { .. } | Self::ReplacementArmour { .. } => Marks::ARMOUR,
            Self::Weapon(_) | Self::Crate(_) => Marks::WEAPON,
            Self::Ammo(_) => Marks::AMMO,
            Self::LongJump | Self::Powerup(_) | Self::Holdable(_) | Self::Nothing => Marks::ITEM,
        }
    }

    pub fn weapon(self) -> Option<WeaponId> {
        if let Self::Weapon(weapon) = self {
            Some(weapon)
        } else {
            None
        }
    }
}

/// An effect that a player has for a limited time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[warn(missing_docs)]
#[non_exhaustive]
pub enum Powerup {
    /// The player deals more damage.
    Quad,
    /// The player takes less damage, and none from lava or slime.
    Suit,
    /// The player runs and fires faster.
    Haste,
    /// The player can be seen only from close by.
    Invisibility,
    /// The player's health grows back.
    Regeneration,
    /// The player moves freely in the air.
    Flight,
    /// The player takes no damage.
    Invulnerability,
    /// The player deals double damage.
    Strength,
    /// The player takes half damage.
    Resistance,
}

#[doc(hidden)]
impl Powerup {
    pub const ALL: [Self; 9] = [
        Self::Quad,
        Self::Suit,
        Self::Haste,
        Self::Invisibility,
        Self::Regeneration,
        Self::Flight,
        Self::Invulnerability,
        Self::Strength,
        Self::Resistance,
    ];
}

/// An item that a player carries until they use it. A player can carry only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[warn(missing_docs)]
#[non_exhaustive]
pub enum Holdable {
    /// Restores the health that the player spawned with.
    Medkit,
    /// Moves the player to a spawn point.
    Teleporter,
}
