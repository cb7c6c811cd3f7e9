//! The console and the population manager.

use super::roster::Member;
use super::{Bots, Notice};
use crate::engine::{Adjustment, Census, Console, Other, OwnBot, Reply, Script};
use crate::handle::{Handle, Slots};
use crate::{Error, PlayerId, Result};

pub(super) struct Desk {
    pub console: Console,
    census: Census,
}

impl Desk {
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
        self.desk.console.submit(script);
        let printed = self.run_console();
        self.keep_population();
        Ok(printed)
    }

    pub(super) fn attend_desk(&mut self) {
        let printed = self.run_console();
        if !printed.is_empty() {
            self.notify(Notice::Printed(printed));
        }
        self.keep_population();
    }

    fn run_console(&mut self) -> String {
        let mut lines = Vec::new();
        while let Some(reply) =
            self.desk.console.step(self.time, roster(&self.members).map(|(_, name)| name), Some(&mut self.engine))
        {
            match reply {
                Reply::Text(text) | Reply::Problem(text) => lines.push(text),
                Reply::Status => lines.extend(
                    roster(&self.members)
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
        if let Some(bot) = bot.filter(|&bot| self.dismiss(bot).is_ok()) {
            self.notify(Notice::Left(bot));
        }
    }

    /// Nobody is moved between teams, which is for the game to do.
    fn keep_population(&mut self) {
        let Desk { console, census } = &mut self.desk;
        census.others.clear();
        census.bots.clear();
        for (id, member) in self.members.iter() {
            let team = member.status.team;
            match member.recruit {
                Some(_) => {
                    census.bots.push(OwnBot { team, is_playing: true, has_flag: self.objectives.is_carrier(id) })
                }
                None => census.others.push(Other { id: id.slot() as u16, team, is_spectating: false }),
            }
        }
        let teams = self.members.iter().filter_map(|(_, member)| member.status.team);
        census.scores.clone_from(&self.scratch.scores);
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
            (self.bots().count(), self.members.iter().any(|(_, member)| member.status.team.is_some()));
        let Desk { console, census } = &mut self.desk;
        let mut recruit = console.recruit(turn);
        recruit.team = recruit.team.or(has_teams.then(|| census.weaker_team()));
        census.bots.push(OwnBot { team: recruit.team, ..OwnBot::default() });
        if let Ok(bot) = self.enlist(recruit) {
            self.notify(Notice::Joined(bot));
        }
    }
}

/// The bots' slots and names.
fn roster(members: &Slots<PlayerId, Member>) -> impl Iterator<Item = (u16, &str)> + Clone {
    members
        .iter()
        .filter(|(_, member)| member.recruit.is_some())
        .map(|(id, member)| (id.slot() as u16, member.name.as_str()))
}
