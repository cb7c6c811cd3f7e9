//! The console and the population manager, applied to a server.

use std::time::Duration;

use fragmind::native::{Adjustment, Mode, Reply};
use fragmind_support::text::printable;

use super::map_loading::MapState;
use super::squad_bot::SquadBot;
use super::{Notice, Squad};
use crate::client::connection::ServerConnection;
use crate::error::{DisconnectReason, SquadError};

/// No server has more slots than this.
const MAX_BOTS: usize = 64;

impl<C: ServerConnection> Squad<C> {
    pub(super) fn run_console(&mut self, now: Duration) {
        while let Some(reply) = self.console.step(
            self.clock_seconds,
            self.bots.iter().map(|bot| bot.name.as_str()),
            self.map_state.brains_mut(),
        ) {
            match reply {
                Reply::Text(text) => self.notices.push(Notice::Reply(text)),
                Reply::Problem(problem) => self.notices.push(Notice::Warning(problem)),
                Reply::NewLineup => {
                    for bot in &mut self.bots {
                        bot.spec = self.console.spec(bot.lineup_index);
                    }
                }
                Reply::Kick(index) => self.remove_bot(index, now),
                Reply::KickAll => self.remove_all_bots(now),
                Reply::Status => self.notices.push(Notice::Reply(self.status())),
                Reply::Quit => self.quit(Ok(()), now),
                _ => self.notices.push(Notice::Warning(
                    "that works only in `play` and `view`, where fragmind runs the game".to_owned(),
                )),
            }
        }
    }

    fn status(&self) -> String {
        let row = |bot: &SquadBot<C>| {
            let doing = match (bot.slot_state, &self.map_state, &bot.last_disconnect) {
                (Some(state), MapState::Ready { brains, .. }, _) if !state.is_spectating => {
                    let behaviour = brains.player_in(state.slot).and_then(|player| brains.behaviour(player).ok());
                    format!("score {:>3}  {}", state.score, behaviour.unwrap_or_default())
                }
                (Some(_), ..) => "spectating".to_owned(),
                (None, _, reason) => reason.as_ref().map_or("connecting".to_owned(), DisconnectReason::to_string),
            };
            let team = bot.team.map_or(String::new(), |team| team.to_string());
            format!("\n{:<12} {:<10} {:<7} {team:<5} {doing}", bot.name, bot.spec.brain_name(), bot.spec.skill_name())
        };
        let rows: String = self.bots.iter().map(row).collect();
        let playing = self.bots.iter().filter(|bot| bot.census_entry().is_playing).count();
        let hindrance = if let MapState::Unplayable { map_name, .. } = &self.map_state {
            format!("; staying out, for lack of the map {}", printable(map_name))
        } else {
            String::new()
        };
        let rule = self.console.rule();
        let others = self.census.others.len();
        format!("bots playing: {playing} of {}; others: {others}; rule: {rule}{hindrance}{rows}", self.bots.len())
    }

    pub(super) fn manage_population(&mut self, now: Duration) {
        if self.needs_status_queries() && !self.is_established && self.status_query.has_timed_out(now) {
            return self.quit(Err(SquadError::CannotConnect(DisconnectReason::NoAnswer)), now);
        }
        let lacks_census = !self.has_fixed_count() && self.census.room.is_none();
        self.take_census(now);
        if lacks_census || matches!(self.map_state, MapState::Unplayable { .. }) {
            return;
        }
        for adjustment in self.console.review(&self.census, self.clock_seconds) {
            match adjustment {
                Adjustment::Add if self.bots.len() < MAX_BOTS => self.add_bot(now),
                Adjustment::Add => {}
                Adjustment::Remove(index) => self.remove_bot(index, now),
                Adjustment::Move(index, team) => self.bots[index].team = Some(team),
            }
        }
        if self.has_no_connections() && !self.has_fixed_count() && !self.is_established {
            self.is_established = true;
            self.notices.push(Notice::News("no bot is needed yet; watching the server".to_owned()));
        }
    }

    /// Updates the census, and gives a team to each bot that has joined a team game without one.
    fn take_census(&mut self, now: Duration) {
        let has_settled = now >= self.roster_settles_at;
        if has_settled && let Some(observer) = self.bots.iter().find(|bot| bot.is_in_world()) {
            let is_squad_bot = |slot| self.bots.iter().any(|bot| bot.connection.slot() == Some(slot));
            observer.connection.fill_census(is_squad_bot, &mut self.census);
            self.connected_census_at = Some(now);
        }
        self.census.bots.clear();
        self.census.bots.extend(self.bots.iter().map(SquadBot::census_entry));
        let has_teams =
            matches!(&self.map_state, MapState::Ready { map, .. } if map.playfield.mode != Mode::Deathmatch);
        for (index, bot) in self.bots.iter_mut().enumerate() {
            if has_teams && bot.team.is_none() && bot.is_in_world() && has_settled {
                bot.team = Some(self.census.weaker_team());
                self.census.bots[index].team = bot.team;
            }
        }
    }
}
