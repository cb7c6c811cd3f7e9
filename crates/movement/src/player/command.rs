//! A player's input for one tick.

use fragmind_game::{ClassId, Game, WeaponId};
use fragmind_world::{Angles, BuildingKind, Vec3};
use serde::{Deserialize, Serialize};

/// A player can look at most this many degrees up or down. Quake III counts 65,536 to a turn.
pub const MAX_PITCH_DEGREES: f32 = 16000.0 * 360.0 / 65536.0;

/// What a player sends: keys, buttons and view angles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// The direction in which the player wants to look.
    pub view: Angles,
    /// The movement keys that the player holds.
    pub keys: Keys,
    /// The trigger is held. A dead bot holds it when it wants to respawn.
    pub attack: bool,
    /// The weapon's secondary fire is held. It takes precedence over `attack`.
    pub secondary: bool,
    /// The player wants to fill the clip.
    pub reload: bool,
    /// The player looks down the weapon's sights.
    pub sights: bool,
    /// The player sprints, in a game that has that. Firing, aiming and crouching end a sprint.
    pub sprint: bool,
    /// The player uses the holdable item that they carry.
    pub use_item: bool,
    /// The player presses the use key, to work a door, button or charger that is close by.
    pub operate: bool,
    /// The weapon to hold, or `None` to keep the present one.
    pub weapon: Option<WeaponId>,
    /// A one-off action, which is given for one tick only.
    pub special: Option<Special>,
    /// This makes a struct literal end in `..`, which leaves room for more fields.
    #[doc(hidden)]
    pub _more: (),
}

#[doc(hidden)]
impl Command {
    /// Returns the factor that sprinting or aiming puts on the running speed.
    pub fn speed_factor(&self, game: &Game) -> f32 {
        let is_free_to_sprint = !self.attack && !self.secondary && self.keys.up >= 0;
        if self.sights {
            game.player.aiming_speed_factor
        } else if self.sprint && is_free_to_sprint {
            game.player.sprint_factor
        } else {
            1.0
        }
    }
}

/// An action for which a player of Team Fortress 2 has a menu or a separate key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Special {
    /// A spy fades from sight.
    Cloak,
    /// A spy becomes visible again.
    Uncloak,
    /// A spy passes for an enemy of this class.
    Disguise(ClassId),
    /// An engineer builds where they stand, which replaces their earlier building of that kind.
    Build(BuildingKind),
    /// The player stands still and taunts.
    Taunt,
    /// The player just leaves the floor, as an Eliminator bot does to press a button under its feet.
    Hop,
}

/// Movement input relative to the view. Each axis runs from -127 to 127.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys {
    /// The player moves forwards above 0, and backwards below it.
    pub forward: i8,
    /// The player moves right above 0, and left below it.
    pub right: i8,
    /// The player jumps or swims up from 10, and crouches or swims down below 0.
    pub up: i8,
    /// The player crouches even while `up` jumps, in games that have a key for it.
    pub duck: bool,
}

impl Keys {
    /// The value of a key that is held all the way down.
    pub const FULL: i8 = 127;
    /// The smallest value of `up` that jumps.
    pub const LEAST_JUMP: i8 = 10;

    /// Returns whether the jump key is down.
    pub fn jumps(self) -> bool {
        self.up >= Self::LEAST_JUMP
    }

    /// Returns the input as a vector of forward, right and up. The strongest key sets its length,
    /// from 0 to 1.
    pub fn wish(self) -> Vec3 {
        let axes = Vec3::new(self.forward.into(), self.right.into(), self.up.into());
        let strength = axes.abs().max_element() / f32::from(Self::FULL);
        axes.normalize_or_zero() * strength
    }

    /// Returns the keys that move along `direction` at `share` of the full speed. The direction is
    /// given as forward, right and up.
    pub fn wishing(direction: Vec3, share: f32) -> Self {
        let strongest = direction.abs().max_element().max(f32::MIN_POSITIVE);
        let axes = (direction / strongest * share.min(1.0) * f32::from(Self::FULL)).round();
        Self {
            forward: axes.x as i8,
            right: axes.y as i8,
            up: axes.z as i8,
            duck: false,
        }
    }
}
