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
    /// Ranks a hit above any sound, and a near sound above a far one.
    fn urgency(&self, listener: Vec3) -> f32 {
        if self.is_hit {
            f32::MAX
        } else {
            1.0 / self.position.distance(listener).max(1.0)
        }
    }

    fn masks(&self, later: &Self, listener: Vec3) -> bool {
        let gap_seconds = later.time - self.time;
        if gap_seconds < FULL_MASKING_SECONDS {
            self.urgency(listener) >= later.urgency(listener)
        } else if gap_seconds < PARTIAL_MASKING_SECONDS {
            self.urgency(listener) > PARTIAL_MASKING_FACTOR * later.urgency(listener)
        } else {
            false
        }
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
