//! What the console can set.

use std::fmt::{self, Display};
use std::str::FromStr;

use fragmind_bot::{BrainKind, Personality, Tuning, Voices};
use fragmind_game::Skill;
use fragmind_support::Random;
use fragmind_support::text;
use fragmind_world::Team;

use crate::{BotSpec, grave};

/// No count of players may be set higher.
const MOST_PLAYERS: usize = 4096;

/// Which of the settings decide how many bots there are: those that were chosen last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Count,
    /// Team Fortress 2's.
    Quota,
    /// Battle Grounds'.
    MinPlayers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuotaMode {
    Normal,
    Fill,
    Match,
}

impl QuotaMode {
    fn name(self) -> &'static str {
        ["normal", "fill", "match"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SkillChoice {
    Fixed(Skill),
    Random,
    /// Battle Grounds' random: normal three times in five, and else easy or hard.
    Mixed,
    /// It follows each opponent's.
    Auto,
}

impl SkillChoice {
    pub fn spec(self, brain: BrainKind, random: &mut Random) -> BotSpec {
        let skill = match self {
            Self::Auto => return BotSpec::adaptive(brain),
            Self::Fixed(skill) => skill,
            Self::Mixed => [Skill::EASY, Skill::NORMAL, Skill::NORMAL, Skill::NORMAL, Skill::HARD][random.below(5)],
            Self::Random => Skill::new(random.below(31) as f32 / 10.0).unwrap_or(Skill::NORMAL),
        };
        BotSpec::new(brain, skill)
    }
}

impl FromStr for SkillChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = [Self::Random, Self::Mixed, Self::Auto]
            .into_iter()
            .find(|choice| choice.to_string().eq_ignore_ascii_case(text));
        named.map_or_else(
            || text.parse().map(Self::Fixed).map_err(|problem| format!("{problem}, or auto, random or mixed")),
            Ok,
        )
    }
}

impl Display for SkillChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(skill) => skill.fmt(f),
            Self::Random => f.pad("random"),
            Self::Mixed => f.pad("mixed"),
            Self::Auto => f.pad("auto"),
        }
    }
}

/// A team, or `None` for whichever is smaller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TeamChoice(pub Option<Team>);

impl TeamChoice {
    fn name(self) -> &'static str {
        self.0.map_or("auto", Team::name)
    }
}

impl FromStr for TeamChoice {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        text::one_of("teams", name, &[Some(Team::Red), Some(Team::Blue), None].map(Self), Self::name)
            .map_err(String::from)
    }
}

/// Each is explained where the console names it, in `SETTINGS`.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub rule: Rule,
    pub count: usize,
    pub quota: usize,
    pub quota_mode: QuotaMode,
    pub join_after_player: bool,
    pub auto_vacate: bool,
    pub min_players: usize,
    pub min_players_map: usize,
    pub min_players_mode: usize,
    pub min_players_counts_people: bool,
    pub max_players: usize,
    pub spectator_grace: usize,
    /// Never empty.
    pub brains: Vec<BrainKind>,
    /// Never empty.
    pub skills: Vec<SkillChoice>,
    /// Never empty.
    pub personalities: Vec<&'static Personality>,
    pub team: TeamChoice,
    pub chat: bool,
    pub random_colours: bool,
    pub tuning: Tuning,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: Rule::Count,
            count: 0,
            quota: 0,
            quota_mode: QuotaMode::Normal,
            join_after_player: false,
            auto_vacate: true,
            min_players: 8,
            min_players_map: 0,
            min_players_mode: 0,
            min_players_counts_people: false,
            max_players: 0,
            spectator_grace: 120,
            brains: vec![BrainKind::default()],
            skills: vec![SkillChoice::Fixed(Skill::NORMAL)],
            personalities: vec![Personality::balanced()],
            team: TeamChoice::default(),
            chat: true,
            random_colours: false,
            tuning: Tuning::default(),
        }
    }
}

