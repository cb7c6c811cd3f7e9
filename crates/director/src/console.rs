//! The one set of settings and commands, whichever way they come in.

use std::collections::VecDeque;
use std::fmt::Write;
use std::path::PathBuf;

use crate::script::{COMMANDS, Statement};
use crate::settings::SETTINGS;
use crate::{Rule, Script, Settings};

/// What a statement asks of the host.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Text(String),
    Problem(String),
    /// The settings are different now.
    Changed,
    /// This bot is to go. It has been taken off the count already.
    Kick(usize),
    KickAll,
    Status,
    Quit,
}

/// A script that has not run to its end.
#[derive(Debug)]
struct Running {
    statements: VecDeque<Statement>,
    resumes_at: f64,
}

#[derive(Debug, Default)]
pub struct Console {
    pub settings: Settings,
    /// Where `MAP.cfg` is looked for.
    pub map_folders: Vec<PathBuf>,
    /// Each waits by itself, so that a script's `wait` does not hold up what is typed.
    running: Vec<Running>,
    problems: VecDeque<String>,
    map: String,
    /// The settings from before the map's own file ran, and what that made of them.
    around_map: Option<[Settings; 2]>,
}

impl Console {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn submit(&mut self, script: Script) {
        self.problems.extend(script.problems);
        self.running.push(Running { statements: script.statements.into(), resumes_at: f64::MIN });
    }

    pub fn is_busy(&self) -> bool {
        !self.running.is_empty()
    }

    /// Undoes what the last map's own file set, and runs this one's, if it has one. A server may have chosen `map`, so it is compared with the names in
    /// the folders and never made into a path.
    pub fn enter_map(&mut self, map: &str) {
        if self.map == map {
            return;
        }
        map.clone_into(&mut self.map);
        if let Some([before, after]) = self.around_map.take() {
            let rule = if after.rule == before.rule { self.settings.rule } else { before.rule };
            for setting in SETTINGS.iter().filter(|setting| (setting.read)(&before) != (setting.read)(&after)) {
                // Only `bot_difficulty` can refuse its own value, and `bot_skill` stands for it.
                let _ = (setting.write)(&mut self.settings, &(setting.read)(&before));
            }
            self.settings.rule = rule;
        }
        let wanted = format!("{map}.cfg");
        let folders = self.map_folders.iter().flat_map(|folder| [folder.clone(), folder.join("maps")]);
        let mut files = folders.filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
        if let Some(file) = files.find(|file| file.file_name().eq_ignore_ascii_case(&wanted)) {
            let (script, mut after) = (Script::from_file(&file.path()), self.settings.clone());
            for statement in &script.statements {
                if let Statement::Set(setting, value) = statement {
                    let _ = (setting.write)(&mut after, value);
                }
            }
            self.around_map = Some([self.settings.clone(), after]);
            self.submit(script);
        }
    }

    /// Runs the next statement that is due at game time `time`. `bots` gives the names of those in play.
    pub fn step<'a>(&mut self, time: f64, bots: impl Iterator<Item = &'a str>) -> Option<Reply> {
        if let Some(problem) = self.problems.pop_front() {
            return Some(Reply::Problem(problem));
        }
        self.running.retain(|script| !script.statements.is_empty());
        let script = self.running.iter_mut().find(|script| script.resumes_at <= time)?;
        let settings = &mut self.settings;
        Some(match script.statements.pop_front()? {
            Statement::Set(setting, value) => {
                (setting.write)(settings, &value).map_or_else(Reply::Problem, |()| Reply::Changed)
            }
            Statement::Show(setting) => Reply::Text(format!("{} {}", setting.name, (setting.read)(settings))),
            Statement::Add(count) => {
                settings.count = count + if settings.rule == Rule::Count { settings.count } else { bots.count() };
                settings.rule = Rule::Count;
                Reply::Changed
            }
            Statement::Kick(name) => kick(settings, name.as_deref(), &bots.collect::<Vec<_>>()),
            Statement::KickAll => {
                (settings.rule, settings.min_players_mode, settings.count, settings.quota) =
                    (Rule::MinPlayers, 0, 0, 0);
                Reply::KickAll
            }
            Statement::Wait(seconds) => {
                script.resumes_at = time + seconds;
                Reply::Changed
            }
            Statement::Help(topic) => Reply::Text(help(settings, topic)),
            Statement::Status => Reply::Status,
            Statement::Quit => Reply::Quit,
        })
    }
}

fn kick(settings: &mut Settings, name: Option<&str>, bots: &[&str]) -> Reply {
    let is_named = |bot: &&str| name.is_none_or(|name| bot.eq_ignore_ascii_case(name.trim_start_matches("[bot]")));
    let Some(bot) = bots.iter().rposition(is_named) else {
        return Reply::Problem("there is no such bot; `status` lists them".to_owned());
    };
    (settings.rule, settings.count) = (Rule::Count, bots.len() - 1);
    Reply::Kick(bot)
}

fn help(settings: &Settings, topic: Option<&str>) -> String {
    let values = SETTINGS.iter().map(|setting| (setting.name, (setting.read)(settings), setting.help));
    let commands = COMMANDS.map(|(name, arguments, help)| (name, arguments.to_owned(), help));
    let mut text = String::new();
    for (name, rest, help) in values.chain(commands).filter(|row| topic.is_none_or(|topic| topic == row.0)) {
        let _ = writeln!(text, "{:<31} {help}", format!("{name} {rest}"));
    }
    text.trim_end().to_owned()
}
