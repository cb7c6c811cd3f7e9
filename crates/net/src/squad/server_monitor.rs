//! Watches a server through status queries while no bot is on it.

use std::time::Duration;

use super::Squad;
use super::map_loading::MapState;
use crate::client::connection::{MatchPhase, ServerConnection};
use crate::client::lifecycle::SILENCE_TIMEOUT;
use crate::error::{DisconnectReason, SquadError};

/// A census that a connected bot has taken is preferred to status replies for this long.
const CONNECTED_CENSUS_LIFETIME: Duration = Duration::from_secs(300);

impl<C: ServerConnection> Squad<C> {
    pub(super) fn has_no_connections(&self) -> bool {
        self.bots.is_empty() && self.leaving_bots.is_empty()
    }

    pub(super) fn needs_status_queries(&self) -> bool {
        let is_outside = self.leaving_bots.is_empty()
            && self.bots.iter().all(|bot| bot.last_disconnect.is_some());
        (is_outside || self.match_phase() == MatchPhase::Locked) && self.outcome.is_none()
    }

    /// Returns whether the server answers a bot or the status queries.
    pub(super) fn is_server_up(&self, now: Duration) -> bool {
        self.bots.iter().any(|bot| bot.joined_at.is_some())
            || self
                .last_status_at
                .is_some_and(|time| now < time + SILENCE_TIMEOUT)
    }

    /// Gives up, or warns once, if the server does not answer the status queries.
    pub(super) fn check_for_silence(&mut self, now: Duration) {
        if !self.has_no_connections() {
            self.status_query.forget_unanswered();
        } else if self.status_query.has_timed_out(now) && !self.has_warned_of_silence {
            self.has_warned_of_silence = true;
            let error = SquadError::CannotConnect(DisconnectReason::NoAnswer);
            if self.gives_up_on_failure() {
                self.quit(Err(error), now);
            } else {
                self.operator.warn(format!("{error}; the bots keep trying"));
            }
        }
    }

    pub(super) fn receive_status(&mut self, datagram: &[u8], now: Duration) {
        let Some(status) = self.status_query.receive::<C>(datagram) else {
            return;
        };
        self.last_status_at = Some(now);
        self.has_warned_of_silence = false;
        if self.observer().is_some() {
            self.expect_newcomers(&status.people, now);
            return;
        }
        self.map_name.clone_from(&status.map_name);
        if !self.has_no_connections() {
            self.people = status.people.len();
            return;
        }
        if let MapState::Unplayable { map_name, retry_at } = &self.map_state
            && (*map_name != status.map_name || now > *retry_at)
        {
            self.map_state = MapState::None;
        }
        self.operator.console.enter_map(&status.map_name);

        // Only a connected bot can tell spectators from players, so its census stands for as long
        // as nobody joins or leaves.
        let is_census_recent = self
            .connected_census_at
            .is_some_and(|time| now < time + CONNECTED_CENSUS_LIFETIME);
        let is_census_current = is_census_recent
            && status.census.others.len() == self.census.others.len()
            && status.census.server_bots.len() == self.census.server_bots.len();
        if now >= self.roster_settles_at && !is_census_current {
            self.census = status.census;
            self.people = status.people.len();
            self.connected_census_at = None;
            self.operator.console.hurry();
        }
    }
}
