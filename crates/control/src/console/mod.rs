//! The console: one set of settings and commands, whichever way they come in.

mod bot_report;
mod command_table;
mod configuration;
mod error;
mod grave_commands;
mod match_commands;
mod reply;
mod run;
mod script;
mod settings_change;
mod statement;
mod tokenizer;
mod values;
mod variables;
mod waypoints;

use std::collections::VecDeque;
use std::path::PathBuf;

use fragmind_support::Random;
use fragmind_team::{BotSpec, HasEngine, Looks, Recruit, unused_name};
use fragmind_world::Team;

pub use self::configuration::Configuration;
pub use self::reply::Reply;
use self::run::RunningScript;
pub use self::script::Script;
use self::settings_change::SettingsChange;
use self::statement::BotRequest;
use self::waypoints::WaypointEditor;
pub use self::waypoints::{ViewedPoint, WaypointView};
use crate::bot_tag::BotTag;
use crate::population::{Adjustment, Census, Population};
use crate::roster_file::{BotRoster, RosterBot};
use crate::settings::{Rule, Settings};

const HUE_COUNT: usize = 256;

/// Holds an operator's settings and commands, and the population manager that they steer. It can
/// outlive the bots of one level, and run while there are none.
///
/// [`Host`](crate::Host) drives it for you.
#[derive(Debug)]
pub struct Console {
    /// The folders in which `MAP.cfg` is looked for.
    pub map_folders: Vec<PathBuf>,
    /// These are the names of the bots that the map's script has brought in, oldest first.
    #[doc(hidden)]
    pub script_bot_names: Vec<String>,
    settings: Settings,
    population: Population,
    random: Random,
    /// Each script waits by itself, so that a file's `wait` does not hold up what is typed.
    scripts: Vec<RunningScript>,
    unreported_problems: VecDeque<String>,
    /// These are for the next bots to join.
    bot_requests: VecDeque<BotRequest>,
    map: String,
    map_script: Option<Script>,
    /// The map's own file has made this change, which holds for that map only.
    map_overrides: Option<SettingsChange>,
    waypoint_editor: WaypointEditor,
    /// This is kept for its memory, so that counting the players allocates nothing.
    spare_census: Census,
}

impl Console {
    /// Creates a console with the usual settings, which ask for no bots. The seed decides what the
    /// settings leave to chance.
    pub fn new(seed: u64) -> Self {
        Self::with_settings(Settings::default(), seed)
    }

    #[doc(hidden)]
    pub fn with_settings(settings: Settings, seed: u64) -> Self {
        Self {
            map_folders: Vec::new(),
            script_bot_names: Vec::new(),
            settings,
            population: Population::default(),
            random: Random::new(seed, Random::CONSOLE_STREAM),
            scripts: Vec::new(),
            unreported_problems: VecDeque::new(),
            bot_requests: VecDeque::new(),
            map: String::new(),
            map_script: None,
            map_overrides: None,
            waypoint_editor: WaypointEditor::default(),
            spare_census: Census::default(),
        }
    }

