//! The names of the game modes. Their rules belong to the host.

use std::fmt;
use std::str::FromStr;

use fragmind_support::label::{self, Label};
use fragmind_support::text::{self, UnknownName};
use serde::{Deserialize, Serialize};

/// What a match is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// Every player fights alone, for frags.
    #[default]
    Deathmatch,
    /// Teams fight for frags.
    Team,
    /// Teams play capture the flag.
    Ctf,
    /// Two companies play Science and Industry.
    Industry,
    /// Teams take Battle Grounds' flags by standing at them.
    Flags,
    /// Two teams play rounds whose goal is set by the map's script.
    Training,
    /// One team plants a bomb and the other defuses it, in rounds.
    Bomb,
    /// Only the host knows the mode. The map is set up as for deathmatch, with teams or without.
    Custom {
        /// The viewer and reports show this name.
        #[serde(with = "label")]
        name: Label,
        /// Players are on teams.
        has_teams: bool,
    },
}

#[doc(hidden)]
impl Mode {
    /// These are the modes that a map's entities may be kept to. A host may play others.
    pub const ALL: &[Self] = &[
        Self::Deathmatch,
        Self::Team,
        Self::Ctf,
        Self::Industry,
        Self::Flags,
        Self::Training,
        Self::Bomb,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Deathmatch => "deathmatch",
            Self::Team => "team",
            Self::Ctf => "ctf",
            Self::Industry => "industry",
            Self::Flags => "flags",
            Self::Training => "training",
            Self::Bomb => "bomb",
            Self::Custom { name, .. } => name,
        }
    }

    /// Returns the name of the built-in game that the mode was made for, if there is one.
    pub fn default_game(self) -> Option<&'static str> {
        match self {
            Self::Industry => Some("industry"),
            Self::Bomb => Some("infantry"),
            Self::Deathmatch
            | Self::Team
            | Self::Ctf
            | Self::Flags
            | Self::Training
            | Self::Custom { .. } => None,
        }
    }

    pub fn has_teams(self) -> bool {
        match self {
            Self::Deathmatch => false,
            Self::Team | Self::Ctf | Self::Industry | Self::Flags | Self::Training | Self::Bomb => {
                true
            }
            Self::Custom { has_teams, .. } => has_teams,
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Mode {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        text::one_of("modes", name, Self::ALL, Self::name)
    }
}
