//! Noticing that a fight keeps the bot to one spot, as on a post or a perch, where it is an easy target.

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

/// A bot that has fought for this long without getting this far has no room to dodge.
const CRAMPED_SECONDS: f64 = 4.0;
const CRAMPED_RADIUS: f32 = 96.0;
/// A pause of this long starts a new fight.
const FIGHT_GAP_SECONDS: f64 = 2.0;
/// A cramped bot that cannot get that far turns round after this long, and so paces to and fro.
const PACING_SECONDS: f64 = 2.0;

/// The place that the bot has been fighting from, and gets away from once it is cramped.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Foothold {
    place: Vec3,
    since: f64,
    next_turn_at: f64,
    last_fought_at: f64,
}

impl Foothold {
    /// Returns the place to get away from, if the bot has been kept to one spot for too long.
    pub fn update(&mut self, origin: Vec3, time: f64) -> Option<Vec3> {
        let is_new_fight = time - self.last_fought_at > FIGHT_GAP_SECONDS;
        self.last_fought_at = time;
        if is_new_fight || origin.distance(self.place) > CRAMPED_RADIUS {
            self.place = origin;
            self.since = time;
        }
        if time - self.since <= CRAMPED_SECONDS {
            return None;
        }
        // Moving the place to where the bot stands sends it back the other way.
        if time >= self.next_turn_at {
            self.place = origin;
            self.next_turn_at = time + PACING_SECONDS;
        }
        Some(self.place)
    }
}
