//! The last few sounds and hits that gave unseen enemies away.

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::Memory;

/// For this long after a noise, another is noted only if it is more urgent.
const FULL_MASKING_SECONDS: f64 = 0.1;
/// From then until this long after it, another is ignored only if the first was more urgent by the
/// factor.
const PARTIAL_MASKING_SECONDS: f64 = 0.5;
const PARTIAL_MASKING_FACTOR: f32 = 1.25;

/// Something that gave an unseen enemy away.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Noise {
    pub position: Vec3,
    pub time: f64,
    /// It was a hit on the bot, and not a sound.
    pub is_hit: bool,
}

impl Noise {
    /// Returns whether this noise keeps the bot's attention from a later one. A hit is more urgent
    /// than any sound, and a near sound is more urgent than a far one.
    fn masks(&self, later: &Self, listener: Vec3) -> bool {
        let gap_seconds = later.time - self.time;
        if gap_seconds >= PARTIAL_MASKING_SECONDS {
            return false;
        }
        let is_fresh = gap_seconds < FULL_MASKING_SECONDS;
        if later.is_hit {
            return self.is_hit && is_fresh;
        }
        let factor = if is_fresh {
            1.0
        } else {
            PARTIAL_MASKING_FACTOR
        };
        let distance_squared = |noise: &Self| noise.position.distance_squared(listener);
        self.is_hit || factor * factor * distance_squared(self) <= distance_squared(later)
    }
}

impl Memory {
    /// Notes a noise, unless it comes just after one that is as urgent.
    pub fn note_noise(&mut self, noise: Noise, listener: Vec3) {
        let is_masked = self.noises[0].is_some_and(|newest| newest.masks(&noise, listener));
        if !is_masked {
            self.noises.rotate_right(1);
            self.noises[0] = Some(noise);
        }
    }

    /// Returns the last noise up to `time`.
    pub fn last_noise(&self, time: f64) -> Option<Noise> {
        self.noises
            .into_iter()
            .flatten()
            .find(|noise| noise.time <= time)
    }
}
