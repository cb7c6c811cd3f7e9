//! The console and the population manager, applied to a server.

use std::time::Duration;

use fragmind::Bots;
use fragmind::native::{Census, Console, Host, Mode, Reply, Team};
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
        let time = self.clock_seconds;
        ServerHost { squad: self, now }.run_console(time);
    }

    fn status(&self) -> String {
        let row = |bot: &SquadBot<C>| {
            let doing = match (bot.slot_state, &self.map_state, &bot.last_disconnect) {
                (Some(state), MapState::Ready { brains, .. }, _) if !state.is_spectating => {
                    let behaviour = brains
                        .player_in(state.slot)
                        .and_then(|player| brains.behaviour(player).ok());
                    format!(
                        "score {:>3}  {}",
                        state.score,
                        behaviour.unwrap_or_default()
                    )
                }
                (Some(_), ..) => "spectating".to_owned(),
                (None, _, reason) => reason
                    .as_ref()
                    .map_or("connecting".to_owned(), DisconnectReason::to_string),
            };
            let team = bot.team.map_or(String::new(), |team| team.to_string());
            format!(
                "\n{:<12} {:<10} {:<7} {team:<5} {doing}",
                bot.name,
                bot.spec.brain_name(),
                bot.spec.skill_name()
            )
        };
        let rows: String = self.bots.iter().map(row).collect();
        let playing = self
            .bots
            .iter()
            .filter(|bot| bot.census_entry().is_playing)
            .count();
        let hindrance = if let MapState::Unplayable { map_name, .. } = &self.map_state {
            format!("; staying out, for lack of the map {}", printable(map_name))
        } else {
            String::new()
        };
        let rule = self.console.rule();
        let others = self.census.others.len();
        format!(
            "bots playing: {playing} of {}; others: {others}; rule: {rule}{hindrance}{rows}",
            self.bots.len()
        )
    }

    pub(super) fn manage_population(&mut self, now: Duration) {
        if self.needs_status_queries()
            && !self.is_established
            && self.status_query.has_timed_out(now)
        {
            return self.quit(
                Err(SquadError::CannotConnect(DisconnectReason::NoAnswer)),
                now,
            );
        }
        let lacks_census = !self.has_fixed_count() && self.census.room.is_none();
        self.take_census(now);
        if lacks_census || matches!(self.map_state, MapState::Unplayable { .. }) {
            return;
        }
        let time = self.clock_seconds;
        ServerHost { squad: self, now }.keep_population(time);
        if self.has_no_connections() && !self.has_fixed_count() && !self.is_established {
            self.is_established = true;
            self.notices.push(Notice::Info(
                "no bot is needed yet; watching the server".to_owned(),
            ));
        }
    }

    /// Updates the census, and gives a team to each bot that has joined a team game without one.
    fn take_census(&mut self, now: Duration) {
        let has_settled = now >= self.roster_settles_at;
        if has_settled && let Some(observer) = self.bots.iter().find(|bot| bot.is_in_world()) {
            let is_squad_bot = |slot| {
                self.bots
                    .iter()
                    .any(|bot| bot.connection.slot() == Some(slot))
            };
            observer
                .connection
                .fill_census(is_squad_bot, &mut self.census);
            self.connected_census_at = Some(now);
        }
        self.census.bots.clear();
        self.census
            .bots
            .extend(self.bots.iter().map(SquadBot::census_entry));
        let has_teams = matches!(&self.map_state, MapState::Ready { map, .. } if map.playfield.mode != Mode::Deathmatch);
        for (index, bot) in self.bots.iter_mut().enumerate() {
            if has_teams && bot.team.is_none() && bot.is_in_world() && has_settled {
                bot.team = Some(self.census.weaker_team());
                self.census.bots[index].team = bot.team;
            }
        }
    }
}

/// A server as the console sees it, at one moment.
struct ServerHost<'a, C: ServerConnection> {
    squad: &'a mut Squad<C>,
    now: Duration,
}

impl<C: ServerConnection> Host for ServerHost<'_, C> {
    type Bots = Bots;

    fn console_and_bots(&mut self) -> (&mut Console, Option<&mut Bots>) {
        (&mut self.squad.console, self.squad.map_state.brains_mut())
    }

    fn bot_names(&self) -> Vec<String> {
        self.squad.bots.iter().map(|bot| bot.name.clone()).collect()
    }

    fn count_players(&self, census: &mut Census) {
        census.clone_from(&self.squad.census);
    }

    fn add_bot(&mut self) {
        if self.squad.bots.len() < MAX_BOTS {
            self.squad.add_bot(self.now);
        }
    }

    fn remove_bot(&mut self, index: usize) {
        self.squad.remove_bot(index, self.now);
    }

    /// The bot asks the server for that team with its next commands.
    fn move_bot(&mut self, index: usize, team: Team) {
        self.squad.bots[index].team = Some(team);
    }

    fn handle_reply(&mut self, reply: Reply) {
        let squad = &mut *self.squad;
        match reply {
            Reply::Text(text) => squad.notices.push(Notice::ConsoleReply(text)),
            Reply::Problem(problem) => squad.notices.push(Notice::Warning(problem)),
            Reply::NewLineup => {
                for bot in &mut squad.bots {
                    bot.spec = squad.console.spec(bot.lineup_index);
                }
            }
            Reply::Status => squad.notices.push(Notice::ConsoleReply(squad.status())),
            Reply::Quit => squad.quit(Ok(()), self.now),
            _ => {
                let warning = "that works only in `play` and `view`, where fragmind runs the game";
                squad.notices.push(Notice::Warning(warning.to_owned()));
            }
        }
    }
}
