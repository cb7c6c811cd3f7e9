//! The description of a level's moving solids. The `movement` crate runs them.

use std::sync::Arc;

use glam::Vec3;

use crate::{Action, Collision, MoverId};

/// A solid that moves: a door, lift, button, bobbing platform, train or fan. Something that breaks
/// counts as a mover too.
#[derive(Clone)]
pub struct Mover {
    pub kind: MoverKind,
    /// The shape is relative to the mover's position.
    pub shape: Arc<dyn Collision>,
    pub motion: Motion,
    pub crush: Crush,
    /// Movers that name the same leader are activated together.
    pub leader: MoverId,
    /// Damage activates the mover.
    pub shootable: bool,
    /// It takes this much damage to activate a shootable mover.
    pub health: f32,
    /// A player who is close by activates the mover with the use key.
    pub usable: bool,
    /// Bumping into the mover activates it.
    pub pressed_by_touch: bool,
    /// Nothing activates the mover until it is unlocked.
    pub starts_locked: bool,
    /// These fire when the mover arrives at its far end.
    pub actions: Vec<Action>,
    /// These fire when the mover is back at rest.
    pub return_actions: Vec<Action>,
    /// Messages call the mover this, such as `func_door gate`.
    pub description: String,
    /// Servers refer to the mover by this number, which is that of its brush model in the map file.
    pub model: usize,
}

impl Mover {
    /// Returns the seconds after which a mover that never rests is back where it was.
    pub fn cycle_seconds(&self) -> Option<f32> {
        match &self.motion {
            Motion::Slide(_) => None,
            Motion::Bob { period, .. } => Some(*period),
            Motion::Train(stops) => Some(
                stops
                    .iter()
                    .map(|stop| stop.wait_seconds + stop.seconds_to_next)
                    .sum(),
            ),
            Motion::Spin {
                degrees_per_second, ..
            } => Some(360.0 / degrees_per_second.abs()),
        }
    }

    pub fn slide(&self) -> Option<&Slide> {
        if let Motion::Slide(slide) = &self.motion {
            Some(slide)
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoverKind {
    Door,
    /// A lift stays at its far end while someone stands on it.
    Lift,
    Button,
    /// A breakable, or a wall that is switched off, is gone while it is at its far end.
    Breakable,
    /// A wall that is switched on is there only while it is at its far end.
    HiddenWall,
    /// The mover never stops.
    Perpetual,
}

impl MoverKind {
    /// Returns whether activating such a mover opens a passage.
    pub fn is_gate(self) -> bool {
        matches!(self, Self::Door | Self::Breakable)
    }
}

#[derive(Clone, Debug)]
pub enum Motion {
    Slide(Slide),
    /// The position is `centre + swing * sin(angle)`. The angle goes round once in `period`
    /// seconds, and lags by `phase` as a share of a turn.
    Bob {
        centre: Vec3,
        swing: Vec3,
        period: f32,
        phase: f32,
    },
    /// The mover goes round a loop of stops for ever.
    Train(Vec<TrainStop>),
    Spin {
        centre: Vec3,
        axis: Vec3,
        degrees_per_second: f32,
    },
}

/// A motion from rest to a far end when activated, and back after a wait.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub rest: Vec3,
    pub far: Vec3,
    /// A mover that has this turns about its position as it goes.
    pub hinge: Option<Hinge>,
    /// The trip takes this long in each direction.
    pub seconds: f32,
    /// The mover waits this many seconds at the far end. An infinite wait means that it stays.
    pub wait_seconds: f32,
}

/// The rotation of a hinged door.
#[derive(Clone, Copy, Debug)]
pub struct Hinge {
    pub axis: Vec3,
    pub rest_degrees: f32,
    pub far_degrees: f32,
    /// The door turns in the other direction if that takes it away from whoever opens it.
    pub is_two_way: bool,
}

/// A corner of a train's track.
#[derive(Clone, Copy, Debug)]
pub struct TrainStop {
    pub position: Vec3,
    /// The train waits here for this many seconds.
    pub wait_seconds: f32,
    pub seconds_to_next: f32,
}

/// What a mover does when a player cannot get out of its way.
#[derive(Clone, Copy, Debug)]
pub struct Crush {
    pub damage_per_second: f32,
    pub reverses: bool,
}
