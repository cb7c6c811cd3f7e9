use std::sync::Arc;

use glam::Vec3;

use crate::{Aabb, Collision, Contents, MoverId};

/// A volume that acts on the players who touch it.
#[derive(Clone)]
pub struct Trigger {
    pub volume: Volume,
    pub actions: Vec<Action>,
    /// Seconds until it can fire again.
    pub cooldown: f32,
    /// Seconds from the start of a match until it can first fire.
    pub starts_after: f32,
    /// The bit of a key that it takes from whoever sets it off; 0 if it needs none.
    pub key: u8,
}

impl Trigger {
    pub fn new(volume: Volume, actions: Vec<Action>, cooldown: f32) -> Self {
        Self { volume, actions, cooldown, starts_after: 0.0, key: 0 }
    }

    /// The bit of the key that it hands out; 0 if none.
    pub fn gives_key(&self) -> u8 {
        self.effects().find_map(|effect| if let Effect::Key(key) = effect { Some(*key) } else { None }).unwrap_or(0)
    }
    /// The effects that follow at once.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.actions.iter().filter(|action| action.delay == 0.0).map(|action| &action.effect)
    }

    /// Whether it throws or teleports.
    pub fn launches(&self) -> bool {
        self.effects().any(Effect::launches)
    }

    pub fn teleports(&self) -> bool {
        self.effects().any(|effect| matches!(effect, Effect::Teleport { .. }))
    }

    pub fn hurts(&self) -> bool {
        self.effects().any(|effect| matches!(effect, Effect::Hurt { .. }))
    }
}

#[derive(Clone)]
pub struct Volume {
    pub bounds: Aabb,
    /// Narrows the bounds down, if it is more than a box.
    pub shape: Option<Arc<dyn Collision>>,
}

impl Volume {
    #[inline]
    pub fn touches(&self, origin: Vec3, hull: &Aabb) -> bool {
        self.bounds.overlaps(&hull.at(origin))
            && self.shape.as_ref().is_none_or(|shape| shape.overlaps(origin, hull, Contents::all()))
    }
}

/// One end of a chain of targets, with the delays on the way added up.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub delay: f32,
    pub effect: Effect,
    /// It is what an entity's outputs are expected to do. A host that runs the map's script leaves it to that.
    pub is_scripted: bool,
}

impl From<Effect> for Action {
    fn from(effect: Effect) -> Self {
        Self { delay: 0.0, effect, is_scripted: false }
    }
}

/// What a trigger does, to the level or to whoever has set it off.
#[derive(Clone, Debug, PartialEq)]
#[warn(missing_docs)]
#[non_exhaustive]
pub enum Effect {
    /// Sets a mover off.
    Move(MoverId),
    /// Keeps a mover from being set off, or lets it be again.
    Lock {
        /// Its index in the level.
        mover: MoverId,
        /// From now on.
        is_locked: bool,
    },
    /// Replaces a player's velocity.
    Push(Push),
    /// Carries players along at its level speed while they are in it, and accelerates them by its upward one.
    Wind(Vec3),
    /// Puts a player somewhere else.
    Teleport {
        /// Where they appear.
        origin: Vec3,
        /// The way that they then face.
        yaw: f32,
    },
    /// Damage that is nobody's.
    Hurt {
        /// In points of health.
        damage: i32,
    },
    /// Hands out the item of this class name.
    Give {
        /// As a map has it.
        classname: String,
        /// In place of the item's usual amount.
        count: Option<i32>,
    },
    /// Hands out the key with this bit.
    Key(u8),
    /// Ends all of a player's.
    StripPowerups,
    /// Fires the weapon of this name.
    Shoot {
        /// As the game file has it.
        weapon: String,
        /// Of the muzzle.
        origin: Vec3,
        /// Of length 1.
        direction: Vec3,
    },
}

#[doc(hidden)]
impl Effect {
    /// Whether it takes a player somewhere whether they like it or not.
    pub fn launches(&self) -> bool {
        match self {
            Self::Wind(wind) => wind.z > 600.0 || crate::flat(*wind).length() > 300.0,
            _ => matches!(self, Self::Push(_) | Self::Teleport { .. }),
        }
    }
}

/// How a pad throws.
#[derive(Clone, Copy, Debug, PartialEq)]
#[warn(missing_docs)]
#[non_exhaustive]
pub enum Push {
    /// The same under any gravity.
    Velocity(Vec3),
    /// The throw whose highest point is this far from its start, under whatever gravity there is.
    ToApex(Vec3),
    /// The throw that gets this far in so many seconds.
    Through(Vec3, f32),
}

#[doc(hidden)]
impl Push {
    pub fn velocity(self, gravity: f32) -> Vec3 {
        match self {
            Self::Velocity(velocity) => velocity,
            Self::Through(offset, seconds) => offset / seconds + Vec3::Z * 0.5 * gravity * seconds,
            Self::ToApex(offset) => {
                let seconds = (2.0 * offset.z / gravity).sqrt();
                if seconds > 0.0 { (offset / seconds).with_z(gravity * seconds) } else { Vec3::ZERO }
            }
        }
    }
}
