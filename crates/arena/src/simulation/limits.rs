//! The score and the time at which a match ends.

use fragmind::native::Mode;

use crate::modes;

const USUAL_TIME_LIMIT_SECONDS: f64 = 600.0;

/// A match ends at the first of these limits that it reaches. Without any it goes on for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    pub score: Option<i32>,
    pub seconds: Option<f64>,
}

impl Limits {
    /// Returns the limits that a mode is usually played to.
    pub fn usual(mode: Mode) -> Self {
        // Each round of bomb defusal has a clock of its own, and ten minutes would not see sides change.
        let has_time_limit = mode != Mode::Bomb;
        Self {
            score: modes::entry(mode).usual_score_limit,
            seconds: has_time_limit.then_some(USUAL_TIME_LIMIT_SECONDS),
        }
    }
}
