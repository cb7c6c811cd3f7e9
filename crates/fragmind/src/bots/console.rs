//! The console and the population manager.

use super::roster::PlayerRecord;
use super::{Bots, Notice};
use crate::engine::{Adjustment, Census, Console, Other, OwnBot, Reply, Script};
use crate::handle::{Handle, Slots};
use crate::{Error, PlayerId, Result};

pub(super) struct ConsoleState {
    pub console: Console,
    census: Census,
}

impl ConsoleState {
    pub fn new(seed: u64) -> Self {
        Self { console: Console::new(seed), census: Census::default() }
    }
}

impl Bots {
    /// Runs console commands, such as `bot_quota 8`, `bot_skill hard` or `help`, and returns what they print. Bots that
    /// come and go by them are told of as [`Notice`]s. A text with a mistake in it is not run at all. It can name files, so
    /// pass on only what someone has typed who may read and write those.
    pub fn console(&mut self, text: &str) -> Result<String> {
        let script = Script::typed(text);
        if !script.problems.is_empty() {
            return Err(Error::Invalid(script.problems.join("\n")));
        }
        self.console_state.console.submit(script);
        let printed = self.run_console();
        self.keep_population();
        Ok(printed)
    }

    pub(super) fn run_console_for_tick(&mut self) {
        let printed = self.run_console();
        if !printed.is_empty() {
            self.notify(Notice::Printed(printed));
        }
        self.keep_population();
    }

    fn run_console(&mut self) -> String {
        let mut lines = Vec::new();
        while let Some(reply) = self.console_state.console.step(
            self.time,
            roster(&self.players).map(|(_, name)| name),
            Some(&mut self.engine),
        ) {
            match reply {
                Reply::Text(text) | Reply::Problem(text) => lines.push(text),
                Reply::Status => lines.extend(
                    roster(&self.players)
                        .map(|(slot, name)| format!("{name:<12} {}", self.engine.behaviour(slot).unwrap_or_default())),
                ),
                Reply::Kick(at) => self.kick(at),
                Reply::KickAll => (0..self.bots().count()).rev().for_each(|at| self.kick(at)),
                Reply::NewLineup => {}
                _ => lines.push("that works only in `play` and `view`, where fragmind runs the game".to_owned()),
            }
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }

    fn kick(&mut self, at: usize) {
        let bot = self.bots().nth(at);
        if let Some(bot) = bot.filter(|&bot| self.remove_record(bot).is_ok()) {
            self.notify(Notice::Left(bot));
        }
    }

    /// Nobody is moved between teams, which is for the game to do.
    fn keep_population(&mut self) {
        let ConsoleState { console, census } = &mut self.console_state;
        census.others.clear();
        census.bots.clear();
        for (id, record) in self.players.iter() {
            let team = record.status.team;
            match record.recruit {
                Some(_) => {
                    census.bots.push(OwnBot { team, is_playing: true, has_flag: self.objectives.is_carrier(id) })
                }
                None => census.others.push(Other { id: id.slot(), team, is_spectating: false }),
            }
        }
        let teams = self.players.iter().filter_map(|(_, record)| record.status.team);
        census.scores.clone_from(&self.tick.scores);
        census.scores.resize(crate::engine::Team::count_of(teams).max(census.scores.len()), 0);
        for adjustment in console.review(census, self.time) {
            match adjustment {
                Adjustment::Add => self.recruit(),
                Adjustment::Remove(at) => self.kick(at),
                Adjustment::Move(..) => {}
            }
        }
    }

    /// If anyone has a team, the new bot joins the weaker.
    fn recruit(&mut self) {
        let (turn, has_teams) =
            (self.bots().count(), self.players.iter().any(|(_, record)| record.status.team.is_some()));
        let ConsoleState { console, census } = &mut self.console_state;
        let mut recruit = console.recruit(turn);
        recruit.team = recruit.team.or(has_teams.then(|| census.weaker_team()));
        census.bots.push(OwnBot { team: recruit.team, ..OwnBot::default() });
        if let Ok(bot) = self.add_recruit(recruit) {
            self.notify(Notice::Joined(bot));
        }
    }
}

/// The bots' slots and names.
fn roster(players: &Slots<PlayerId, PlayerRecord>) -> impl Iterator<Item = (u16, &str)> + Clone {
    players.iter().filter(|(_, record)| record.recruit.is_some()).map(|(id, record)| (id.slot(), record.name.as_str()))
}
