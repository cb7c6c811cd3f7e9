//! Rounds and their clock.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Bots;
use super::player_update::give_starting_inventory;
use crate::Result;
use crate::error::within;

const CLOCK_SECONDS: RangeInclusive<f32> = 0.0..=1e9;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct RoundClock {
    pub seconds_left: Option<f32>,
    /// Bots stand still until this time, and for at least one tick.
    frozen_until: Option<f64>,
}

impl RoundClock {
    /// Advances by one tick, and returns whether the bots are frozen in it. The clock stops during a freeze.
    pub fn tick(&mut self, time: f64, seconds: f32) -> bool {
        let is_frozen = self.frozen_until.is_some();
        let tick_end = time + f64::from(seconds);
        if self.frozen_until.is_some_and(|until| tick_end >= until) {
            self.frozen_until = None;
        }
        if !is_frozen && let Some(seconds_left) = &mut self.seconds_left {
            *seconds_left = (*seconds_left - seconds).max(0.0);
        }
        is_frozen
    }
}

impl Bots {
    /// Starts a round. Everyone has their starting weapons again, and the bots stand still for
    /// `freeze_seconds`. Then they forget the last round, and each team makes a new plan.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if `freeze_seconds` is negative or not a number.
    pub fn start_round(&mut self, freeze_seconds: f32) -> Result<()> {
        let seconds = within("freeze_seconds", freeze_seconds, CLOCK_SECONDS)?;
        self.round_clock.frozen_until = Some(self.time + f64::from(seconds));
        for (_, record) in self.players.iter_mut() {
            if record.status.inventory.is_alive() {
                give_starting_inventory(record, &self.venue.built.game);
            }
        }
        Ok(())
    }

    /// Reports the seconds until the round or the match ends, or until a planted bomb goes off. Bots
    /// count them down until you report again. `None` means that there is no clock.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if the time is not a number.
    pub fn report_time_left(&mut self, seconds: Option<f32>) -> Result<()> {
        let allowed = -CLOCK_SECONDS.end()..=*CLOCK_SECONDS.end();
        let seconds = seconds
            .map(|seconds| within("the time left", seconds, allowed))
            .transpose()?;
        self.round_clock.seconds_left = seconds.map(|seconds| seconds.max(0.0));
        Ok(())
    }
}
