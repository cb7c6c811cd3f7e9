//! What KTX's players can vote for, apart from a map.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(super) enum Motion {
    /// This stops the match, or on a server without matches goes to the next map.
    Break,
    /// This makes a player an administrator, a captain or a coach.
    Election,
    Pickup,
    RandomPickup,
    SwapTeams,
    NoSpectators,
    TeamOverlay,
    Cooperative,
    Antilag,
    PrivateGame,
}

/// How a motion is voted on, and how the server tells of that.
pub(super) struct Procedure {
    pub vote_command: &'static str,
    pub withdraw_command: &'static str,
    /// One of these follows the name of a player who votes.
    pub vote_phrases: &'static [&'static str],
    /// This word is in the notices of a withdrawn vote and of the result.
    pub subject: &'static str,
    /// The server wants this many votes however few play.
    pub min_votes: usize,
}

impl Motion {
    pub fn procedure(self) -> Procedure {
        // Most commands withdraw the vote when they are given again.
        let toggled = |command, vote_phrases, subject, min_votes| Procedure {
            vote_command: command,
            withdraw_command: command,
            vote_phrases,
            subject,
            min_votes,
        };
        match self {
            Self::Break => toggled(
                "break",
                &["votes for stopping", "votes for next map"],
                "match stopped",
                1,
            ),
            Self::Election => Procedure {
                vote_command: "yes",
                withdraw_command: "no",
                vote_phrases: &["has requested ", "gives "],
                subject: "election",
                min_votes: 2,
            },
            Self::Pickup => toggled("pickup", &["says pickup"], " pickup", 1),
            Self::RandomPickup => toggled("rpickup", &["votes for rpickup"], "rpickup", 3),
            Self::SwapTeams => toggled("swapall", &["votes for swapall"], "swapall", 3),
            Self::NoSpectators => toggled("nospecs", &["votes for nospecs"], "nospecs", 2),
            Self::TeamOverlay => {
                toggled("teamoverlay", &["votes for teamoverlay"], "teamoverlay", 2)
            }
            Self::Cooperative => toggled("votecoop", &["votes for coop"], "coop", 1),
            Self::Antilag => toggled("antilag", &["votes for antilag"], "antilag", 2),
            Self::PrivateGame => toggled(
                "voteprivate",
                &["votes for private", "votes for public"],
                "game",
                2,
            ),
        }
    }
}
