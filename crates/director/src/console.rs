//! The one set of settings and commands, whichever way they come in.

use std::collections::VecDeque;
use std::fmt::Write;
use std::path::PathBuf;

use fragmind_support::Random;
use fragmind_world::Team;

use crate::grave::Retuning;
use crate::population::Population;
use crate::script::{Statement, commands};
use crate::settings::SETTINGS;
use crate::{
    Adjustment, BotSpec, Bots, Census, Directed, Looks, Recruit, Request, Rule, Script, Settings, Wishes, names,
};

/// What a statement asks of the host.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// An answer, to be shown.
    Text(String),
    /// A mistake, to be shown.
    Problem(String),
    /// Other brains or skills are wanted now. A game may give them to the bots in play, by [`Console::spec`].
    NewLineup,
    /// This bot is to go. It has been taken off the count already.
    Kick(usize),
    /// All the bots are to go.
    KickAll,
    /// The bots are to be listed.
    Status,

    /// For [`Scenario::fire`](crate::Scenario::fire).
    Fire {
        /// The name of one or more of the map's entities.
        target: String,
        /// That they are to get.
        input: String,
        /// Empty if the input takes none.
        value: String,
        /// In seconds.
        delay: f64,
    },
    /// The bot of this name is to spectate.
    Spectate(String),
    /// The run is to end.
    Quit,
}

/// A script that has not run to its end.
#[derive(Debug)]
struct Running {
    statements: VecDeque<Statement>,
    resumes_at: f64,
}

/// The settings and commands of an operator, and the population manager that they steer. It can outlive the bots of one
/// level, and run while there are none.
#[derive(Debug)]
pub struct Console {
    settings: Settings,
    population: Population,
    random: Random,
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

impl Settings {
    /// One that starts with these.
    pub fn console(self, seed: u64) -> Console {
        let (population, map_folders, running, problems, wishes, map, around_map) = Default::default();
        let random = Random::new(seed, u64::MAX);
        Console { settings: self, population, random, map_folders, running, problems, wishes, map, around_map }
    }
}

impl Console {
    /// With the usual settings, which ask for no bots. The seed decides what they leave to chance.
    pub fn new(seed: u64) -> Self {
        Settings::default().console(seed)
    }

    /// It runs with the next [`Self::step`].
    pub fn submit(&mut self, script: Script) {
        self.problems.extend(script.problems);
        self.running.push(Running { statements: script.statements.into(), resumes_at: f64::MIN });
    }

    /// The bot that is `turn` in line when the lists of brains and skills are dealt out.
    pub fn recruit(&mut self, turn: usize) -> Recruit {
        let random = &mut self.random;
        let (Wishes { skill, team, name, skin, colours }, spec) =
            (self.wishes.pop_front().unwrap_or_default(), self.settings.spec(turn, random));
        let colours = colours.map(|hue| hue.or_else(|| self.settings.random_colours.then(|| random.below(256) as u8)));
        let spec = spec.at_skill(skill);
        Recruit { team: team.or(self.settings.team.0), name, looks: Looks { skin, colours }, ..spec.into() }
    }

    /// Like [`Self::recruit`], without what has been asked of the next bot alone.
    pub fn spec(&mut self, turn: usize) -> BotSpec {
        self.settings.spec(turn, &mut self.random)
    }

    /// For a game that must name a bot before it is seated.
    pub fn unused_name(&mut self, spec: BotSpec, taken: &[&str]) -> String {
        names::unused(spec, &mut self.random, taken)
    }

    /// Who is to come, go or change sides. Call it as often as you like, with the game's time: it checks every ten
    /// seconds, and at once on a full server.
    pub fn review(&mut self, census: &Census, time: f64) -> Vec<Adjustment> {
        self.population.review(&self.settings, census, time)
    }

    /// Brings the next check forward to now, as when someone has come or gone.
    pub fn hurry(&mut self) {
        self.population.hurry();
    }

    /// The number of bots, if that is fixed whoever else plays.
    pub fn count(&self) -> Option<usize> {
        (self.settings.rule == Rule::Count).then_some(self.settings.count)
    }

    /// For when bots have come or gone by other means, and are not to be made up for.
    pub fn set_count(&mut self, count: usize) {
        self.settings.count = count;
    }

    /// Raises a quota that so many people would just fill, so that they have a bot to fight.
    pub fn keep_a_bot_for(&mut self, people: usize) {
        self.settings.quota += usize::from(self.settings.quota == people);
    }

