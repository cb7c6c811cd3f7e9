//! The behaviours that a bot has only just left, and so does not go back to yet.

use fragmind_support::label::{self, Label};
use serde::{Deserialize, Serialize};

/// A bot does not return to a behaviour for this long after leaving it.
const SETTLING_SECONDS: f64 = 0.55;
/// This many departures are remembered.
const CAPACITY: usize = 6;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct RecentBehaviours {
    /// The newest comes first.
    departures: [Option<Departure>; CAPACITY],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Departure {
    #[serde(with = "label")]
    behaviour: Label,
    time: f64,
}

impl RecentBehaviours {
    pub fn note_left(&mut self, behaviour: &'static str, time: f64) {
        self.departures.rotate_right(1);
        self.departures[0] = Some(Departure { behaviour, time });
    }

    pub fn has_just_left(&self, behaviour: &str, time: f64) -> bool {
        let mut departures = self.departures.iter().flatten();
        departures.any(|left| time - left.time < SETTLING_SECONDS && left.behaviour == behaviour)
    }
}
