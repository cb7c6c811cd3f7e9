//! Runs the console's scripts, one statement at a time.

use std::collections::VecDeque;

use fragmind_support::text::printable;
use fragmind_team::{Bots, HasEngine};

use super::command_table::help;
use super::error::RunError;
use super::reply::Reply;
use super::statement::{BotRequest, MatchCommand, Statement, TuningChange};
use super::variables::Variable;
use super::{Console, match_commands, waypoints};
use crate::settings::Rule;

/// A script that has not run to its end.
#[derive(Debug)]
pub(super) struct RunningScript {
    statements: VecDeque<Statement>,
    resumes_at: f64,
}

impl RunningScript {
    pub fn new(statements: Vec<Statement>) -> Self {
        Self {
            statements: statements.into(),
            resumes_at: f64::MIN,
        }
    }

    fn is_due(&self, time: f64) -> bool {
        !self.statements.is_empty() && self.resumes_at <= time
    }
}

impl Console {
    /// Runs the statements that are due at game time `time`, until one asks something of the game.
    /// Call it each tick until it returns `None`. `playing` gives the names of the bots that the
    /// population manager keeps, oldest first.
    pub fn step<'a>(
        &mut self,
        time: f64,
        playing: impl Iterator<Item = &'a str> + Clone,
        bots: Option<&mut impl HasEngine>,
    ) -> Option<Reply> {
        let mut bots = bots.map(HasEngine::engine_mut);
        if let Some(problem) = self.unreported_problems.pop_front() {
            return Some(Reply::Problem(problem));
        }
        self.scripts.retain(|script| !script.statements.is_empty());
        while let Some(script) = self.scripts.iter().position(|script| script.is_due(time)) {
            let bot_names: Vec<&str> = playing.clone().collect();
            let reply = self.run_next_statement(script, time, &bot_names, bots.as_deref_mut());
            let may_have_changed_settings = matches!(reply, None | Some(Reply::NewLineup));
            if may_have_changed_settings {
                self.hurry();
                if let Some(bots) = bots.as_deref_mut() {
                    self.tune(bots);
                }
            }
            if reply.is_some() {
                return reply;
            }
        }
        if self.settings.tuning.lays_waypoints
            && let Some(bots) = bots
        {
            waypoints::lay_behind_first_player(bots);
        }
        None
    }

    #[doc(hidden)]
    pub fn has_command_due(&self, time: f64) -> bool {
        self.scripts.iter().any(|script| script.is_due(time))
    }

    fn run_next_statement(
        &mut self,
        script: usize,
        time: f64,
        bot_names: &[&str],
        bots: Option<&mut Bots>,
    ) -> Option<Reply> {
        match self.scripts[script].statements.pop_front()? {
            Statement::Set { variable, value } => self.set_variable(variable, &value),
            Statement::Show(variable) => Some(Reply::Text(format!(
                "{} {}",
                variable.name,
                (variable.read)(&self.settings)
            ))),
            Statement::Tune(change) => {
                if let TuningChange::Weapon(tweak) = &change {
                    let check = MatchCommand::CheckWeapon {
                        class: tweak.classname.clone(),
                    };
                    self.scripts[script]
                        .statements
                        .push_front(Statement::InMatch(check));
                }
                change.apply(&mut self.settings.tuning);
                None
            }
            Statement::AddBots(count) => {
                self.raise_count(count, bot_names.len());
                None
            }
            Statement::AddCustomBot(request) => {
                self.request_bot(request, bot_names.len());
                None
            }
            Statement::AddNamedBot(name) => self.add_named_bot(name, bot_names),
            Statement::SetRoster(roster) => {
                self.settings.roster = roster;
                Some(Reply::NewLineup)
            }
            Statement::Kick(name) => Some(self.kick(name.as_deref(), bot_names)),
            Statement::KickAll => {
                for name in self.script_bot_names.drain(..) {
                    let kick = Statement::ForHost(Reply::KickScriptBot(name));
                    self.scripts[script].statements.push_front(kick);
                }
                Some(self.kick_all())
            }
            Statement::Wait { seconds } => {
                self.scripts[script].resumes_at = time + seconds;
                None
            }
            Statement::Help(topic) => Some(Reply::Text(help(&self.settings, topic))),
            Statement::InMatch(command) => self.run_in_match(command, bots),
            Statement::ForHost(reply) => Some(reply),
        }
    }

    fn set_variable(&mut self, variable: &Variable, value: &str) -> Option<Reply> {
        let before = self.settings.clone();
        if let Err(error) = (variable.write)(&mut self.settings, value) {
            return Some(Reply::Problem(error.to_string()));
        }
        let has_new_lineup = !self.settings.has_same_lineup(&before);
        has_new_lineup.then_some(Reply::NewLineup)
    }

    /// Adds to the number of bots, which is fixed from then on.
    fn raise_count(&mut self, added: usize, bots_playing: usize) {
        self.settings.count = self.count().unwrap_or(bots_playing) + added;
        self.settings.rule = Rule::Count;
    }

    /// The bots that the count is already waiting for join before this one.
    fn request_bot(&mut self, request: BotRequest, bots_playing: usize) {
        let bots_awaited = self
            .count()
            .map_or(0, |count| count.saturating_sub(bots_playing));
        self.bot_requests
            .resize(bots_awaited, BotRequest::default());
        self.bot_requests.push_back(request);
        self.raise_count(1, bots_playing);
    }

    /// Under a quota the bot takes another's place, so that bots go on leaving for people.
    fn add_named_bot(&mut self, name: String, bot_names: &[&str]) -> Option<Reply> {
        if bot_names.iter().any(|bot| bot.eq_ignore_ascii_case(&name)) {
            return Some(problem(&RunError::AlreadyPlaying { name }));
        }
        let request = BotRequest {
            name: Some(name),
            ..BotRequest::default()
        };
        if self.settings.rule != Rule::Quota {
            self.request_bot(request, bot_names.len());
            return None;
        }
        self.bot_requests.push_back(request);
        self.hurry();
        let is_listed = |name: &&str| self.settings.roster.find(name).is_some();
        let (oldest_unlisted, _) = bot_names
            .iter()
            .enumerate()
            .min_by_key(|(_, name)| is_listed(name))?;
        Some(Reply::Kick(oldest_unlisted))
    }

    fn kick(&mut self, name: Option<&str>, bot_names: &[&str]) -> Reply {
        let is_meant = |bot: &&str| {
            name.is_none_or(|name| bot.eq_ignore_ascii_case(self.tag().strip_from(name)))
        };
        let Some(index) = bot_names.iter().rposition(is_meant) else {
            let script_bot = self
                .script_bot_names
                .iter()
                .map(String::as_str)
                .rposition(|bot| is_meant(&bot));
            return match script_bot {
                Some(index) => Reply::KickScriptBot(self.script_bot_names.remove(index)),
                None => problem(&RunError::NobodyToKick),
            };
        };
        self.settings.rule = Rule::Count;
        self.settings.count = bot_names.len() - 1;
        Reply::Kick(index)
    }

    fn kick_all(&mut self) -> Reply {
        self.settings.rule = Rule::MinPlayers;
        self.settings.min_players_mode = 0;
        self.settings.count = 0;
        self.settings.quota = 0;
        self.bot_requests.clear();
        Reply::KickAll
    }

    fn run_in_match(&mut self, command: MatchCommand, bots: Option<&mut Bots>) -> Option<Reply> {
        let Some(bots) = bots else {
            // A weapon may be tuned before it is known which game will be played.
            let can_be_skipped = matches!(command, MatchCommand::CheckWeapon { .. });
            return if can_be_skipped {
                None
            } else {
                Some(problem(&RunError::NoMap))
            };
        };
        match match_commands::run(command, bots, &mut self.waypoint_editor) {
            Ok(text) if text.trim().is_empty() => None,
            Ok(text) => Some(Reply::Text(text.trim().to_owned())),
            Err(error) => Some(problem(&error)),
        }
    }
}

fn problem(error: &RunError) -> Reply {
    Reply::Problem(printable(&error.to_string()))
}
