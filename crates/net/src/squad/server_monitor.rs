//! Watches a server through status queries while no bot is on it.

use std::time::Duration;

use super::Squad;
use super::map_loading::MapState;
use crate::client::connection::ServerConnection;

/// A census that a connected bot has taken is preferred to status replies for this long.
const CONNECTED_CENSUS_LIFETIME: Duration = Duration::from_secs(300);

impl<C: ServerConnection> Squad<C> {
    pub(super) fn has_no_connections(&self) -> bool {
        self.bots.is_empty() && self.leaving_bots.is_empty()
    }

    /// Returns whether the squad is waiting for the server's players or its map to change.
    pub(super) fn needs_status_queries(&self) -> bool {
        let depends_on_server =
            !self.has_fixed_count() || matches!(self.map_state, MapState::Unplayable { .. });
        self.has_no_connections() && self.outcome.is_none() && depends_on_server
    }

    pub(super) fn receive_status(&mut self, datagram: &[u8], now: Duration) {
        let Some(status) = self.status_query.receive::<C>(datagram) else {
            return;
        };
        if !self.has_no_connections() {
            return;
        }
        if let MapState::Unplayable { map_name, retry_at } = &self.map_state
            && (*map_name != status.map_name || now > *retry_at)
        {
            self.map_state = MapState::None;
        }
        self.console.enter_map(&status.map_name);

        // Only a connected bot can tell spectators from players, so its census stands for as long
        // as nobody joins or leaves.
        let is_census_recent = self
            .connected_census_at
            .is_some_and(|time| now < time + CONNECTED_CENSUS_LIFETIME);
        let is_census_current =
            is_census_recent && status.census.others.len() == self.census.others.len();
        if now >= self.roster_settles_at && !is_census_current {
            self.census = status.census;
            self.connected_census_at = None;
            self.console.hurry();
        }
    }
}
