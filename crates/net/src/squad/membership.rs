//! Adds bots to a squad, removes them, and decides what happens when one loses its connection.

use std::time::Duration;

use fragmind::native::{BotSpec, Recruit};

use super::squad_bot::SquadBot;
use super::{Notice, Squad};
use crate::client::BOT_NAME_PREFIX;
use crate::client::connection::{ConnectRequest, ServerConnection};
use crate::error::{DisconnectReason, SquadError};
use crate::text;

/// A kicked bot stays away for this long, if the settings want it back.
const REJOIN_DELAY_AFTER_KICK: Duration = Duration::from_secs(60);

impl<C: ServerConnection> Squad<C> {
    /// Returns whether the number of bots is fixed, whoever else plays.
    pub(super) fn has_fixed_count(&self) -> bool {
        self.console.count().is_some()
    }

    pub(super) fn add_bot(&mut self, now: Duration) {
        let is_free = |index: &usize| self.bots.iter().all(|bot| bot.lineup_index != *index);
        let lineup_index = (0..).find(is_free).unwrap_or(0);
        let Recruit {
            spec,
            team,
            name,
            looks,
            ..
        } = self.console.recruit(lineup_index);
        let name = self.choose_name(name.as_deref(), spec);
        tracing::info!("{name} is connecting");

        let request = ConnectRequest {
            name: &name,
            password: self.password.as_deref(),
            team,
            looks: &looks,
        };
        let connection = C::connect(&request, &mut self.random, now);
        self.last_socket_id += 1;
        let mut bot = SquadBot::new(self.last_socket_id, name, lineup_index, spec, connection);
        bot.team = team;
        self.bots.push(bot);
    }

    /// Returns the requested name if it can be used, and otherwise one that nobody has.
    fn choose_name(&mut self, requested: Option<&str>, spec: BotSpec) -> String {
        let mut name_lists = self.bots.iter().map(|bot| bot.connection.player_names());
        let server_names = name_lists
            .find(|names| !names.is_empty())
            .unwrap_or_default();
        let mut taken = Vec::from_iter(
            self.bots
                .iter()
                .chain(&self.leaving_bots)
                .map(|bot| bot.name.as_str()),
        );
        taken.extend(
            server_names
                .iter()
                .filter_map(|name| name.strip_prefix(BOT_NAME_PREFIX)),
        );
        taken.extend(self.names_in_use.iter().map(String::as_str));
        match requested.map(text::sanitize_name) {
            Some(name) if !name.is_empty() && !taken.contains(&name.as_str()) => name,
            _ => self.console.unused_name(spec, &taken),
        }
    }

    pub(super) fn remove_bot(&mut self, index: usize, now: Duration) {
        let mut bot = self.bots.remove(index);
        bot.leave_world(self.map_state.brains_mut());
        bot.connection.disconnect(now);
        if bot.joined_at.is_some() {
            self.notices
                .push(Notice::Info(format!("{} left", bot.name)));
        }
        self.leaving_bots.push(bot);
    }

    pub(super) fn remove_all_bots(&mut self, now: Duration) {
        for index in (0..self.bots.len()).rev() {
            self.remove_bot(index, now);
        }
    }

    /// Deals with every bot whose connection has ended.
    pub(super) fn handle_disconnects(&mut self, now: Duration) {
        while let Some((index, reason)) = self.first_disconnected_bot(now) {
            let has_fixed_count = self.has_fixed_count();
            let bot = &mut self.bots[index];
            tracing::info!("{} is disconnected: {reason}", bot.name);
            bot.leave_world(self.map_state.brains_mut());
            if reason == DisconnectReason::Kicked && has_fixed_count {
                self.drop_kicked_bot(index, now);
            } else if reason == DisconnectReason::ServerFull && !has_fixed_count {
                self.bots.remove(index);
                self.census.room = Some(self.bots.len());
            } else {
                self.reconnect_bot(index, reason, now);
            }
        }
    }

    fn first_disconnected_bot(&self, now: Duration) -> Option<(usize, DisconnectReason)> {
        self.bots
            .iter()
            .enumerate()
            .find_map(|(index, bot)| Some((index, bot.connection.disconnect_reason(now)?)))
    }

    /// Lowers the fixed count, so that no other bot replaces the kicked one.
    fn drop_kicked_bot(&mut self, index: usize, now: Duration) {
        let name = self.bots.remove(index).name;
        self.console.set_count(self.bots.len());
        if self.bots.is_empty() {
            self.quit(Err(SquadError::LastBotKicked { name }), now);
        } else {
            self.notices.push(Notice::Warning(format!(
                "{name} was {}, and stays out",
                DisconnectReason::Kicked
            )));
        }
    }

    /// Schedules another attempt, or quits if no bot has ever got in and all have now failed.
    fn reconnect_bot(&mut self, index: usize, reason: DisconnectReason, now: Duration) {
        let min_delay = if reason == DisconnectReason::Kicked {
            REJOIN_DELAY_AFTER_KICK
        } else {
            Duration::ZERO
        };
        let delay = self.bots[index].reconnect(reason.clone(), min_delay, now);

        let is_temporary = matches!(
            reason,
            DisconnectReason::MapMismatch | DisconnectReason::ServerLocked
        );
        let have_all_failed = self.bots.iter().all(|bot| bot.last_disconnect.is_some());
        if !self.is_established && !is_temporary && have_all_failed {
            self.quit(Err(SquadError::CannotConnect(reason)), now);
            return;
        }
        if self.is_established
            || matches!(
                reason,
                DisconnectReason::ServerFull | DisconnectReason::ServerLocked
            )
        {
            let name = &self.bots[index].name;
            self.notices.push(Notice::Warning(format!(
                "{name}: {reason}; trying again in {} s",
                delay.as_secs()
            )));
        }
    }
}
