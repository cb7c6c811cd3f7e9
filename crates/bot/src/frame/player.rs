//! What can be seen of a player.

use fragmind_game::{ClassId, MovementProfile, WeaponId};
use fragmind_movement::Body;
use fragmind_world::{Aabb, PlayerId, Team, Vec3};
use serde::{Deserialize, Serialize};

/// Players count as touching when their boxes are within this many units of each other.
const BUMP_MARGIN: f32 = 2.0;

/// What anyone who looks at a player can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The player's slot.
    pub id: PlayerId,
    /// The player's team. A player without one is everybody's enemy.
    pub team: Option<Team>,
    /// The origin of the player's collision box.
    pub origin: Vec3,
    /// The player's velocity, in units a second.
    pub velocity: Vec3,
    /// Whether the player is crouching, and so has the lower collision box.
    pub crouched: bool,
    /// Whether the player stands on something, and so is not falling.
    pub on_ground: bool,
    /// The weapon in the player's hand, if the host can tell.
    pub weapon: Option<WeaponId>,
    /// Whether the player glows with a powerup that multiplies damage.
    pub has_quad: bool,
    /// Whether the player is a bot, fragmind's or any other. Some settings tell bots from people.
    pub is_bot: bool,
    /// Whether the player can be seen only from close by.
    pub is_invisible: bool,
    /// How hard the player is to make out, from 0 (plain to see) to 1 (not at all).
    pub camouflage: f32,
    /// The player's class, in a game that has classes.
    pub class: Option<ClassId>,
    /// The fraction of the player's health that is missing. Only teammates learn of it.
    pub wounds: f32,
    /// A spy's cloak and disguise. Leave it at the default for anyone else.
    pub guise: Guise,
    /// Leaves room for more fields, by making a literal end in `..`.
    #[doc(hidden)]
    pub _more: (),
}

#[doc(hidden)]
impl Player {
    /// Returns the origin of another of `players` whom the body of the player in `slot` is touching.
    pub fn touching<'a>(
        players: impl IntoIterator<Item = &'a Self>,
        slot: PlayerId,
        body: &Body,
        movement: &MovementProfile,
    ) -> Option<Vec3> {
        let reach = Self::touching_origins(body, movement);
        let mut others = players.into_iter().filter(|other| other.id != slot);
        Some(others.find(|other| reach.contains(other.origin))?.origin)
    }

    /// Returns the box in which the origin of anyone who touches `body` lies.
    pub fn touching_origins(body: &Body, movement: &MovementProfile) -> Aabb {
        let touching = body.bounds(movement).touched_by(&movement.standing);
        touching.grown(Vec3::splat(BUMP_MARGIN))
    }
}

/// A spy's cloak and disguise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guise {
    /// How far the spy has faded, from 0 (plain to see) to 1 (invisible).
    pub cloak: f32,
    /// Whether the cloak is switched on.
    pub is_cloaking: bool,
    /// The fraction of the cloak's power that is left.
    pub charge: f32,
    /// The class of the enemy's team that the spy is disguised as.
    pub disguise: Option<ClassId>,
    /// The number of seconds until the disguise is complete.
    pub disguising: f32,
}

#[doc(hidden)]
impl Guise {
    /// Returns whether the spy wears a disguise that is complete.
    pub fn is_disguised(&self) -> bool {
        self.disguise.is_some() && self.disguising == 0.0
    }

    /// Returns whether the spy uses a disguise or the cloak, complete or not.
    pub fn is_undercover(&self) -> bool {
        self.disguise.is_some() || self.is_cloaking
    }
}
