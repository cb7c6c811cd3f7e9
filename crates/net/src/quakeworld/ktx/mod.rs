//! KTX's matches and votes, in which a bot follows the people and never leads them.
//!
//! The protocol has no word for either. [`Lobby`] reads who is ready and who has voted from the
//! server's notices, and [`Voter`] sends the commands that make a bot do likewise.

mod lobby;
mod vote_topic;
mod voter;

pub(super) use self::lobby::Lobby;
pub(super) use self::voter::Voter;
use crate::info_string;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MatchStatus {
    /// The server reports no match status, as when it does not run KTX.
    Unknown,
    /// The match starts once every player has said `ready`.
    Standby,
    /// An administrator is starting the match, whoever is ready.
    ForcedStart,
    Countdown,
    Running,
}

impl MatchStatus {
    pub fn of_server(server_info: &str) -> Self {
        Self::named(info_string::value(server_info, "status"))
    }

    pub fn named(status: &str) -> Self {
        match status {
            "" => Self::Unknown,
            "Standby" => Self::Standby,
            "Forcestart" => Self::ForcedStart,
            "Countdown" => Self::Countdown,
            _ => Self::Running,
        }
    }

    /// Returns whether the server refuses every change of team.
    pub fn fixes_teams(self) -> bool {
        matches!(self, Self::Countdown | Self::Running)
    }
}
