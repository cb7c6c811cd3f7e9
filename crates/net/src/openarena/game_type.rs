//! OpenArena's game types, and the mode that the bots play each as.

use fragmind::native::Mode;

use super::session::Session;
use crate::info_string;

/// The value of `g_gametype`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GameType {
    FreeForAll,
    Duel,
    Team,
    CaptureTheFlag,
    OneFlag,
    Overload,
    Harvester,
    Elimination,
    CtfElimination,
    LastManStanding,
    DoubleDomination,
    Domination,
    /// Mods add values of their own.
    Unknown(i32),
}

impl GameType {
    pub fn of_server(session: &Session) -> Self {
        Self::numbered(info_string::number(session.server_info(), "g_gametype"))
    }

    pub fn numbered(number: i32) -> Self {
        match number {
            ..=0 | 2 => Self::FreeForAll,
            1 => Self::Duel,
            3 => Self::Team,
            4 => Self::CaptureTheFlag,
            5 => Self::OneFlag,
            6 => Self::Overload,
            7 => Self::Harvester,
            8 => Self::Elimination,
            9 => Self::CtfElimination,
            10 => Self::LastManStanding,
            11 => Self::DoubleDomination,
            12 => Self::Domination,
            _ => Self::Unknown(number),
        }
    }

    pub fn is_duel(self) -> bool {
        self == Self::Duel
    }

    /// Returns how many can play at once, if the game type limits that.
    pub fn max_players(self) -> Option<usize> {
        self.is_duel().then_some(2)
    }

    /// In a round, everyone has one life and all the weapons, and there is nothing to pick up.
    pub fn has_rounds(self) -> bool {
        [
            Self::Elimination,
            Self::CtfElimination,
            Self::LastManStanding,
        ]
        .contains(&self)
    }

    pub fn mode(self) -> Mode {
        let with_teams = |name: &'static str| Mode::Custom {
            name,
            has_teams: true,
        };
        match self {
            Self::FreeForAll | Self::Duel => Mode::Deathmatch,
            Self::Team | Self::Unknown(_) => Mode::Team,
            Self::CaptureTheFlag | Self::CtfElimination => Mode::Ctf,
            Self::OneFlag => with_teams("one-flag"),
            Self::Overload => with_teams("overload"),
            Self::Harvester => with_teams("harvester"),
            Self::Elimination => with_teams("elimination"),
            Self::DoubleDomination => with_teams("double-domination"),
            Self::Domination => with_teams("domination"),
            Self::LastManStanding => Mode::Custom {
                name: "last-man-standing",
                has_teams: false,
            },
        }
    }
}