impl Settings {
    /// The settings of the rule in force, as they would be typed.
    pub(crate) fn describe_rule(&self) -> String {
        match self.rule {
            Rule::Count => format!("bot_count {}", self.count),
            Rule::Quota => format!("bot_quota {}; bot_quota_mode {}", self.quota, self.quota_mode.name()),
            Rule::MinPlayers => format!("bot_minplayers_mode {}", self.min_players_mode),
        }
    }

    /// For the bot that is `turn` in line when the lists of brains and skills are dealt out.
    pub(crate) fn spec(&self, turn: usize, random: &mut Random) -> BotSpec {
        let spec = self.skills[turn % self.skills.len()].spec(self.brains[turn % self.brains.len()], random);
        spec.with_personality(self.personalities[turn % self.personalities.len()])
    }
}

/// One setting as the console knows it.
#[derive(Debug)]
pub(crate) struct Setting {
    pub name: &'static str,
    pub help: &'static str,
    pub read: fn(&Settings) -> String,
    pub write: fn(&mut Settings, &str) -> Result<(), String>,
}

/// A field of [`Settings`], read by `$parse`. Setting it may put a rule in force.
macro_rules! setting {
    ($name:literal, $($field:ident).+, $parse:expr, $(Rule::$rule:ident,)? $help:literal) => {
        Setting {
            name: $name,
            help: $help,
            read: |settings| settings.$($field).+.show(),
            write: |settings, value| {
                settings.$($field).+ = $parse(value)?;
                $(settings.rule = Rule::$rule;)?
                Ok(())
            },
        }
    };
}

const DIFFICULTIES: [SkillChoice; 4] = [
    SkillChoice::Fixed(Skill::EASY),
    SkillChoice::Fixed(Skill::NORMAL),
    SkillChoice::Fixed(Skill::HARD),
    SkillChoice::Mixed,
];

#[rustfmt::skip]
pub(crate) const SETTINGS: &[Setting] = &[
    setting!("bot_count", count, players, Rule::Count, "exactly this many bots, whoever else plays"),
    setting!("bot_quota", quota, players, Rule::Quota, "how many bots or players, as bot_quota_mode says"),
    setting!("bot_quota_mode", quota_mode, quota_mode, Rule::Quota,
        "normal: that many bots; fill: that many players; match: that many bots for each other player"),
    setting!("bot_minplayers_mode", min_players_mode, up_to::<3>, Rule::MinPlayers,
        "0: no bots; 1: bot_minplayers; 2: bot_minplayers_map unless it is 0; 3: bot_minplayers_map"),
    setting!("bot_minplayers", min_players, players, "how many bots"),
    setting!("bot_minplayers_map", min_players_map, players, "how many bots on this map; set it in MAP.cfg"),
    setting!("bot_minplayers_counts_people", min_players_counts_people, switch,
        "1: those two count other players as well as bots"),
    setting!("bot_maxplayers", max_players, players, "bots leave while there are more players than this; 0: no limit"),
    setting!("bot_join_after_player", join_after_player, switch, "1: no bots while nobody else is there"),
    setting!("bot_auto_vacate", auto_vacate, switch, "1: one slot is kept free"),
    setting!("bot_spectator_grace", spectator_grace, up_to::<86_400>,
        "seconds for which a player who starts to spectate still counts"),
    setting!("bot_brain", brains, list, "a comma list, dealt out in turn"),
    setting!("bot_skill", skills, list, "easy, normal, hard, expert, auto, random or 0 to 3; a comma list is dealt out in turn"),
    setting!("bot_personality", personalities, list, "balanced, brawler, camper, joker or a .toml file; a comma list is dealt out in turn"),
    Setting {
        name: "bot_difficulty",
        help: "sets bot_skill: 0 easy, 1 normal, 2 hard, 3 mixed at random",
        read: |settings| {
            let number = DIFFICULTIES.iter().position(|skill| settings.skills == [*skill]);
            number.map_or(settings.skills.show(), |number| number.to_string())
        },
        write: |settings, value| up_to::<3>(value).map(|number| settings.skills = vec![DIFFICULTIES[number]]),
    },
    Setting {
        name: "botskill",
        help: "sets bot_skill: from 1, expert, to 5, easy",
        read: |settings| match settings.skills[..] {
            [SkillChoice::Fixed(skill)] => skill.botskill().to_string(),
            _ => settings.skills.show(),
        },
        write: |settings, value| grave::botskill(value).map(|skill| settings.skills = vec![SkillChoice::Fixed(skill)]),
    },
    setting!("bot_team", team, str::parse, "red, blue, or auto to keep the teams even"),
    setting!("bot_chat", chat, switch, "0: bots say nothing"),
    setting!("bot_branch_chance", tuning.branch_chance, share, "from 0 to 1: how often eliminator takes a point's noise4"),
    setting!("bot_vcomms", tuning.voices, voices, "which bots call out to their team: 0 none, 1 all, musketeer"),
    setting!("bot_fair_play", tuning.fair_play, switch, "0: a classic brain's own tables may exceed a person's limits"),
    setting!("bot_think_budget", tuning.think_budget, players, "how many bots may look round and decide in one tick; 0: all"),
    setting!("bot_reaction_time", tuning.reaction_factor, factor, "times every bot's reaction time"),
    setting!("botdontshoot", tuning.holds_fire, switch, "1: bots do not fire at anyone"),
    setting!("observer", tuning.ignores_people, switch, "1: bots take no notice of people"),
    setting!("bot_chat_debug", tuning.says_reasons, switch, "1: bots say what they start to do, and why"),
    setting!("bot_random_color", random_colours, switch, "1: new bots get colours at random"),
    setting!("autowaypoint", tuning.lays_waypoints, switch, "1: waypoints are added wherever the first player goes"),
];

