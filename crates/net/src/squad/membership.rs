//! Adds bots to a squad, removes them, and decides what happens when one loses its connection.

use std::time::Duration;

use fragmind::native::Team;
use fragmind_control::BotTag;
use fragmind_support::text::sanitize_name;

use super::Squad;
use super::squad_bot::SquadBot;
use crate::client::appearance::Appearance;
use crate::client::connection::{ConnectRequest, ServerConnection};
use crate::error::{DisconnectReason, SquadError};

/// A kicked bot stays away for this long, if the settings want it back.
const REJOIN_DELAY_AFTER_KICK: Duration = Duration::from_secs(60);

impl<C: ServerConnection> Squad<C> {
    /// Returns whether the number of bots is fixed, whoever else plays.
    pub(super) fn has_fixed_count(&self) -> bool {
        self.operator.console.count().is_some()
    }

    /// Adds a bot to `team`, or else to the one that the console chooses.
    pub(super) fn add_bot(&mut self, team: Option<Team>, now: Duration) {
        let is_free = |index: &usize| self.bots.iter().all(|bot| bot.lineup_index != *index);
        let lineup_index = (0..).find(is_free).unwrap_or(0);
        let taken = self.taken_names();
        let console = &mut self.operator.console;
        let recruit = console.recruit_beside(lineup_index, &taken);
        let name = match recruit.name.as_deref().map(sanitize_name) {
            Some(name) if !name.is_empty() && !taken.contains(&name) => name,
            Some(_) | None => {
                let taken: Vec<&str> = taken.iter().map(String::as_str).collect();
                console.unused_name(recruit.spec, &taken)
            }
        };
        tracing::info!("{name} is connecting");

        let appearance = Appearance::of_bot(console.tag(), &name, &recruit.looks);
        let team = team.or(recruit.team).or_else(|| self.team_for_new_bot());
        // The first bots know nothing of the teams yet, and may not be able to change theirs.
        let sides = Team::RED_AND_BLUE;
        let first_team = team.unwrap_or(sides[lineup_index % sides.len()]);
        let team_name = match self.observer() {
            Some(observer) => observer.team_name(first_team).to_owned(),
            None => first_team.name().to_owned(),
        };
        let request = ConnectRequest {
            appearance: &appearance,
            password: self.operator.password(),
            team_name: &team_name,
        };
        let connection = C::connect(&request, &mut self.random, now);
        self.last_socket_id += 1;
        let socket = self.last_socket_id;
        let mut bot = SquadBot::new(
            socket,
            name,
            recruit.looks,
            lineup_index,
            recruit.spec,
            connection,
        );
        bot.team = team;
        self.bots.push(bot);
        self.count_own_bots();
    }

    /// Lists the names, without the tag, of the squad's bots and of any others on the server.
    fn taken_names(&self) -> Vec<String> {
        let own_bots = self.bots.iter().chain(&self.leaving_bots);
        let mut taken: Vec<String> = own_bots.map(|bot| bot.name.clone()).collect();
        match self.observer() {
            Some(observer) => taken.extend(other_bot_names(observer, self.operator.console.tag())),
            None => taken.extend_from_slice(&self.names_in_use),
        }
        taken
    }

    /// Gives each bot the brain, the skill and the looks that the console now has for it.
    pub(super) fn apply_lineup(&mut self) {
        let console = &mut self.operator.console;
        for bot in &mut self.bots {
            bot.spec = console.spec_of(&bot.name, bot.lineup_index);
            if let Some(looks) = console.looks_of(&bot.name) {
                bot.looks.clone_from(looks);
            }
            let appearance = Appearance::of_bot(console.tag(), &bot.name, &bot.looks);
            bot.connection.set_appearance(&appearance);
        }
    }

    pub(super) fn remove_bot(&mut self, index: usize, now: Duration) {
        let mut bot = self.bots.remove(index);
        bot.leave_world(self.map_state.brains_mut());
        bot.connection.disconnect(now);
        if bot.joined_at.is_some() {
            self.operator.inform(format!("{} left", bot.name));
        }
        self.leaving_bots.push(bot);
        self.count_own_bots();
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
            self.disconnect_count += 1;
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
        self.operator.console.set_count(self.bots.len());
        if self.bots.is_empty() && !self.keeps_trying {
            self.quit(Err(SquadError::LastBotKicked { name }), now);
        } else {
            self.operator.warn(format!(
                "{name} was {}, and stays out",
                DisconnectReason::Kicked
            ));
        }
    }

    /// Schedules another attempt. A squad that still gives up on a failure quits instead, once all
    /// its bots have failed and the reason is a lasting one.
    fn reconnect_bot(&mut self, index: usize, reason: DisconnectReason, now: Duration) {
        let min_delay = if reason == DisconnectReason::Kicked {
            REJOIN_DELAY_AFTER_KICK
        } else {
            Duration::ZERO
        };
        let password = self.operator.password();
        let delay = self.bots[index].reconnect(reason.clone(), password, min_delay, now);

        let is_temporary = matches!(
            reason,
            DisconnectReason::MapMismatch | DisconnectReason::ServerLocked
        );
        let have_all_failed = self.bots.iter().all(|bot| bot.last_disconnect.is_some());
        if self.gives_up_on_failure() && !is_temporary && have_all_failed {
            self.quit(Err(SquadError::CannotConnect(reason)), now);
            return;
        }
        if !self.gives_up_on_failure()
            || matches!(
                reason,
                DisconnectReason::ServerFull | DisconnectReason::ServerLocked
            )
        {
            let name = &self.bots[index].name;
            self.operator.warn(format!(
                "{name}: {reason}; trying again in {} s",
                delay.as_secs()
            ));
        }
    }
}

/// Returns the names, without `tag`, of the bots in all slots but the connection's own.
pub(super) fn other_bot_names<C: ServerConnection>(connection: &C, tag: &BotTag) -> Vec<String> {
    (0..C::SLOT_COUNT)
        .filter(|&slot| Some(slot) != connection.slot())
        .map(|slot| connection.player_name(slot))
        .filter(|name| BotTag::marks(name))
        .map(|name| tag.strip_from(name).to_owned())
        .collect()
}
