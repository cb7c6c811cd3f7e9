//! Finding out what bots are doing and why.

use super::Bots;
use crate::{PlayerId, Result, internal};

const DEFAULT_SNAPSHOTS_PER_SECOND: u32 = 30;
const REASONS_KEPT: usize = 16;

/// A bot's change from one behaviour to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    /// The change came at this game time, which is the sum of the time steps until then.
    pub time: f64,
    /// The bot left the behaviour of this name.
    pub from: &'static str,
    /// The bot took up the behaviour of this name.
    pub to: &'static str,
    /// These few words say why.
    pub why: &'static str,
}

impl Bots {
    /// Returns the name of what a bot is doing.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the bot has been removed, and
    /// [`Error::Invalid`](crate::Error::Invalid) if it is a person.
    pub fn behaviour(&self, bot: PlayerId) -> Result<&'static str> {
        let slot = self.bot_slot(bot)?;
        Ok(self.engine.behaviour(slot).unwrap_or_default())
    }

    /// Lists a bot's last 16 changes of behaviour, oldest first.
    ///
    /// # Errors
    /// These are the same as [`Self::behaviour`]'s.
    pub fn reasons(&self, bot: PlayerId) -> Result<impl Iterator<Item = Reason>> {
        let changes = self.bot_record(bot)?.changes.iter();
        Ok(
            changes.map(|&(time, internal::Change { from, to, why })| Reason {
                time,
                from,
                to,
                why,
            }),
        )
    }

    /// Returns whom a bot is fighting.
    ///
    /// # Errors
    /// These are the same as [`Self::behaviour`]'s.
    pub fn target(&self, bot: PlayerId) -> Result<Option<PlayerId>> {
        let slot = self.bot_slot(bot)?;
        Ok(self
            .engine
            .target(slot)
            .and_then(|target| self.players.handle_in(target)))
    }

    /// Starts the debug stream, with 30 snapshots a second. Take its lines with [`Self::stream`].
    pub fn start_stream(&mut self) {
        self.start_stream_at(DEFAULT_SNAPSHOTS_PER_SECOND);
    }

    /// Starts the debug stream, with `rate` snapshots a second.
    pub fn start_stream_at(&mut self, rate: u32) {
        self.engine.start_debug_stream(rate.max(1).into());
    }

    /// Stops the debug stream, and drops any lines that have not been taken.
    pub fn stop_stream(&mut self) {
        self.engine.stop_debug_stream();
    }

    /// Returns the debug stream's commentary, or `None` if the stream has not been started. Use it
    /// to show the viewer events that no bot is told of.
    pub fn commentary(&mut self) -> Option<&mut internal::Commentary> {
        self.engine.debug_stream()
    }

    /// Takes the stream's lines since the last call. Write each with a line break, to a file for
    /// `fragmind view FILE` or to a pipe into `fragmind view -`.
    pub fn stream(&mut self) -> impl Iterator<Item = String> {
        self.engine.take_debug_lines()
    }

    /// Keeps the changes of behaviour from a bot's last decision.
    pub(super) fn record_reasons(&mut self, slot: internal::Slot) {
        let Some(decision) = self.engine.decision(slot) else {
            return;
        };
        let Some(player) = self.players.value_in_mut(slot) else {
            return;
        };
        for &change in &decision.changes {
            if player.changes.len() == REASONS_KEPT {
                player.changes.pop_front();
            }
            player.changes.push_back((self.time, change));
        }
    }
}
