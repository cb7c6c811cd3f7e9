//! When a pickup comes back. A bot that only finds it missing can still narrow that down, since it
//! cannot have been taken before it was there.

use serde::{Deserialize, Serialize};

/// A game's timer may run this much longer than the bot's.
const TIMER_ERROR_SECONDS: f64 = 1.0;
/// Where the window is already open, the pickup is expected after this share of what is left of it.
const EXPECTED_SHARE: f64 = 0.4;

/// The span of time in which a pickup's next or latest respawn is believed to lie.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RespawnWindow {
    earliest: f64,
    latest: f64,
}

impl RespawnWindow {
    pub fn at(time: f64) -> Self {
        Self::between(time, time)
    }

    pub fn between(earliest: f64, latest: f64) -> Self {
        Self {
            earliest,
            latest: latest + TIMER_ERROR_SECONDS,
        }
    }

    /// Narrows the window of a pickup that is missing at `time`, and returns when to expect it.
    /// If the window has passed, the pickup has been taken again, at some time between the window's
    /// start and now. The new window is that span, put off by `delay`.
    pub fn note_missing(&mut self, time: f64, delay: RespawnDelay) -> f64 {
        let has_been_taken_again = time > self.latest;
        if has_been_taken_again {
            *self = Self::between(self.earliest + delay.shortest, time + delay.longest);
        }
        // A rival who times an item takes it as soon as it is back, and so must the bot.
        if self.earliest > time {
            return self.earliest;
        }
        self.earliest = time;
        time + EXPECTED_SHARE * (self.latest - time)
    }

    /// Returns for how long the pickup cannot be back. If it has no timer, nothing is certain.
    pub fn seconds_until_open(&self, time: f64) -> f64 {
        if self.earliest.is_finite() {
            self.earliest - time
        } else {
            0.0
        }
    }
}

/// The limits of the time for which a pickup stays away, in seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RespawnDelay {
    pub shortest: f64,
    pub longest: f64,
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWENTY_SECONDS: RespawnDelay = RespawnDelay {
        shortest: 20.0,
        longest: 20.0,
    };

    #[test]
    fn an_item_that_is_missed_by_a_moment_keeps_its_rhythm() {
        let mut window = RespawnWindow::at(100.0);
        assert_eq!(window.note_missing(103.0, TWENTY_SECONDS), 120.0);
        let second_guess = window.note_missing(120.0, TWENTY_SECONDS);
        assert!((121.0..123.0).contains(&second_guess));
    }

    #[test]
    fn each_look_narrows_the_time_of_an_item_that_went_unnoticed() {
        let mut window = RespawnWindow::at(0.0);
        let first_guess = window.note_missing(100.0, TWENTY_SECONDS);
        assert!((105.0..112.0).contains(&first_guess));
        let second_guess = window.note_missing(115.0, TWENTY_SECONDS);
        assert!((116.0..119.0).contains(&second_guess));
    }
}
