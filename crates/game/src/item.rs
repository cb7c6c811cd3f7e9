use fragmind_world::Marks;
use serde::Deserialize;

use crate::WeaponId;

/// An index into [`Game::items`](crate::Game::items).
pub type ItemId = usize;

#[derive(Clone, Debug)]
pub struct Item {
    pub classname: String,
    /// What the game's servers call it.
    pub number: Option<u8>,
    pub gives: Gives,
    /// Points, rounds or seconds.
    pub amount: i32,
    pub respawn: f32,
    /// Its respawn time starts when its taker is back at full health or below.
    pub waits_until_spent: bool,
    /// It is a charger, which gives this many points a second to whoever uses it, until its amount has run out.
    pub flow: Option<f32>,
}

impl Item {
    pub fn plain(classname: String, gives: Gives, amount: i32, respawn: f32) -> Self {
        Self { classname, number: None, gives, amount, respawn, waits_until_spent: false, flow: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gives {
    Health {
        limit: i32,
    },
    Armour {
        limit: i32,
    },
    /// Armour that absorbs this share of damage. It replaces any that is worth less.
    Plate {
        share: f32,
    },
    LongJump,
    Weapon(WeaponId),
    /// An index into [`Game::ammo`](crate::Game::ammo).
    Ammo(usize),
    Powerup(Powerup),
    Holdable(Holdable),
    /// Researched weapons: with 1 to 3 one of the newest, and with 0 all the others.
    Crate(u8),
    /// The game knows the class, but it has no part in the modes played here.
    Nothing,
}

impl Gives {
    /// The flag of a waypoint that stands for such an item.
    pub fn mark(self) -> Marks {
        match self {
            Self::Health { .. } => Marks::HEALTH,
            Self::Armour { .. } | Self::Plate { .. } => Marks::ARMOUR,
            Self::Weapon(_) | Self::Crate(_) => Marks::WEAPON,
            Self::Ammo(_) => Marks::AMMO,
            _ => Marks::ITEM,
        }
    }
    pub fn weapon(self) -> Option<WeaponId> {
        if let Self::Weapon(weapon) = self { Some(weapon) } else { None }
    }
}

/// What works for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[warn(missing_docs)]
#[non_exhaustive]
pub enum Powerup {
    /// More damage dealt.
    Quad,
    /// Less damage taken, and none from lava or slime.
    Suit,
    /// Faster running and firing.
    Haste,
    /// Seen only from close by.
    Invisibility,
    /// Health that grows back.
    Regeneration,
    /// Moving freely in the air.
    Flight,
    /// No damage taken.
    Invulnerability,
}

#[doc(hidden)]
impl Powerup {
    pub const ALL: [Self; 7] = [
        Self::Quad,
        Self::Suit,
        Self::Haste,
        Self::Invisibility,
        Self::Regeneration,
        Self::Flight,
        Self::Invulnerability,
    ];
}

/// Carried until used, one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[warn(missing_docs)]
#[non_exhaustive]
pub enum Holdable {
    /// Restores the health that one spawns with.
    Medkit,
    /// Takes one to a spawn point.
    Teleporter,
}
