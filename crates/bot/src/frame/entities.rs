//! The short-lived things of a match: missiles and dropped items.

use fragmind_game::{ItemId, WeaponId};
use fragmind_world::{PlayerId, Vec3};
use serde::{Deserialize, Serialize};

/// A projectile, a mine or the like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Missile {
    /// A number that stays the same for as long as the missile exists.
    pub id: u32,
    /// The player who fired it, if that is known.
    pub owner: Option<PlayerId>,
    /// The weapon that fired this missile.
    pub weapon: WeaponId,
    /// The position of the missile's centre.
    pub origin: Vec3,
    /// The missile's velocity, in units a second.
    pub velocity: Vec3,
}

/// An item that a player has left behind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    /// A number that stays the same for as long as the item lies there.
    pub id: u32,
    /// The item's number in the game's list of items.
    pub item: ItemId,
    /// The position of the item's centre.
    pub origin: Vec3,
}