fn up_to<const MOST: usize>(value: &str) -> Result<usize, String> {
    value.parse().ok().filter(|&number| number <= MOST).ok_or_else(|| format!("give a whole number from 0 to {MOST}"))
}

pub(crate) fn players(value: &str) -> Result<usize, String> {
    up_to::<MOST_PLAYERS>(value)
}

fn share(value: &str) -> Result<f32, String> {
    grave::number(value, 0.0, 1.0)
}

fn factor(value: &str) -> Result<f32, String> {
    grave::number(value, 0.0, 100.0)
}

fn switch(value: &str) -> Result<bool, String> {
    up_to::<1>(value).map(|number| number == 1).map_err(|_| "give 0 or 1".to_owned())
}

const VOICES: [(&str, Voices); 3] = [("0", Voices::None), ("1", Voices::All), ("musketeer", Voices::Musketeers)];

fn voices(value: &str) -> Result<Voices, String> {
    text::one_of("choices", value, &VOICES, |named| named.0).map(|named| named.1).map_err(String::from)
}

fn quota_mode(value: &str) -> Result<QuotaMode, String> {
    text::one_of("modes", value, &[QuotaMode::Normal, QuotaMode::Fill, QuotaMode::Match], QuotaMode::name)
        .map_err(String::from)
}

fn list<T: FromStr<Err: ToString>>(value: &str) -> Result<Vec<T>, String> {
    value.split(',').map(|item| item.trim().parse().map_err(|error: T::Err| error.to_string())).collect()
}

/// A value as it would be typed.
trait Show {
    fn show(&self) -> String;
}

impl Show for usize {
    fn show(&self) -> String {
        self.to_string()
    }
}

impl Show for f32 {
    fn show(&self) -> String {
        self.to_string()
    }
}

impl Show for bool {
    fn show(&self) -> String {
        usize::from(*self).show()
    }
}

impl Show for Voices {
    fn show(&self) -> String {
        VOICES[*self as usize].0.to_owned()
    }
}

impl Show for QuotaMode {
    fn show(&self) -> String {
        self.name().to_owned()
    }
}

impl Show for TeamChoice {
    fn show(&self) -> String {
        self.name().to_owned()
    }
}

impl<T: Display> Show for Vec<T> {
    fn show(&self) -> String {
        self.iter().map(T::to_string).collect::<Vec<_>>().join(",")
    }
}
