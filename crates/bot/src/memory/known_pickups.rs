//! When a bot expects each pickup, at the start of a match and after the level has changed.

use fragmind_game::{ItemEffect, Powerup};
use serde::{Deserialize, Serialize};

use super::Memory;
use crate::Venue;

/// A dropped item that is not worth another try for a while.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct IgnoredDrop {
    pub id: u32,
    pub until: f64,
}

impl Memory {
    /// Sets what is known of the pickups to what anyone knows of a match that starts at `time`.
    pub(super) fn reset_pickups(&mut self, venue: &Venue, time: f64) {
        let count = venue.level.pickups.len();
        self.pickup_expected_at = (0..count)
            .map(|pickup| first_appearance(venue, pickup, time))
            .collect();
        self.pickup_ignored_until = vec![f64::MIN; count];
        self.pickup_absences = vec![Some(0); count];
    }

    /// A pickup that is new or has changed is expected to be there.
    pub fn forget_changed_pickups(&mut self, venue: &Venue, is_unchanged: &[bool]) {
        let count = is_unchanged.len();
        self.pickup_expected_at.resize(count, 0.0);
        self.pickup_ignored_until.resize(count, f64::MIN);
        self.pickup_absences.resize(count, Some(0));
        for pickup in (0..count).filter(|&pickup| !is_unchanged[pickup]) {
            self.pickup_expected_at[pickup] = first_appearance(venue, pickup, 0.0);
            self.pickup_ignored_until[pickup] = f64::MIN;
            self.pickup_absences[pickup] = Some(0);
        }
    }
}

/// Returns the earliest time at which a pickup can appear. One that bots cannot use never does.
fn first_appearance(venue: &Venue, pickup: usize, match_start: f64) -> f64 {
    let Some((item, _)) = venue.item(pickup) else {
        return f64::INFINITY;
    };
    let ItemEffect::Powerup(powerup) = item.gives else {
        return match_start;
    };
    if powerup == Powerup::Flight {
        return f64::INFINITY;
    }
    match_start + f64::from(venue.game.pickups.first_powerup.earliest)
}