    /// The settings that decide how many bots there are, as they would be typed.
    pub fn rule(&self) -> String {
        self.settings.describe_rule()
    }

    /// `bot_maxplayers`.
    pub fn most_players(&self) -> Option<usize> {
        Some(self.settings.max_players).filter(|&most| most > 0)
    }

    /// `bot_team`.
    pub fn team(&self) -> Option<Team> {
        self.settings.team.0
    }

    /// `bot_chat`.
    pub fn allows_chat(&self) -> bool {
        self.settings.chat
    }

    /// Gives the settings to bots that were not there when they were made.
    pub fn tune(&self, bots: &mut impl Directed) {
        bots.engine_mut().tune(&self.settings.tuning);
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

    /// Runs the statements that are due at game time `time`, until one asks something of the game. `playing` gives the
    /// names of the bots that the population manager keeps, oldest first.
    pub fn step<'a>(
        &mut self,
        time: f64,
        playing: impl Iterator<Item = &'a str> + Clone,
        bots: Option<&mut impl Directed>,
    ) -> Option<Reply> {
        let mut bots = bots.map(Directed::engine_mut);
        if let Some(problem) = self.problems.pop_front() {
            return Some(Reply::Problem(problem));
        }
        loop {
            self.running.retain(|script| !script.statements.is_empty());
            let script = self.running.iter().position(|script| script.resumes_at <= time)?;
            let reply = self.run(script, time, playing.clone(), bots.as_deref_mut());
            if reply.is_none() || reply == Some(Reply::NewLineup) {
                self.hurry();
                bots.iter_mut().for_each(|bots| self.tune(*bots));
            }
            if reply.is_some() {
                return reply;
            }
        }
    }

    /// Runs a script's next statement.
    fn run<'a>(
        &mut self,
        script: usize,
        time: f64,
        playing: impl Iterator<Item = &'a str>,
        bots: Option<&mut Bots>,
    ) -> Option<Reply> {
        let (script, settings) = (&mut self.running[script], &mut self.settings);
        Some(match script.statements.pop_front()? {
            Statement::Set(setting, value) => {
                let lineup = (settings.brains.clone(), settings.skills.clone());
                match (setting.write)(settings, &value) {
                    Err(problem) => Reply::Problem(problem),
                    Ok(()) if (&lineup.0, &lineup.1) == (&settings.brains, &settings.skills) => return None,
                    Ok(()) => Reply::NewLineup,
                }
            }
            Statement::Show(setting) => Reply::Text(format!("{} {}", setting.name, (setting.read)(settings))),
            Statement::Add(count) => {
                add(settings, count, playing.count());
                return None;
            }
            Statement::Enlist(wishes) => {
                // Those that the count is waiting for come first.
                let playing = playing.count();
                self.wishes.resize(
                    if settings.rule == Rule::Count { settings.count.saturating_sub(playing) } else { 0 },
                    Wishes::default(),
                );
                self.wishes.push_back(wishes);
                add(settings, 1, playing);
                return None;
            }
            Statement::Retune(retuning) => {
                if let Retuning::Weapon(tweak) = &retuning {
                    script
                        .statements
                        .push_front(Statement::Ask(Request::Weapon { class: tweak.class.clone(), is_quiet: true }));
                }
                retuning.apply(&mut settings.tuning);
                return None;
            }
            Statement::Ask(request) => match (bots, request) {
                (Some(bots), request) => match bots.answer(request) {
                    Ok(text) => Some(text).filter(|text| !text.is_empty()).map(Reply::Text)?,
                    Err(problem) => Reply::Problem(problem),
                },
                (None, Request::Weapon { is_quiet: true, .. }) => return None,
                (None, _) => Reply::Problem("no map is being played yet".to_owned()),
            },
            Statement::Kick(name) => kick(settings, name.as_deref(), &playing.collect::<Vec<_>>()),
            Statement::KickAll => {
                (settings.rule, settings.min_players_mode, settings.count, settings.quota) =
                    (Rule::MinPlayers, 0, 0, 0);
                self.wishes.clear();
                Reply::KickAll
            }
            Statement::Wait(seconds) => {
                script.resumes_at = time + seconds;
                return None;
            }
            Statement::Help(topic) => Reply::Text(help(settings, topic)),
            Statement::Pass(reply) => reply,
            Statement::Status => Reply::Status,
            Statement::Quit => Reply::Quit,
        })
    }
}

fn add(settings: &mut Settings, count: usize, playing: usize) {
    settings.count = count + if settings.rule == Rule::Count { settings.count } else { playing };
    settings.rule = Rule::Count;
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
