//! Trigger volumes, and the effects that they and other parts of a level can have.

use std::sync::Arc;

use glam::Vec3;

use crate::{Aabb, Collision, Contents, CounterId, MoverId, TriggerId, flat};

/// A wind takes players with it, whatever they press, if it is stronger than either of these.
const MAX_RESISTIBLE_UPDRAUGHT: f32 = 600.0;
const MAX_RESISTIBLE_WIND_SPEED: f32 = 300.0;

/// A volume that acts on the players who touch it.
#[derive(Clone)]
pub struct Trigger {
    pub volume: Volume,
    pub actions: Vec<Action>,
    /// After firing, the trigger cannot fire again for this many seconds.
    pub cooldown_seconds: f32,
    /// The trigger cannot fire until this many seconds into the match. That is infinite for one
    /// that starts switched off.
    pub starts_after: f32,
    /// The trigger needs the key with this bit, and takes it from the player. With 0 it needs none.
    pub required_key: u8,
}

impl Trigger {
    pub fn new(volume: Volume, actions: Vec<Action>, cooldown: f32) -> Self {
        Self {
            volume,
            actions,
            cooldown_seconds: cooldown,
            starts_after: 0.0,
            required_key: 0,
        }
    }

    pub fn switched_on(self, starts_on: bool) -> Self {
        let starts_after = if starts_on { 0.0 } else { f32::INFINITY };
        Self {
            starts_after,
            ..self
        }
    }

    pub fn starts_off(&self) -> bool {
        self.starts_after.is_infinite()
    }

    /// Returns the bit of the key that the trigger hands out, or 0 if it hands out none.
    pub fn given_key(&self) -> u8 {
        for effect in self.immediate_effects() {
            if let Effect::Key(key) = effect {
                return *key;
            }
        }
        0
    }

    /// Lists the effects that have no delay.
    pub fn immediate_effects(&self) -> impl Iterator<Item = &Effect> {
        self.actions
            .iter()
            .filter(|action| action.delay == 0.0)
            .map(|action| &action.effect)
    }

    /// Returns whether the trigger throws or teleports players.
    pub fn launches(&self) -> bool {
        self.immediate_effects().any(Effect::launches)
    }

    pub fn teleports(&self) -> bool {
        self.immediate_effects()
            .any(|effect| matches!(effect, Effect::Teleport { .. }))
    }

    pub fn hurts(&self) -> bool {
        self.immediate_effects()
            .any(|effect| matches!(effect, Effect::Hurt { .. }))
    }
}

#[derive(Clone)]
pub struct Volume {
    pub bounds: Aabb,
    /// A volume that is not just a box has its exact shape here.
    pub shape: Option<Arc<dyn Collision>>,
}

impl Volume {
    /// A trigger with this volume is set off only by [`Effect::Fire`].
    pub const NOWHERE: Self = Self {
        bounds: Aabb::EMPTY,
        shape: None,
    };

    #[inline]
    pub fn touches(&self, origin: Vec3, hull: &Aabb) -> bool {
        self.bounds.overlaps(&hull.at(origin))
            && self
                .shape
                .as_ref()
                .is_none_or(|shape| shape.overlaps(origin, hull, Contents::all()))
    }
}

/// Fires once it has been signalled often enough: a `trigger_counter`, a `multisource` or the like.
#[derive(Clone, Debug)]
pub struct Counter {
    pub needed: i32,
    pub actions: Vec<Action>,
    /// These fire when the count falls below what is needed again.
    pub undo_actions: Vec<Action>,
}

/// The effect at the end of one of a map's chains of targets.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// This is the sum of the delays along the chain, in seconds.
    pub delay: f32,
    pub effect: Effect,
    /// The action is what an entity's outputs are expected to do. A host that runs the map's script
    /// leaves it to the script.
    pub is_scripted: bool,
}

impl From<Effect> for Action {
    fn from(effect: Effect) -> Self {
        Self {
            delay: 0.0,
            effect,
            is_scripted: false,
        }
    }
}

