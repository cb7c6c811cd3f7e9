//! Tells the operator how the bots stand.

use std::time::Duration;

use fragmind_support::text::printable;

use super::Squad;
use super::map_loading::MapState;
use super::squad_bot::SquadBot;
use crate::client::connection::ServerConnection;
use crate::error::DisconnectReason;
use crate::report::{BotReport, ServerReport};

impl<C: ServerConnection> Squad<C> {
    pub fn report(&self, now: Duration) -> ServerReport {
        let is_up = self.is_server_up(now);
        ServerReport {
            game: Some(C::PROTOCOL),
            up: is_up,
            map: self.map_name.clone(),
            people: if is_up { self.people } else { 0 },
            bots: self
                .bots
                .iter()
                .filter(|bot| bot.joined_at.is_some())
                .count(),
            rule: self.operator.console.rule(),
            disconnects: self.disconnect_count,
            players: self.bots.iter().map(|bot| self.bot_report(bot)).collect(),
        }
    }

    fn bot_report(&self, bot: &SquadBot<C>) -> BotReport {
        let playing_state = bot.slot_state.filter(|state| !state.is_spectating);
        let doing = if let Some(state) = playing_state
            && let MapState::Ready { brains, .. } = &self.map_state
        {
            let player = brains.player_in(state.slot);
            let behaviour = player.and_then(|player| brains.behaviour(player).ok());
            behaviour.unwrap_or_default().to_owned()
        } else if bot.is_in_world() {
            "spectating".to_owned()
        } else {
            let reason = bot.last_disconnect.as_ref();
            reason.map_or("connecting".to_owned(), DisconnectReason::to_string)
        };
        BotReport {
            name: bot.name.clone(),
            brain: bot.spec.brain_name(),
            skill: bot.spec.skill_name(),
            team: bot.team,
            score: playing_state.map(|state| state.score),
            doing,
        }
    }

    /// Returns the answer to `status`.
    pub(super) fn status_text(&self, now: Duration) -> String {
        let ServerReport {
            up,
            people,
            rule,
            players,
            ..
        } = self.report(now);
        let playing = players.iter().filter(|bot| bot.score.is_some()).count();
        let others = self.census.others.len() + self.census.server_bots.len();
        let mut text = format!(
            "bots playing: {playing} of {}; others: {others}; rule: {rule}; people: {people}",
            players.len()
        );
        let map_name = printable(&self.map_name);
        if matches!(self.map_state, MapState::Unplayable { .. }) {
            text += &format!("; staying out, for lack of the map {map_name}");
        } else if !map_name.is_empty() {
            text += &format!("; map: {map_name}");
        }
        if !up {
            text += "; no answer from the server";
        }
        for BotReport {
            name,
            brain,
            skill,
            team,
            score,
            doing,
        } in players
        {
            let team = team.map_or(String::new(), |team| team.to_string());
            let score = score.map_or(String::new(), |score| format!("score {score:>3}  "));
            text += &format!("\n{name:<12} {brain:<10} {skill:<7} {team:<5} {score}{doing}");
        }
        text
    }
}
