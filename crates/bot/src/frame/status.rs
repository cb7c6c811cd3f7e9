//! What a player knows of themself.

use fragmind_game::{Inventory, WeaponId};
use fragmind_movement::Body;
use fragmind_world::{Team, Vec3};
use serde::{Deserialize, Serialize};

use super::player::Guise;

/// At this depth of liquid, a body's eyes are under the surface.
const SUBMERGED_DEPTH: u8 = 3;

/// What a player knows of themself. The host gives each bot its own, beside the frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// The player's team. A player without one is everybody's enemy.
    pub team: Option<Team>,
    /// Where the player is, and how they move.
    pub body: Body,
    /// The player's health, armour, weapons and other items.
    pub inventory: Inventory,
    /// Whether the player carries an objective.
    pub has_flag: bool,
    /// The weapon that the player holds, or is changing to.
    pub weapon: WeaponId,
    /// The number of seconds until the weapon can fire.
    pub reload: f32,
    /// Whether the player is filling the weapon's clip.
    pub is_reloading: bool,
    /// The number of seconds for which the weapon has been charging, if it is.
    pub charge: Option<f32>,
    /// The damage that the player has taken since the last frame.
    pub hurt: Option<Hurt>,
    /// The damage that the player has dealt to enemies since the last frame, as the game's hit
    /// sound tells it.
    pub damage_dealt: i32,
    /// The position of another player whom this one has bumped into since the last frame.
    pub bumped: Option<Vec3>,
    /// A spy's cloak and disguise. Leave it at the default for anyone else.
    pub guise: Guise,
    /// Leaves room for more fields, by making a literal end in `..`.
    #[doc(hidden)]
    pub _more: (),
}

impl Status {
    /// Creates the status of a player who is on no team, and to whom nothing has happened.
    pub fn new(body: Body, inventory: Inventory, weapon: WeaponId) -> Self {
        Self {
            team: None,
            body,
            inventory,
            has_flag: false,
            weapon,
            reload: 0.0,
            is_reloading: false,
            charge: None,
            hurt: None,
            damage_dealt: 0,
            bumped: None,
            guise: Guise::default(),
            _more: (),
        }
    }

    pub(crate) fn is_submerged(&self) -> bool {
        self.body.depth == SUBMERGED_DEPTH
    }

    /// Returns whether a player of `team` is on this player's side.
    pub(crate) fn is_allied_with(&self, team: Option<Team>) -> bool {
        team.is_some() && team == self.team
    }
}

/// Damage that a player has taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hurt {
    /// The amount of damage, in points.
    pub damage: i32,
    /// The direction from the player towards the source, if another player dealt the damage.
    pub direction: Option<Vec3>,
}
