//! The commands that a map's script can give a bot.

use std::str::FromStr;

use fragmind_movement::Special;
use fragmind_support::text;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::context::BotContext;

/// One of Team Fortress 2's command strings.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray, Serialize, Deserialize,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Cue {
    Cloak,
    Uncloak,
    Disguise,
    Taunt,
    #[strum(serialize = "goto action point")]
    GotoActionPoint,
    Despawn,
    #[strum(serialize = "attack sentry at next action point")]
    AttackSentry,
    #[strum(serialize = "build sentry at nearest sentry hint")]
    BuildSentry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Priority {
    Low,
    Medium,
    High,
}

impl Cue {
    /// Returns the command string as a map spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns `None` for a spy's cues, which compete with no other.
    pub(crate) fn priority(self) -> Option<Priority> {
        match self {
            Self::Cloak | Self::Uncloak | Self::Disguise => None,
            Self::Taunt => Some(Priority::Low),
            Self::GotoActionPoint => Some(Priority::Medium),
            Self::Despawn | Self::AttackSentry | Self::BuildSentry => Some(Priority::High),
        }
    }

    /// Returns what the bot does for a spy's cue, or `None` if it is no spy.
    pub(crate) fn spy_action(self, bot: &mut BotContext<'_>) -> Option<Special> {
        bot.stealth()?;
        match self {
            Self::Cloak => Some(Special::Cloak),
            Self::Uncloak => Some(Special::Uncloak),
            Self::Disguise => Some(bot.random_disguise()),
            Self::Taunt
            | Self::GotoActionPoint
            | Self::Despawn
            | Self::AttackSentry
            | Self::BuildSentry => None,
        }
    }
}

/// The error for a command string that no bot knows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no command `{given}`{}", text::suggestion(given, Cue::VARIANTS.iter().map(|cue| cue.name())))]
pub struct UnknownCue {
    given: String,
}

impl FromStr for Cue {
    type Err = UnknownCue;

    fn from_str(name: &str) -> Result<Self, UnknownCue> {
        let found = Self::VARIANTS
            .iter()
            .find(|cue| cue.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| UnknownCue {
            given: name.to_owned(),
        })
    }
}
