//! How far each kind of sound carries.

use serde::Deserialize;

use crate::limits::MAX_HEARING_DISTANCE;

/// The distances from which a person hears each kind of sound. A less skilled bot hears from a share
/// of them.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundRanges {
    /// Footsteps, jumps and landings are heard from this far.
    pub movement: f32,
    /// A shot is heard from this far, unless its weapon has a sound range of its own.
    pub shot: f32,
    pub reload: f32,
    pub pickup: f32,
    pub pain: f32,
}

impl Default for SoundRanges {
    fn default() -> Self {
        Self {
            movement: MAX_HEARING_DISTANCE,
            shot: MAX_HEARING_DISTANCE,
            reload: 0.0,
            pickup: MAX_HEARING_DISTANCE,
            pain: MAX_HEARING_DISTANCE,
        }
    }
}
