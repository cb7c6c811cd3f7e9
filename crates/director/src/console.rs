//! The one set of settings and commands, whichever way they come in.

use std::collections::VecDeque;
use std::fmt::Write;
use std::path::PathBuf;

use fragmind_game::Random;

use crate::grave::Retuning;
use crate::script::{Statement, commands};
use crate::settings::SETTINGS;
use crate::{BotSpec, Looks, Recruit, Request, Rule, Script, Settings, Wishes};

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
    /// For [`Bots::answer`](crate::Bots::answer), once they have the present tuning.
    Ask(Request),
    /// For [`Scenario::fire`](crate::Scenario::fire).
    Fire {
        target: String,
        input: String,
        value: String,
        delay: f64,
    },
    /// The bot of this name is to spectate.
    Spectate(String),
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
    /// For the next bots to join.
    wishes: VecDeque<Wishes>,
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

    /// The bot that is `turn` in line when the lists of brains and skills are dealt out.
    pub fn recruit(&mut self, turn: usize, random: &mut Random) -> Recruit {
        let (Wishes { skill, team, name, skin, colours }, spec) =
            (self.wishes.pop_front().unwrap_or_default(), self.settings.spec(turn, random));
        let colours = colours.map(|hue| hue.or_else(|| self.settings.random_colours.then(|| random.below(256) as u8)));
        Recruit {
            spec: skill.map_or(spec, |skill| BotSpec { skill, adapts: false, ..spec }),
            team: team.or(self.settings.team.0),
            name,
            looks: Looks { skin, colours },
        }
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
                // Only the other scales of skill can refuse their own value, and `bot_skill` stands for them.
                let _ = (setting.write)(&mut self.settings, &(setting.read)(&before));
            }
            if after.skills != before.skills {
                self.settings.skills = before.skills;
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
            Statement::Add(count) => add(settings, count, bots.count()),
            Statement::Enlist(wishes) => {
                // Those that the count is waiting for come first.
                let playing = bots.count();
                self.wishes.resize(
                    if settings.rule == Rule::Count { settings.count.saturating_sub(playing) } else { 0 },
                    Wishes::default(),
                );
                self.wishes.push_back(wishes);
                add(settings, 1, playing)
            }
            Statement::Retune(retuning) => {
                if let Retuning::Weapon(tweak) = &retuning {
                    script
                        .statements
                        .push_front(Statement::Ask(Request::Weapon { class: tweak.class.clone(), is_quiet: true }));
                }
                retuning.apply(&mut settings.tuning);
                Reply::Changed
            }
            Statement::Ask(request) => Reply::Ask(request),
            Statement::Kick(name) => kick(settings, name.as_deref(), &bots.collect::<Vec<_>>()),
            Statement::KickAll => {
                (settings.rule, settings.min_players_mode, settings.count, settings.quota) =
                    (Rule::MinPlayers, 0, 0, 0);
                self.wishes.clear();
                Reply::KickAll
            }
            Statement::Wait(seconds) => {
                script.resumes_at = time + seconds;
                Reply::Changed
            }
            Statement::Help(topic) => Reply::Text(help(settings, topic)),
            Statement::Pass(reply) => reply,
            Statement::Status => Reply::Status,
            Statement::Quit => Reply::Quit,
        })
    }
}

fn add(settings: &mut Settings, count: usize, playing: usize) -> Reply {
    settings.count = count + if settings.rule == Rule::Count { settings.count } else { playing };
    settings.rule = Rule::Count;
    Reply::Changed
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
    let commands = commands().map(|(name, arguments, help)| (name, arguments.to_owned(), help));
    let mut text = String::new();
    for (name, rest, help) in values.chain(commands).filter(|row| topic.is_none_or(|topic| topic == row.0)) {
        let _ = writeln!(text, "{:<31} {help}", format!("{name} {rest}"));
    }
    text.trim_end().to_owned()
}