/// What a trigger does, to the level or to the player who has fired it.
#[derive(Clone, Debug, PartialEq)]
#[warn(missing_docs)]
#[non_exhaustive]
pub enum Effect {
    /// Activates the mover with this index in the level.
    Move(MoverId),
    /// Activates the mover with this index, or sends it back to rest if it is activated.
    Toggle(MoverId),
    /// Sends the mover with this index back to rest.
    Return(MoverId),
    /// Takes the mover with this index out of the level for good.
    Remove(MoverId),
    /// Switches a trigger on or off.
    Arm {
        /// The trigger's index in the level.
        trigger: TriggerId,
        /// Whether it is on from now on. With `None` it changes to the other state.
        is_armed: Option<bool>,
    },
    /// Fires the trigger with this index as a touch would, unless it is off or has to wait.
    Fire(TriggerId),
    /// Adds to one of the level's counters.
    Count {
        /// The counter's index in the level.
        counter: CounterId,
        /// This is added, and may be negative.
        step: i32,
    },
    /// Multiplies the game's gravity by this for the player, until another such effect.
    Gravity(f32),
    /// Locks a mover so that it cannot be activated, or unlocks it.
    Lock {
        /// The mover's index in the level.
        mover: MoverId,
        /// Whether the mover is locked from now on.
        is_locked: bool,
    },
    /// Replaces the player's velocity.
    Push(Push),
    /// Carries the player along while they are in the trigger. The horizontal part is a speed, and
    /// the vertical part is an acceleration.
    Wind(Vec3),
    /// Moves the player somewhere else at once.
    Teleport {
        /// The point at which the player's origin appears.
        origin: Vec3,
        /// The direction that the player then faces, in degrees.
        yaw: f32,
    },
    /// Damages the player, with no attacker to credit.
    Hurt {
        /// The damage in points of health.
        damage: i32,
    },
    /// Gives the player an item.
    Give {
        /// The item's class name, as a map spells it.
        classname: String,
        /// An amount that replaces the item's usual one.
        count: Option<i32>,
    },
    /// Gives the player the key with this bit.
    Key(u8),
    /// Ends all of the player's power-ups.
    StripPowerups,
    /// Fires a weapon from a fixed point in the level.
    Shoot {
        /// The weapon's name, as the game file spells it.
        weapon: String,
        /// The position of the muzzle.
        origin: Vec3,
        /// The direction of the shot, as a unit vector.
        direction: Vec3,
    },
}

#[doc(hidden)]
impl Effect {
    /// Returns the mover that the effect moves or removes, if any.
    pub fn mover(&self) -> Option<MoverId> {
        if let Self::Return(id) | Self::Remove(id) = *self {
            Some(id)
        } else {
            self.activated_mover()
        }
    }

    /// Returns whether the effect switches this trigger on, if it is off.
    pub fn arms(&self, id: TriggerId) -> bool {
        matches!(*self, Self::Arm { trigger, is_armed } if trigger == id && is_armed != Some(false))
    }

    /// Returns whether the effect switches this trigger off, if it is on.
    pub fn disarms(&self, id: TriggerId) -> bool {
        matches!(*self, Self::Arm { trigger, is_armed } if trigger == id && is_armed != Some(true))
    }

    /// Returns the mover that the effect takes from its rest, if any.
    pub fn activated_mover(&self) -> Option<MoverId> {
        if let Self::Move(mover) | Self::Toggle(mover) | Self::Remove(mover) = *self {
            Some(mover)
        } else {
            None
        }
    }

    /// Returns whether the effect takes a player somewhere, whatever they press.
    pub fn launches(&self) -> bool {
        match self {
            Self::Push(_) | Self::Teleport { .. } => true,
            Self::Wind(wind) => {
                wind.z > MAX_RESISTIBLE_UPDRAUGHT
                    || flat(*wind).length() > MAX_RESISTIBLE_WIND_SPEED
            }
            Self::Move(_)
            | Self::Toggle(_)
            | Self::Return(_)
            | Self::Remove(_)
            | Self::Arm { .. }
            | Self::Fire(_)
            | Self::Count { .. }
            | Self::Gravity(_)
            | Self::Lock { .. }
            | Self::Hurt { .. }
            | Self::Give { .. }
            | Self::Key(_)
            | Self::StripPowerups
            | Self::Shoot { .. } => false,
        }
    }
}

/// How a jump pad throws a player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[warn(missing_docs)]
#[non_exhaustive]
pub enum Push {
    /// The player gets this velocity, under any gravity.
    Velocity(Vec3),
    /// The highest point of the throw is at this offset from its start, under any gravity.
    ToApex(Vec3),
    /// The throw passes through this offset from its start after this many seconds.
    Through(Vec3, f32),
}

#[doc(hidden)]
impl Push {
    pub fn velocity(self, gravity: f32) -> Vec3 {
        match self {
            Self::Velocity(velocity) => velocity,
            Self::Through(offset, seconds) => offset / seconds + Vec3::Z * 0.5 * gravity * seconds,
            Self::ToApex(offset) => {
                let rise_seconds = (2.0 * offset.z / gravity).sqrt();
                if rise_seconds > 0.0 {
                    (offset / rise_seconds).with_z(gravity * rise_seconds)
                } else {
                    Vec3::ZERO
                }
            }
        }
    }
}
