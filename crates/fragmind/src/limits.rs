//! The bounds on what a host reports. They are far beyond any real game's figures, and keep sums
//! from overflowing.

use std::ops::RangeInclusive;

/// This bounds health, armour, damage, rounds and scores.
pub(crate) const MAX_POINTS: i32 = 1_000_000;
pub(crate) const TIME_STEP_SECONDS: RangeInclusive<f32> = 1e-4..=1.0;
pub(crate) const SOUND_RANGE_METRES: RangeInclusive<f32> = 0.0..=1e4;
