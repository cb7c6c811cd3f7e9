//! Who a new bot is to be.

use std::fmt;

use fragmind_bot::{BrainKind, Personality};
use fragmind_game::Skill;
use fragmind_support::text::printable;
use fragmind_world::Team;

/// What kind of bot to add.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BotSpec {
    #[doc(hidden)]
    pub brain: BrainKind,
    #[doc(hidden)]
    pub skill: Skill,
    /// Its skill follows each opponent's, to keep the fights close.
    pub adapts: bool,
    /// Only the tactician has one.
    #[doc(hidden)]
    pub personality: &'static Personality,
}

#[doc(hidden)]
impl BotSpec {
    pub fn new(brain: BrainKind, skill: Skill) -> Self {
        Self { brain, skill, adapts: false, personality: Personality::balanced() }
    }

    /// A bot whose skill follows each opponent's.
    pub fn adaptive(brain: BrainKind) -> Self {
        Self { adapts: true, ..Self::new(brain, Skill::NORMAL) }
    }

    pub fn with_personality(self, personality: &'static Personality) -> Self {
        Self { personality, ..self }
    }
}

impl BotSpec {
    /// With a fixed skill, if one has been asked for.
    pub(crate) fn at_skill(self, asked: Option<Skill>) -> Self {
        asked.map_or(self, |skill| Self { skill, adapts: false, ..self })
    }

    /// As the console has it.
    pub fn brain_name(&self) -> &'static str {
        self.brain.name()
    }

    /// As the console has it.
    pub fn skill_name(&self) -> String {
        if self.adapts { "auto".to_owned() } else { self.skill.to_string() }
    }
}

/// What has been asked of one bot that is yet to join. The settings give the rest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Wishes {
    pub skill: Option<Skill>,
    pub team: Option<Team>,
    pub name: Option<String>,
    pub skin: Option<String>,
    /// Hues for the top and the bottom.
    pub colours: [Option<u8>; 2],
}

/// A bot that is to join.
#[derive(Clone, Debug, PartialEq)]
pub struct Recruit {
    /// How it plays.
    pub spec: BotSpec,
    /// Without one, the game chooses.
    pub team: Option<Team>,
    /// Without one, it chooses its own.
    pub name: Option<String>,
    /// For the game to use or ignore.
    pub looks: Looks,
    /// Leaves room for more fields: a literal ends in `..`.
    #[doc(hidden)]
    pub _more: (),
}

/// For hosts that draw their players.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Looks {
    /// The name of a model.
    pub skin: Option<String>,
    /// Hues for the top and the bottom.
    pub colours: [Option<u8>; 2],
}

impl From<BotSpec> for Recruit {
    fn from(spec: BotSpec) -> Self {
        Self { spec, team: None, name: None, looks: Looks::default(), _more: () }
    }
}

impl fmt::Display for Looks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.skin.iter().try_for_each(|skin| write!(f, ", skin {}", printable(skin)))?;
        ["top", "bottom"]
            .iter()
            .zip(self.colours)
            .try_for_each(|(part, hue)| hue.map_or(Ok(()), |hue| write!(f, ", {part} {hue}")))
    }
}
