//! The status that a path follower reports.

use serde::{Deserialize, Serialize};

/// How the journey to a goal is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progress {
    /// There is no goal.
    #[default]
    Idle,
    Underway,
    /// The bot is waiting, as for a lift, a door or a rebuild of the navigation.
    Waiting,
    Arrived,
    /// The goal cannot be reached, and this is as near as the bot gets.
    AsNearAsPossible,
    /// No route leads any nearer to the goal, or the bot has failed on the way too often.
    NoRoute,
}

impl Progress {
    /// Returns whether the goal has turned out to be out of reach.
    pub fn has_failed(self) -> bool {
        matches!(self, Self::AsNearAsPossible | Self::NoRoute)
    }
}
