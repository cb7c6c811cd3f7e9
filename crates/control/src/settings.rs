//! What an operator can set. `console/variables.rs` gives each setting's name and help.

use std::fmt::{self, Display};
use std::str::FromStr;

use fragmind_bot::{BrainKind, Personality, Tuning};
use fragmind_game::{ParseSkillError, Skill};
use fragmind_support::Random;
use fragmind_support::text::{self, UnknownName};
use fragmind_team::BotSpec;
use fragmind_world::Team;

use crate::roster_file::{BotRoster, RosterBot};

/// Battle Grounds' random skill is one of these.
const MIXED_SKILLS: [Skill; 5] = [
    Skill::EASY,
    Skill::NORMAL,
    Skill::NORMAL,
    Skill::NORMAL,
    Skill::HARD,
];
/// A random skill is a whole number of tenths, from 0 to 3.
const RANDOM_SKILL_STEPS: usize = 31;
const SKILL_STEPS_PER_LEVEL: f32 = 10.0;

/// Says which of the settings decide how many bots there are. Those that were set last do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Count,
    /// This is Team Fortress 2's rule.
    Quota,
    /// This is Battle Grounds' rule.
    MinPlayers,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum QuotaMode {
    /// The quota counts bots.
    Normal,
    /// The quota counts all players.
    Fill,
    /// The quota counts bots for each other player.
    Match,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SkillChoice {
    Fixed(Skill),
    Random,
    /// The skill is normal three times in five, and else easy or hard.
    Mixed,
    /// The skill follows each opponent's.
    Auto,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}, or auto, random or mixed")]
pub struct ParseSkillChoiceError(ParseSkillError);

impl SkillChoice {
    pub fn spec(self, brain: BrainKind, random: &mut Random) -> BotSpec {
        match self {
            Self::Fixed(skill) => BotSpec::new(brain, skill),
            Self::Random => {
                let level = random.below(RANDOM_SKILL_STEPS) as f32 / SKILL_STEPS_PER_LEVEL;
                BotSpec::new(brain, Skill::new(level).unwrap_or(Skill::NORMAL))
            }
            Self::Mixed => BotSpec::new(brain, MIXED_SKILLS[random.below(MIXED_SKILLS.len())]),
            Self::Auto => BotSpec::adaptive(brain),
        }
    }
}

impl FromStr for SkillChoice {
    type Err = ParseSkillChoiceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "random" => Ok(Self::Random),
            "mixed" => Ok(Self::Mixed),
            "auto" => Ok(Self::Auto),
            _ => text.parse().map(Self::Fixed).map_err(ParseSkillChoiceError),
        }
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

/// Names the team that new bots join. `None` stands for whichever is smallest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TeamChoice(pub Option<Team>);

impl TeamChoice {
    pub(crate) fn name(self) -> &'static str {
        self.0.map_or("auto", Team::name)
    }
}

impl FromStr for TeamChoice {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let choices = [Self(Some(Team::Red)), Self(Some(Team::Blue)), Self(None)];
        text::one_of("teams", name, &choices, Self::name)
    }
}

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
    /// Zero means no limit.
    pub max_players: usize,
    /// A player who starts to spectate still counts for this many seconds.
    pub spectator_grace: usize,
    /// The brains, skills and personalities are dealt out in turn. None of the lists is empty.
    pub brains: Vec<BrainKind>,
    pub skills: Vec<SkillChoice>,
    pub personalities: Vec<&'static Personality>,
    pub roster: BotRoster,
    pub team: TeamChoice,
    /// Whether bots start a match that waits for its players while no person plays.
    pub readies_alone: bool,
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
            roster: BotRoster::default(),
            team: TeamChoice::default(),
            readies_alone: false,
            chat: true,
            random_colours: false,
            tuning: Tuning::default(),
        }
    }
}

impl Settings {
    pub(crate) fn player_limit(&self) -> Option<usize> {
        (self.max_players > 0).then_some(self.max_players)
    }

    /// Returns the settings of the rule in force, as they would be typed.
    pub(crate) fn describe_rule(&self) -> String {
        match self.rule {
            Rule::Count => format!("bot_count {}", self.count),
            Rule::Quota => format!(
                "bot_quota {}; bot_quota_mode {}",
                self.quota, self.quota_mode
            ),
            Rule::MinPlayers => format!("bot_minplayers_mode {}", self.min_players_mode),
        }
    }

    /// Deals a brain, a skill and a personality to the bot that is `turn` in line. Those that its
    /// `entry` in the roster gives come first.
    pub(crate) fn spec(
        &self,
        turn: usize,
        entry: Option<&RosterBot>,
        random: &mut Random,
    ) -> BotSpec {
        let mut brain = self.brains[turn % self.brains.len()];
        let mut skill = self.skills[turn % self.skills.len()];
        let mut personality = self.personalities[turn % self.personalities.len()];
        if let Some(entry) = entry {
            brain = entry.brain.unwrap_or(brain);
            skill = entry.skill.unwrap_or(skill);
            personality = entry.personality.unwrap_or(personality);
            if !entry.chat_lines.is_empty() {
                personality = personality.with_chat_lines(&entry.chat_lines);
            }
        }
        skill.spec(brain, random).with_personality(personality)
    }

    /// Returns whether both settings deal out the same bots.
    pub(crate) fn has_same_lineup(&self, other: &Self) -> bool {
        self.brains == other.brains
            && self.skills == other.skills
            && self.personalities == other.personalities
            && self.roster == other.roster
    }
}
