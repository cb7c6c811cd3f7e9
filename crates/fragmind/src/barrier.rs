//! Doors and other obstacles that a host opens and shuts.

use serde::{Deserialize, Serialize};

use crate::turned_box::NO_ROTATION;
use crate::{Rotation, Vec3};

/// A box that may be in the way: a door, a crate, a force field. Leave it out of the level's own
/// geometry.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Barrier {
    /// These are two opposite corners of the box.
    pub corners: [Vec3; 2],
    /// The box is turned by this about its centre. It is not turned by default.
    pub rotation: Rotation,
    /// The state says whether it is in the way now.
    pub state: BarrierState,
}

impl Barrier {
    /// Creates a barrier from two opposite corners.
    pub fn new(corners: [Vec3; 2], state: BarrierState) -> Self {
        Self {
            corners,
            rotation: NO_ROTATION,
            state,
        }
    }
}

/// What a barrier does to bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum BarrierState {
    /// Bots walk and see through it.
    Open,
    /// It is a door that opens for whoever comes near or [operates](crate::Command::operate) it.
    /// Routes lead through it, but bots cannot see through it.
    Shut,
    /// Bots neither walk nor see through it. They step or jump onto it if it is low enough.
    Blocked,
}
