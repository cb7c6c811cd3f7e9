//! When a bot expects each pickup, from the start of the match and from what it has sensed since.

use fragmind_game::{ItemEffect, Powerup};
use serde::{Deserialize, Serialize};

use super::Memory;
use super::respawn_window::{RespawnDelay, RespawnWindow};
use crate::Venue;

/// An item such as Quake's mega health starts its timer only once it has worn off, which typically
/// takes this long.
const TYPICAL_SPENDING_SECONDS: f64 = 10.0;
const MAX_SPENDING_SECONDS: f64 = 20.0;

/// A pickup that is found missing is expected again after a time within these limits, unless it
/// cannot be back by then.
const MIN_EXPECTED_WAIT_SECONDS: f64 = 1.0;
const MAX_EXPECTED_WAIT_SECONDS: f64 = 35.0;
/// A pickup that has never been seen may not exist at all. The expected wait for it grows by this
/// many seconds, times the square of how often it has been found missing.
const DOUBT_SECONDS_PER_SQUARED_ABSENCE: f64 = 5.0;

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
        self.pickup_windows.clear();
        self.match_start = time;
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
            self.pickup_windows.remove(&pickup);
            self.pickup_ignored_until[pickup] = f64::MIN;
            self.pickup_absences[pickup] = Some(0);
        }
    }

    pub fn note_pickup_taken(&mut self, venue: &Venue, pickup: usize, time: f64) {
        let delay = respawn_delay_of(venue, pickup);
        let earliest = time + delay.shortest;
        let latest = time + delay.longest;
        self.pickup_absences[pickup] = None;
        self.pickup_windows
            .insert(pickup, RespawnWindow::between(earliest, latest));
        self.pickup_expected_at[pickup] = latest.min(earliest + TYPICAL_SPENDING_SECONDS);
    }

    pub fn note_pickup_present(&mut self, pickup: usize, time: f64) {
        self.pickup_absences[pickup] = None;
        self.pickup_windows.insert(pickup, RespawnWindow::at(time));
        self.pickup_expected_at[pickup] = self.pickup_expected_at[pickup].min(time);
    }

    pub fn note_pickup_missing(&mut self, venue: &Venue, pickup: usize, time: f64) {
        let window = self
            .pickup_windows
            .entry(pickup)
            .or_insert_with(|| first_window(venue, pickup, self.match_start));
        let expected_at = window.note_missing(time, respawn_delay_of(venue, pickup));
        // Without a sign of the pickup, its window is a guess, since the bot may have joined late.
        let has_been_sensed = self.pickup_absences[pickup].is_none();
        let mut max_wait_seconds = MAX_EXPECTED_WAIT_SECONDS;
        if has_been_sensed {
            max_wait_seconds = max_wait_seconds.max(window.seconds_until_open(time));
        }
        let mut wait_seconds =
            (expected_at - time).clamp(MIN_EXPECTED_WAIT_SECONDS, max_wait_seconds);
        if let Some(absences) = &mut self.pickup_absences[pickup] {
            wait_seconds += DOUBT_SECONDS_PER_SQUARED_ABSENCE * f64::from(*absences).powi(2);
            *absences = absences.saturating_add(1);
        }
        self.pickup_expected_at[pickup] = time + wait_seconds;
    }
}

fn respawn_delay_of(venue: &Venue, pickup: usize) -> RespawnDelay {
    let shortest = f64::from(venue.respawn_time(pickup));
    let must_be_spent = venue
        .item(pickup)
        .is_some_and(|(item, _)| item.respawns_after_decay);
    let spending_seconds = if must_be_spent {
        MAX_SPENDING_SECONDS
    } else {
        0.0
    };
    RespawnDelay {
        shortest,
        longest: shortest + spending_seconds,
    }
}

/// Only a power-up comes later than the start of the match, and at a random time.
fn first_window(venue: &Venue, pickup: usize, match_start: f64) -> RespawnWindow {
    let earliest = first_appearance(venue, pickup, match_start);
    let latest = if earliest > match_start {
        match_start + f64::from(venue.game.pickups.first_powerup.latest)
    } else {
        match_start
    };
    RespawnWindow::between(earliest, latest)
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
