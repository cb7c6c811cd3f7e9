//! A bot's skill level, and the abilities that a game gives to each level.

use std::fmt;
use std::str::FromStr;

use fragmind_support::text;
use serde::{Deserialize, Serialize};

use crate::limits;

/// Grave Bot's `botskill` runs from 1, the best, to this.
const WORST_BOTSKILL: f32 = 5.0;
const LEVELS_PER_BOTSKILL: f32 = 0.75;

/// How good a bot is, from 0 (`easy`) to 3 (`expert`).
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Skill(f32);

impl Skill {
    pub const EASY: Self = Self(0.0);
    pub const NORMAL: Self = Self(1.0);
    pub const HARD: Self = Self(2.0);
    pub const EXPERT: Self = Self(3.0);
    const NAMED: [(&str, Self); 4] = [
        ("easy", Self::EASY),
        ("normal", Self::NORMAL),
        ("hard", Self::HARD),
        ("expert", Self::EXPERT),
    ];

    /// Returns the skill of this level, or `None` if the level is not from 0 to 3.
    pub fn new(level: f32) -> Option<Self> {
        (Self::EASY.0..=Self::EXPERT.0)
            .contains(&level)
            .then_some(Self(level))
    }

    /// Converts from Grave Bot's scale, on which 1 is the best and 5 the worst.
    pub fn from_botskill(botskill: u8) -> Option<Self> {
        Self::new(LEVELS_PER_BOTSKILL * (WORST_BOTSKILL - f32::from(botskill)))
    }

    /// Returns the nearest value on Grave Bot's scale.
    pub fn botskill(self) -> usize {
        (WORST_BOTSKILL - self.0 / LEVELS_PER_BOTSKILL).round() as usize
    }

    /// Returns the skill as a number from 0 to 3.
    pub fn level(self) -> f32 {
        self.0
    }
}

/// A text is neither the name of a skill nor a number in its range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{}a skill is easy, normal, hard, expert, or a number from 0 to 3",
    nearest_name.map_or(String::new(), |name| format!("did you mean {name}? "))
)]
pub struct ParseSkillError {
    nearest_name: Option<&'static str>,
}

impl FromStr for Skill {
    type Err = ParseSkillError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        if let Some(&(_, skill)) = Self::NAMED
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(word))
        {
            return Ok(skill);
        }
        word.parse().ok().and_then(Self::new).ok_or_else(|| {
            let near_names = text::near_names(word, Self::NAMED.map(|(name, _)| name));
            ParseSkillError {
                nearest_name: near_names.first().copied(),
            }
        })
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, skill)| skill == self) {
            Some((name, _)) => f.pad(name),
            None => f.pad(&format!("{:.1}", self.0)),
        }
    }
}

/// One row of a game's skill table. [`limits`] gives the units.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Abilities {
    pub view_cone: f32,
    pub reaction: f32,
    pub tracking_lag: f32,
    pub turn_rate: f32,
    /// Aim wanders this many degrees from a near, still target.
    pub aim_error: f32,
    pub hearing: f32,
    /// This sets, from 0 to 1, how fully a bot leads its projectiles and how often it dodges.
    pub finesse: f32,
}

impl Abilities {
    pub(crate) fn lerp(&self, other: &Self, fraction: f32) -> Self {
        let lerp = |from: f32, to: f32| from + (to - from) * fraction;
        Self {
            view_cone: lerp(self.view_cone, other.view_cone),
            reaction: lerp(self.reaction, other.reaction),
            tracking_lag: lerp(self.tracking_lag, other.tracking_lag),
            turn_rate: lerp(self.turn_rate, other.turn_rate),
            aim_error: lerp(self.aim_error, other.aim_error),
            hearing: lerp(self.hearing, other.hearing),
            finesse: lerp(self.finesse, other.finesse),
        }
    }

    /// Clamps each ability to the limits of fair play.
    pub fn within_limits(self) -> Self {
        Self {
            view_cone: self.view_cone.min(limits::MAX_VIEW_CONE_DEGREES),
            reaction: self.reaction.max(limits::MIN_REACTION_SECONDS),
            tracking_lag: self.tracking_lag.max(limits::MIN_TRACKING_LAG_SECONDS),
            turn_rate: self.turn_rate.min(limits::MAX_TURN_DEGREES_PER_SECOND),
            hearing: self.hearing.min(limits::MAX_HEARING_DISTANCE),
            aim_error: self.aim_error.max(limits::MIN_AIM_ERROR_DEGREES),
            finesse: self.finesse.min(1.0),
        }
    }
}
