//! The brains. Each decides where to go and whom to fight; senses, aim and steering are the same for all.

mod eliminator;
mod omicron;

use std::fmt;
use std::str::FromStr;

use fragmind_world::text;

use crate::Venue;
use crate::bot::Bot;

pub(crate) trait Brain: Send {
    /// Does what takes too long for a tick, before the bot plays.
    fn prepare(&mut self, _: &Venue) {}

    /// Starts afresh, as on spawning.
    fn restart(&mut self, bot: &mut Bot<'_>, why: &'static str);

    /// Called every tick.
    fn think(&mut self, bot: &mut Bot<'_>);

    /// The name of the behaviour that is running.
    fn behaviour(&self) -> &'static str;
}

/// Which brain a bot has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BrainKind {
    /// The AI tree of the Omicron bot for Quake.
    #[default]
    Omicron,
    /// The Eliminator bot for Quake, which follows pathways of waypoints.
    Eliminator,
}

impl BrainKind {
    pub const ALL: &[Self] = &[Self::Omicron, Self::Eliminator];

    pub fn name(self) -> &'static str {
        match self {
            Self::Omicron => "omicron",
            Self::Eliminator => "eliminator",
        }
    }

    pub(crate) fn create(self) -> Box<dyn Brain> {
        match self {
            Self::Omicron => Box::new(omicron::Omicron::default()),
            Self::Eliminator => Box::new(eliminator::Eliminator::default()),
        }
    }
}

impl fmt::Display for BrainKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for BrainKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        text::one_of("brains", name, Self::ALL, Self::name)
    }
}
