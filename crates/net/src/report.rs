//! How the bots stand on one server, for `status` and for metrics.

use fragmind::native::Team;
use serde::Serialize;

use crate::options::Protocol;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ServerReport {
    /// This is `None` until the server has shown which game it runs.
    pub game: Option<Protocol>,
    /// Whether the server answers.
    pub up: bool,
    /// This is empty until the server has named a map.
    pub map: String,
    /// This counts spectators too, and no bot of any kind.
    pub people: usize,
    /// This many of the process's bots are on the server.
    pub bots: usize,
    /// The settings that decide how many bots there are.
    pub rule: String,
    /// A bot has lost its connection, or failed to make one, this often.
    pub disconnects: u64,
    /// This also lists the bots that are trying to get on.
    pub players: Vec<BotReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BotReport {
    pub name: String,
    pub brain: &'static str,
    pub skill: String,
    pub team: Option<Team>,
    /// This is `None` while the bot is not playing.
    pub score: Option<i32>,
    /// This is the bot's behaviour, or why it is not playing.
    pub doing: String,
}
