use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

/// What a very good person can do. No game file takes a bot past these.
pub mod limits {
    /// Degrees from one edge of sight to the other.
    pub const VIEW_CONE: f32 = 120.0;
    /// Seconds from an enemy's appearing to the first aimed shot.
    pub const REACTION: f32 = 0.2;
    /// The age in seconds of the newest enemy position that aim may use.
    pub const TRACKING_LAG: f32 = 0.1;
    /// Degrees a second.
    pub const TURN_RATE: f32 = 720.0;
    /// The least that aim wanders from a near, still target, in degrees.
    pub const AIM_ERROR: f32 = 0.2;
    pub const HEARING: f32 = 1250.0;
    /// How far off a heard position is, as a share of its distance.
    pub const HEARING_ERROR: f32 = 0.1;
}

/// How good a bot is, from 0 (`easy`) to 3 (`expert`).
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Skill(f32);

impl Skill {
    pub const EASY: Self = Self(0.0);
    pub const NORMAL: Self = Self(1.0);
    pub const HARD: Self = Self(2.0);
    pub const EXPERT: Self = Self(3.0);
    const NAMED: [(&str, Self); 4] =
        [("easy", Self::EASY), ("normal", Self::NORMAL), ("hard", Self::HARD), ("expert", Self::EXPERT)];

    /// `None` outside 0 to 3.
    pub fn new(level: f32) -> Option<Self> {
        (0.0..=3.0).contains(&level).then_some(Self(level))
    }

    /// From Grave Bot's scale, on which 1 is the best and 5 the worst.
    pub fn from_botskill(botskill: u8) -> Option<Self> {
        Self::new(0.75 * (5.0 - f32::from(botskill)))
    }

    /// The nearest on that scale.
    pub fn botskill(self) -> usize {
        (5.0 - self.0 / 0.75).round() as usize
    }

    pub fn level(self) -> f32 {
        self.0
    }
}

impl FromStr for Skill {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, skill)| skill);
        named.or_else(|| text.parse().ok().and_then(Self::new)).ok_or_else(|| {
            let near = fragmind_support::text::near_names(text, Self::NAMED.iter().map(|&(name, _)| name));
            near.first().map_or(String::new(), |name| format!("did you mean {name}? "))
                + "a skill is easy, normal, hard, expert, or a number from 0 to 3"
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

/// One row of a game's skill table. See [`limits`] for the units.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Abilities {
    pub view_cone: f32,
    pub reaction: f32,
    pub tracking_lag: f32,
    pub turn_rate: f32,
    /// How far the aim wanders from a near, still target, in degrees.
    pub aim_error: f32,
    pub hearing: f32,
    /// From 0 to 1: how much of a projectile's lead is allowed for, and how often shots are dodged.
    pub finesse: f32,
}

impl Abilities {
    pub(crate) fn blend(&self, other: &Self, share: f32) -> Self {
        let mix = |field: fn(&Self) -> f32| field(self) + (field(other) - field(self)) * share;
        Self {
            view_cone: mix(|row| row.view_cone),
            reaction: mix(|row| row.reaction),
            tracking_lag: mix(|row| row.tracking_lag),
            turn_rate: mix(|row| row.turn_rate),
            aim_error: mix(|row| row.aim_error),
            hearing: mix(|row| row.hearing),
            finesse: mix(|row| row.finesse),
        }
    }

    pub fn within_limits(self) -> Self {
        Self {
            view_cone: self.view_cone.min(limits::VIEW_CONE),
            reaction: self.reaction.max(limits::REACTION),
            tracking_lag: self.tracking_lag.max(limits::TRACKING_LAG),
            turn_rate: self.turn_rate.min(limits::TURN_RATE),
            hearing: self.hearing.min(limits::HEARING),
            aim_error: self.aim_error.max(limits::AIM_ERROR),
            finesse: self.finesse.min(1.0),
        }
    }
}