    /// Lists the names of all the settings and commands, for a game that must declare them.
    pub fn command_names() -> impl Iterator<Item = &'static str> {
        command_table::names()
    }

    /// Returns what to draw for a person who is editing waypoints, after `waypoint on`.
    #[doc(hidden)]
    pub fn waypoint_view(&self, bots: &impl HasEngine) -> Option<WaypointView> {
        self.waypoint_editor.view(bots.engine())
    }

    /// Queues a script, which runs with the next [`Self::step`].
    pub fn submit(&mut self, script: Script) {
        self.unreported_problems.extend(script.problems);
        self.scripts.push(RunningScript::new(script.statements));
    }

    /// Describes the next bot to join. `turn` is its place in line when the lists of brains and
    /// skills are dealt out. This assumes that the roster's first `turn` bots are in the game.
    /// If bots can also leave, call [`Self::recruit_beside`].
    pub fn recruit(&mut self, turn: usize) -> Recruit {
        let earlier_bots = self.settings.roster.bots.iter().take(turn);
        let names: Vec<String> = earlier_bots.map(|bot| bot.name.clone()).collect();
        self.recruit_beside(turn, &names)
    }

    /// Does what [`Self::recruit`] does, and passes over the roster's bots whose names are `taken`.
    pub fn recruit_beside(&mut self, turn: usize, taken: &[impl AsRef<str>]) -> Recruit {
        let request = self.bot_requests.pop_front().unwrap_or_default();
        let random_top = self.random_hue();
        let random_bottom = self.random_hue();
        let entry = match &request.name {
            Some(name) => self.settings.roster.find(name),
            None => next_in_roster(&self.settings.roster, taken, &self.bot_requests),
        };
        let spec = self.settings.spec(turn, entry, &mut self.random);
        let listed = entry.map(|entry| entry.looks.clone()).unwrap_or_default();
        let [listed_top, listed_bottom] = listed.colours;
        let colours = [
            request.top_hue.or(listed_top).or(random_top),
            request.bottom_hue.or(listed_bottom).or(random_bottom),
        ];
        Recruit {
            team: request.team.or(self.team()),
            name: entry.map(|entry| entry.name.clone()).or(request.name),
            looks: Looks {
                skin: request.skin.or(listed.skin),
                colours,
            },
            ..spec.with_requested_skill(request.skill).into()
        }
    }

    fn random_hue(&mut self) -> Option<u8> {
        self.settings
            .random_colours
            .then(|| self.random.below(HUE_COUNT) as u8)
    }

    /// Deals a brain and a skill as [`Self::recruit`] does, without using up what `addbot` has
    /// asked of the next bot.
    pub fn spec(&mut self, turn: usize) -> BotSpec {
        self.settings.spec(turn, None, &mut self.random)
    }

    /// Does what [`Self::spec`] does, for a bot that may be in the roster.
    pub fn spec_of(&mut self, name: &str, turn: usize) -> BotSpec {
        let entry = self.settings.roster.find(name);
        self.settings.spec(turn, entry, &mut self.random)
    }

    /// Returns how the bot of this name looks, if it is in the roster.
    pub fn looks_of(&self, name: &str) -> Option<&Looks> {
        Some(&self.settings.roster.find(name)?.looks)
    }

    /// Returns what stands in front of the bots' names on a real server.
    #[doc(hidden)]
    pub fn tag(&self) -> &BotTag {
        &self.settings.roster.tag
    }

    /// Returns `bot_ready_alone`.
    #[doc(hidden)]
    pub fn readies_alone(&self) -> bool {
        self.settings.readies_alone
    }

    /// Returns a name that is not among `taken`, for a game that must name a bot before it joins.
    pub fn unused_name(&mut self, spec: BotSpec, taken: &[&str]) -> String {
        unused_name(spec, &mut self.random, taken)
    }

    /// Returns who is to join, leave or change sides. Call it as often as you like, with the game's
    /// time: it checks the number every ten seconds, and at once on a full server.
    pub fn review(&mut self, census: &Census, time: f64) -> Vec<Adjustment> {
        self.population.review(&self.settings, census, time)
    }

    /// Brings the next check forward to now, as when someone has joined or left.
    pub fn hurry(&mut self) {
        self.population.check_soon();
    }

    pub(crate) fn take_empty_census(&mut self) -> Census {
        std::mem::take(&mut self.spare_census)
    }

    pub(crate) fn recycle_census(&mut self, mut census: Census) {
        census.clear();
        self.spare_census = census;
    }

    /// Returns the number of bots, if that is fixed whoever else plays.
    pub fn count(&self) -> Option<usize> {
        (self.settings.rule == Rule::Count).then_some(self.settings.count)
    }

    /// Sets the fixed number of bots. Call it when bots have joined or left by other means, and are
    /// not to be made up for.
    pub fn set_count(&mut self, count: usize) {
        self.settings.count = count;
    }

    /// Raises a quota that this many people would just fill, so that they have a bot to fight.
    pub fn keep_a_bot_for(&mut self, people: usize) {
        if self.settings.quota == people {
            self.settings.quota += 1;
        }
    }

    /// Returns the settings that decide how many bots there are, as they would be typed.
    pub fn rule(&self) -> String {
        self.settings.describe_rule()
    }

    /// Returns `bot_maxplayers`, or `None` if there is no limit.
    pub fn most_players(&self) -> Option<usize> {
        self.settings.player_limit()
    }

    /// Returns `bot_team`, or `None` if it is `auto`.
    pub fn team(&self) -> Option<Team> {
        self.settings.team.0
    }

    /// Returns `bot_chat`.
    pub fn allows_chat(&self) -> bool {
        self.settings.chat
    }

    /// Returns whether both `bot_chat` and the roster let the bot of this name chat.
    pub fn allows_chat_by(&self, name: &str) -> bool {
        let entry = self.settings.roster.find(name);
        self.settings.chat && entry.is_none_or(|entry| entry.may_chat)
    }

    /// Gives the settings to bots that were not there when they were made.
    pub fn tune(&self, bots: &mut impl HasEngine) {
        bots.engine_mut().set_tuning(&self.settings.tuning);
    }

    /// Undoes what the last map's own file has set, and runs this map's, if it has one. `map` is
    /// never made into a path, so it may come from a server.
    pub fn enter_map(&mut self, map: &str) {
        if self.map == map {
            return;
        }
        map.clone_into(&mut self.map);
        self.waypoint_editor = WaypointEditor::default();
        if let Some(overrides) = self.map_overrides.take() {
            overrides.reversed().apply_to(&mut self.settings);
        }
        self.map_script = Script::of_map(map, &self.map_folders);
        if let Some(script) = self.map_script.clone() {
            self.map_overrides = Some(SettingsChange::made_by(&script, &self.settings));
            self.submit(script);
        }
    }
}

/// Returns the roster's first bot that is neither in the game nor asked for by name.
fn next_in_roster<'a>(
    roster: &'a BotRoster,
    taken: &[impl AsRef<str>],
    requests: &VecDeque<BotRequest>,
) -> Option<&'a RosterBot> {
    let requested = requests
        .iter()
        .filter_map(|request| request.name.as_deref());
    let unavailable = taken.iter().map(AsRef::as_ref).chain(requested);
    roster.bots.iter().find(|bot| {
        !unavailable
            .clone()
            .any(|name| name.eq_ignore_ascii_case(&bot.name))
    })
}
