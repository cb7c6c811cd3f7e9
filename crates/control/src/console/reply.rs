//! What a console command asks of the host.

/// What a console command asks of the host.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// Show this answer.
    Text(String),
    /// Show this mistake.
    Problem(String),
    /// Other brains or skills are wanted now. A game may give them to the bots in play, by
    /// [`Console::spec`](crate::Console::spec).
    NewLineup,
    /// Remove the bot at this index. It has been taken off the count already.
    Kick(usize),
    /// Remove all the bots.
    KickAll,
    /// Remove the bot of this name, which the map's script has brought in. Only fragmind's own
    /// arena is sent this.
    #[doc(hidden)]
    KickScriptBot(String),
    /// List the bots.
    Status,
    /// Send an input to the map's entities, with [`Scenario::fire`](crate::Scenario::fire).
    Fire {
        /// The name of one or more of the map's entities.
        target: String,
        /// The input that they are to get.
        input: String,
        /// The input's value, which is empty if it takes none.
        value: String,
        /// The seconds to wait first.
        delay: f64,
    },
    /// Move the bot of this name to the spectators.
    Spectate(String),
    /// End the run.
    Quit,
}
