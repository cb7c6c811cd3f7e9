//! Spaces that bots go round, or keep out of.

use serde::{Deserialize, Serialize};

use crate::turned_box::NO_ROTATION;
use crate::{Rotation, Vec3};

/// A box that makes the floor in it cost more, or forbids it: a minefield, a fire, a lawn. It stops
/// neither players nor sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Volume {
    /// These are two opposite corners of the box.
    pub corners: [Vec3; 2],
    /// The box is turned by this about its centre. It is not turned by default.
    pub rotation: Rotation,
    /// The rule says what bots make of it.
    pub rule: VolumeRule,
}

impl Volume {
    /// Creates a volume from two opposite corners.
    pub fn new(corners: [Vec3; 2], rule: VolumeRule) -> Self {
        Self {
            corners,
            rotation: NO_ROTATION,
            rule,
        }
    }
}

/// What a volume does to routes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum VolumeRule {
    /// Distance counts this many times, from 1 to 60. Where volumes overlap, the highest counts.
    Cost(f32),
    /// No route leads in, and a bot that finds itself inside leaves.
    Forbidden,
}
