//! What KTX's players can vote for, apart from a map.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub(super) enum VoteTopic {
    /// This stops the match, or on a server without matches goes to the next map.
    Break,
    /// This makes a player an administrator, a captain or a coach.
    Election,
    Pickup,
    RandomPickup,
    SwapTeams,
    BanSpectators,
    AllowSpectators,
    TeamOverlay,
    Cooperative,
    Antilag,
    PrivateGame,
}

/// How a topic is voted on, and how the server tells of that.
pub(super) struct Procedure {
    pub vote_command: &'static str,
    pub withdraw_command: &'static str,
    /// One of these follows the name of a player who votes.
    pub vote_phrases: &'static [&'static str],
    /// A notice that has this text is about this topic. The notice that withdraws a break or an
    /// election does not have it.
    pub subject: &'static str,
    /// The server wants this many votes however few play.
    pub min_votes: usize,
}

impl VoteTopic {
    pub fn procedure(self) -> Procedure {
        match self {
            Self::Election => Procedure {
                vote_command: "yes",
                withdraw_command: "no",
                vote_phrases: &["has requested ", "gives "],
                subject: "election",
                min_votes: 2,
            },
            Self::Break => Procedure {
                vote_command: "break",
                withdraw_command: "break",
                vote_phrases: &["votes for stopping", "votes for next map"],
                subject: "match stopped",
                min_votes: 1,
            },
            Self::Pickup => Procedure {
                vote_command: "pickup",
                withdraw_command: "pickup",
                vote_phrases: &["says pickup"],
                // The space keeps this from matching "rpickup".
                subject: " pickup",
                min_votes: 1,
            },
            Self::RandomPickup => Procedure {
                vote_command: "rpickup",
                withdraw_command: "rpickup",
                vote_phrases: &["votes for rpickup"],
                subject: "rpickup",
                min_votes: 3,
            },
            Self::SwapTeams => Procedure {
                vote_command: "swapall",
                withdraw_command: "swapall",
                vote_phrases: &["votes for swapall"],
                subject: "swapall",
                min_votes: 3,
            },
            Self::BanSpectators => Procedure {
                vote_command: "nospecs",
                withdraw_command: "nospecs",
                vote_phrases: &["votes for nospecs on"],
                subject: "nospecs",
                min_votes: 2,
            },
            Self::AllowSpectators => Procedure {
                vote_command: "nospecs",
                withdraw_command: "nospecs",
                vote_phrases: &["votes for nospecs off"],
                subject: "nospecs",
                min_votes: 1,
            },
            Self::TeamOverlay => Procedure {
                vote_command: "teamoverlay",
                withdraw_command: "teamoverlay",
                vote_phrases: &["votes for teamoverlay"],
                subject: "teamoverlay",
                min_votes: 2,
            },
            Self::Cooperative => Procedure {
                vote_command: "votecoop",
                withdraw_command: "votecoop",
                vote_phrases: &["votes for coop"],
                subject: "coop",
                min_votes: 1,
            },
            Self::Antilag => Procedure {
                vote_command: "antilag",
                withdraw_command: "antilag",
                vote_phrases: &["votes for antilag"],
                subject: "antilag",
                min_votes: 2,
            },
            Self::PrivateGame => Procedure {
                vote_command: "voteprivate",
                withdraw_command: "voteprivate",
                vote_phrases: &["votes for private", "votes for public"],
                subject: "game",
                min_votes: 2,
            },
        }
    }
}
