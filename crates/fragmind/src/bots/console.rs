//! The console and the population manager, applied to the library's own roster.

use super::{Bots, Notice};
use crate::handle::Handle;
use crate::internal::{self, Census, Console, Host, Other, OwnBot, Reply, Script, Team};
use crate::{Error, Result};

impl Bots {
    /// Runs console commands, such as `bot_quota 8`, `bot_skill hard` or `help`, and returns what
    /// they print. Each bot that joins or leaves by them gives a [`Notice`].
    ///
    /// Commands can read and write files, so pass on only what a trusted person has typed.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the text has a mistake. None of it is run then.
    pub fn console(&mut self, text: &str) -> Result<String> {
        let script = Script::typed(text);
        if !script.problems.is_empty() {
            return Err(Error::Invalid(script.problems.join("\n")));
        }
        self.console.submit(script);
        let printed = self.run_commands();
        self.keep_population();
        Ok(printed)
    }

    pub(super) fn run_console_for_tick(&mut self) {
        let printed = self.run_commands();
        if !printed.is_empty() {
            self.notify(Notice::Printed(printed));
        }
        self.keep_population();
    }

    /// Returns what the commands print.
    fn run_commands(&mut self) -> String {
        let time = self.time;
        let mut host = LibraryHost {
            bots: self,
            printed: Vec::new(),
        };
        host.run_console(time);
        host.printed.join("\n")
    }

    fn keep_population(&mut self) {
        let time = self.time;
        LibraryHost {
            bots: self,
            printed: Vec::new(),
        }
        .keep_population(time);
    }
}

/// [`Bots`] does not implement [`Host`] itself, which would let a game call these methods.
struct LibraryHost<'a> {
    bots: &'a mut Bots,
    printed: Vec<String>,
}

impl LibraryHost<'_> {
    /// Lists the bots' slots and names.
    fn roster(&self) -> impl Iterator<Item = (u16, &str)> {
        let bots = self
            .bots
            .players
            .iter()
            .filter(|(_, record)| record.recruit.is_some());
        bots.map(|(id, record)| (id.slot(), record.name.as_str()))
    }

    fn teams(&self) -> impl Iterator<Item = Team> {
        self.bots
            .players
            .iter()
            .filter_map(|(_, record)| record.status.team)
    }

    fn status_rows(&self) -> Vec<String> {
        let behaviour = |slot| self.bots.engine.behaviour(slot).unwrap_or_default();
        self.roster()
            .map(|(slot, name)| format!("{name:<12} {}", behaviour(slot)))
            .collect()
    }
}

impl Host for LibraryHost<'_> {
    type Bots = internal::Bots;

    fn console_and_bots(&mut self) -> (&mut Console, Option<&mut internal::Bots>) {
        (&mut self.bots.console, Some(&mut self.bots.engine))
    }

    fn bot_names(&self) -> Vec<String> {
        self.roster().map(|(_, name)| name.to_owned()).collect()
    }

    fn count_players(&self, census: &mut Census) {
        for (id, record) in self.bots.players.iter() {
            let team = record.status.team;
            if record.recruit.is_some() {
                let has_flag = self.bots.objectives.is_carrier(id);
                census.bots.push(OwnBot {
                    team,
                    is_playing: true,
                    has_flag,
                });
            } else {
                census.others.push(Other {
                    id: id.slot(),
                    team,
                    is_spectating: false,
                });
            }
        }
        census.scores.extend(&self.bots.tick.scores);
        let team_count = Team::count_of(self.teams()).max(census.scores.len());
        census.scores.resize(team_count, 0);
    }

    /// If anyone has a team, the new bot joins the weakest.
    fn add_bot(&mut self) {
        let mut census = Census::default();
        self.count_players(&mut census);
        let names = self.bot_names();
        let mut recruit = self.bots.console.recruit_beside(names.len(), &names);
        let has_teams = self.teams().next().is_some();
        if has_teams && recruit.team.is_none() {
            recruit.team = Some(census.weaker_team());
        }
        match self.bots.add_recruit(recruit) {
            Ok(bot) => self.bots.notify(Notice::Joined(bot)),
            Err(error) => tracing::warn!("a bot could not join: {error}"),
        }
    }

    fn remove_bot(&mut self, index: usize) {
        let Some(bot) = self.bots.bots().nth(index) else {
            return;
        };
        match self.bots.remove_record(bot) {
            Ok(_) => self.bots.notify(Notice::Left(bot)),
            Err(error) => tracing::warn!("a bot could not leave: {error}"),
        }
    }

    /// Moving players between teams is left to the game.
    fn move_bot(&mut self, _index: usize, _team: Team) {}

    fn handle_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Text(text) | Reply::Problem(text) => self.printed.push(text),
            Reply::Status => self.printed.extend(self.status_rows()),
            Reply::NewLineup => {}
            _ => self.printed.push(
                "that works only in `play` and `view`, where fragmind runs the game".to_owned(),
            ),
        }
    }
}
