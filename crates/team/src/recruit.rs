//! Who a new bot is to be.

use std::fmt;

use fragmind_bot::{BrainKind, Personality};
use fragmind_game::Skill;
use fragmind_support::text::printable;
use fragmind_world::Team;
use serde::{Deserialize, Serialize};

/// Says how a bot plays: its brain, its skill and its personality.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BotSpec {
    #[doc(hidden)]
    pub brain: BrainKind,
    #[doc(hidden)]
    pub skill: Skill,
    /// Whether the bot's skill follows each opponent's, to keep the fights close.
    pub adapts: bool,
    /// Only the tactician reads the personality.
    #[doc(hidden)]
    pub personality: &'static Personality,
}

#[doc(hidden)]
impl BotSpec {
    pub fn new(brain: BrainKind, skill: Skill) -> Self {
        Self {
            brain,
            skill,
            adapts: false,
            personality: Personality::balanced(),
        }
    }

    /// Describes a bot whose skill follows each opponent's.
    pub fn adaptive(brain: BrainKind) -> Self {
        Self {
            adapts: true,
            ..Self::new(brain, Skill::NORMAL)
        }
    }

    pub fn with_personality(self, personality: &'static Personality) -> Self {
        Self {
            personality,
            ..self
        }
    }

    /// Fixes the skill, if one has been asked for.
    pub fn with_requested_skill(self, requested: Option<Skill>) -> Self {
        match requested {
            Some(skill) => Self {
                skill,
                adapts: false,
                ..self
            },
            None => self,
        }
    }
}

impl BotSpec {
    /// Returns the brain's name as the console spells it, such as `tactician`.
    pub fn brain_name(&self) -> &'static str {
        self.brain.name()
    }

    /// Returns the skill as the console spells it, such as `hard` or `auto`.
    pub fn skill_name(&self) -> String {
        if self.adapts {
            "auto".to_owned()
        } else {
            self.skill.to_string()
        }
    }
}

/// A bot that is to join.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recruit {
    /// How the bot plays.
    pub spec: BotSpec,
    /// The team that it is to join. Without one, the game chooses.
    pub team: Option<Team>,
    /// The name that it is to have. Without one, the bot chooses its own.
    pub name: Option<String>,
    /// How it is to be drawn. The game may ignore this.
    pub looks: Looks,
    /// Leaves room for more fields, since a literal must end in `..`.
    #[doc(hidden)]
    pub _more: (),
}

impl From<BotSpec> for Recruit {
    fn from(spec: BotSpec) -> Self {
        Self {
            spec,
            team: None,
            name: None,
            looks: Looks::default(),
            _more: (),
        }
    }
}

/// Says how a bot is to look, for hosts that draw their players.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Looks {
    /// The name of a player model.
    pub skin: Option<String>,
    /// The hues of the top and of the bottom half.
    pub colours: [Option<u8>; 2],
}

/// Each part that is set is written after a comma, so that the text can follow a bot's name.
impl fmt::Display for Looks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [top, bottom] = self.colours;
        if let Some(skin) = &self.skin {
            write!(f, ", skin {}", printable(skin))?;
        }
        if let Some(hue) = top {
            write!(f, ", top {hue}")?;
        }
        if let Some(hue) = bottom {
            write!(f, ", bottom {hue}")?;
        }
        Ok(())
    }
}
