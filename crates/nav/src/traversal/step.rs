//! The steps that traversals are made of.

use fragmind_world::{MoverId, TriggerId, Vec3};
use serde::{Deserialize, Serialize};

/// No run-up is slower than this fraction of the running speed.
pub(crate) const MIN_SPEED_FRACTION: f32 = 0.3;
/// A body is lined up with a point once it is this near to it.
pub(crate) const LINE_UP_TOLERANCE: f32 = 0.5;
/// A run-up is this many times as fast as the length of its jump requires.
pub(crate) const JUMP_SPEED_MARGIN: f32 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TraversalStep {
    pub action: Action,
    pub target: Vec3,
    /// The speed on the ground, as a fraction of the running speed.
    pub speed_fraction: f32,
    pub crouch: bool,
    /// The time in the air before steering starts, as under an overhang. It is infinite for a step
    /// that does not steer at all.
    pub steering_delay_seconds: f32,
    /// Whether the body meets the target on the way up.
    pub rising: bool,
    /// Whether the body strafes to go faster than it can run.
    pub strafes: bool,
}

/// What a step does with its target, and when it is done.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Action {
    /// Walks through the target.
    Walk,
    /// Walks to exactly the target, as it takes to get into a tight gap.
    LineUp,
    /// Runs along `heading`, and jumps at the last moment before the target.
    Jump { heading: Vec3 },
    /// Does the same as `Jump` while looking down, and fires a rocket at the take-off.
    RocketJump { heading: Vec3 },
    /// Heads for the target until the feet are down again after a flight, or are at the target.
    Land,
    /// Heads for the target until a jump pad or a teleporter takes over.
    EnterLauncher,
    /// Heads for the target until it is within `tolerance` on every axis, or has been missed.
    PassThrough { tolerance: f32 },
    /// Swims to the target.
    Swim,
    /// Climbs out of the water, facing the bank. Unless the step is `rising` the body stays low, as
    /// a low bank may require.
    LeaveWater,
    /// Heads for the target until the body is on the side of a ladder that faces `normal`.
    MountLadder { normal: Vec3 },
    /// Climbs that ladder to the target's height: up if the step is `rising`, and otherwise down.
    ClimbLadder { normal: Vec3 },
    /// Stays at the target until the mover has come to `until` along `heading`.
    WaitForMover {
        mover: MoverId,
        until: Vec3,
        heading: Vec3,
    },
    /// Gets onto a mover. The target is relative to it.
    Board(MoverId),
    /// Stays at the target, relative to the mover, until that has come to `until` along `heading`.
    Ride {
        mover: MoverId,
        until: Vec3,
        heading: Vec3,
    },
    /// Walks through the target, which is in a doorway, once the door lets it.
    EnterDoor(MoverId),
    /// Stays at the target until the door is wide open.
    WaitForDoor(MoverId),
    /// Stays at the target until the button is back at rest.
    WaitForReturn(MoverId),
    /// Pushes towards the target until the mover sets off.
    Push(MoverId),
    /// Waits at the target until the body has the key.
    TakeKey(KeyPickup),
    /// Faces the target and presses the use key until the mover sets off.
    Use(MoverId),
    /// Fires at the target until the mover sets off.
    Shoot(MoverId),
}

/// A door key, and where to get it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeyPickup {
    /// The key's bit in a body's set of keys.
    pub key_bit: u8,
    /// The trigger that hands it out.
    pub trigger: TriggerId,
}

impl Action {
    /// Makes a step that is taken upright and at full speed.
    pub fn with_target(self, target: Vec3) -> TraversalStep {
        TraversalStep {
            action: self,
            target,
            speed_fraction: 1.0,
            crouch: false,
            steering_delay_seconds: 0.0,
            rising: false,
            strafes: false,
        }
    }
}

impl TraversalStep {
    pub fn with_speed_fraction(self, speed_fraction: f32) -> Self {
        Self {
            speed_fraction,
            ..self
        }
    }

    pub fn with_crouch(self, crouch: bool) -> Self {
        Self { crouch, ..self }
    }

    pub fn with_rising(self, rising: bool) -> Self {
        Self { rising, ..self }
    }

    pub fn with_strafing(self) -> Self {
        Self {
            strafes: true,
            ..self
        }
    }

    pub fn with_steering_delay(self, steering_delay_seconds: f32) -> Self {
        Self {
            steering_delay_seconds,
            ..self
        }
    }

    pub fn without_steering(self) -> Self {
        self.with_steering_delay(f32::INFINITY)
    }

    pub fn mover(&self) -> Option<MoverId> {
        match self.action {
            Action::WaitForMover { mover, .. }
            | Action::Ride { mover, .. }
            | Action::Board(mover)
            | Action::EnterDoor(mover)
            | Action::WaitForDoor(mover)
            | Action::WaitForReturn(mover)
            | Action::Push(mover)
            | Action::Use(mover)
            | Action::Shoot(mover) => Some(mover),
            Action::Walk
            | Action::LineUp
            | Action::Jump { .. }
            | Action::RocketJump { .. }
            | Action::Land
            | Action::EnterLauncher
            | Action::PassThrough { .. }
            | Action::Swim
            | Action::LeaveWater
            | Action::MountLadder { .. }
            | Action::ClimbLadder { .. }
            | Action::TakeKey(_) => None,
        }
    }

    pub fn key_pickup(&self) -> Option<KeyPickup> {
        if let Action::TakeKey(key) = self.action {
            Some(key)
        } else {
            None
        }
    }

    /// Returns whether standing still is part of the step.
    pub fn may_wait(&self) -> bool {
        matches!(
            self.action,
            Action::Ride { .. }
                | Action::WaitForMover { .. }
                | Action::TakeKey(_)
                | Action::EnterDoor(_)
                | Action::WaitForDoor(_)
                | Action::WaitForReturn(_)
                | Action::Shoot(_)
        )
    }

    /// Returns whether a body on the ground can give the step up halfway without danger.
    pub fn is_safe_to_interrupt(&self) -> bool {
        matches!(
            self.action,
            Action::Walk
                | Action::LineUp
                | Action::Swim
                | Action::EnterDoor(_)
                | Action::WaitForDoor(_)
                | Action::WaitForReturn(_)
                | Action::Push(_)
                | Action::Use(_)
                | Action::Shoot(_)
                | Action::WaitForMover { .. }
        )
    }
}
