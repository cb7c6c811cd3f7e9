use fragmind_game::{ClassId, WeaponId};
use fragmind_world::{Angles, BuildingKind, Vec3};

/// How far up or down a player can look, in degrees.
pub const PITCH_LIMIT: f32 = 16000.0 * 360.0 / 65536.0;

/// What a player sends: keys, buttons and view angles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    /// Where to look.
    pub view: Angles,
    /// Which way to move.
    pub keys: Keys,
    /// The trigger is held. A dead bot holds it when it wants to respawn.
    pub attack: bool,
    /// The weapon's secondary fire, which goes before `attack`.
    pub secondary: bool,
    /// Fills the clip.
    pub reload: bool,
    /// Looks down the weapon's sights.
    pub sights: bool,
    /// Uses the item that is held.
    pub use_item: bool,
    /// Works the door, button or charger that is close by.
    pub operate: bool,
    /// The weapon to hold, or `None` to keep the present one.
    pub weapon: Option<WeaponId>,
    /// Given for one tick.
    pub special: Option<Special>,
    /// Leaves room for more fields: a literal ends in `..`.
    #[doc(hidden)]
    pub _more: (),
}

/// What a player of Team Fortress 2 has a menu or a key of its own for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Special {
    /// A spy fades from sight.
    Cloak,
    /// And comes back.
    Uncloak,
    /// A spy passes for an enemy of this class.
    Disguise(ClassId),
    /// Where the player stands, in place of any earlier one of the kind.
    Build(BuildingKind),
    /// The player stands and mocks.
    Taunt,
}

/// Movement input relative to the view, each from -127 to 127.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// Backwards below 0.
    pub forward: i8,
    /// Leftwards below 0.
    pub right: i8,
    /// Jumps or swims up from 10; crouches or swims down below 0.
    pub up: i8,
    /// Crouches even while `up` jumps, in games that have a key for it.
    pub duck: bool,
}

impl Keys {
    /// A key that is held down.
    pub const FULL: i8 = 127;
    /// The least `up` that jumps.
    pub const LEAST_JUMP: i8 = 10;

    /// Whether the jump key is down.
    pub fn jumps(self) -> bool {
        self.up >= Self::LEAST_JUMP
    }

    /// The input as forward, right and up, with the strongest key setting its length, from 0 to 1.
    pub fn wish(self) -> Vec3 {
        let keys = Vec3::new(self.forward.into(), self.right.into(), self.up.into());
        keys.normalize_or_zero() * (keys.abs().max_element() / f32::from(Self::FULL))
    }

    /// The keys that wish for `direction`, given as forward, right and up, with a share of the full speed.
    pub fn wishing(direction: Vec3, share: f32) -> Self {
        let strongest = direction.abs().max_element().max(f32::MIN_POSITIVE);
        let keys = (direction / strongest * share.min(1.0) * f32::from(Self::FULL)).round();
        Self { forward: keys.x as i8, right: keys.y as i8, up: keys.z as i8, duck: false }
    }
}
