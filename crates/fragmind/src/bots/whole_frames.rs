//! The calls for a host that tells each tick as a whole frame.

use super::roster::PlayerRecord;
use super::{Bots, frame_check};
use crate::internal::{self, Decision, Frame, HasEngine, Recruit, Slot, Status, musketeer};
use crate::{Error, PlayerId, Result};

/// These methods take the place of [`update`](Self::update), the reports, [`think`](Self::think)
/// and [`command`](Self::command). See [`native`](crate::native).
impl Bots {
    /// Puts a bot in charge of a slot, in place of whoever had it.
    pub fn seat(&mut self, slot: Slot, mut recruit: Recruit) -> PlayerId {
        let name = self.engine.add(slot, recruit.clone()).to_owned();
        recruit.name = Some(name.clone());
        self.put_in_slot(
            slot,
            PlayerRecord::new(name, recruit.team, Some(recruit), &self.venue),
        )
    }

    fn put_in_slot(&mut self, slot: Slot, record: PlayerRecord) -> PlayerId {
        let id = self.players.insert_at(slot, record);
        self.on_roster_change();
        id
    }

    /// Returns the bot in a slot, or the person whom a frame has shown there. Call
    /// [`remove`](Self::remove) with it when they have left.
    pub fn player_in(&self, slot: Slot) -> Option<PlayerId> {
        self.players.handle_in(slot)
    }

    /// Lets every bot think. `statuses` is indexed by slot.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a value is not a number, if the frame names a weapon, item or mover
    /// that the venue lacks, or if more rounds are spent from a clip than it holds.
    pub fn think_frame(&mut self, frame: &Frame<'_>, statuses: &[Status]) -> Result<()> {
        self.accept_frame(frame, statuses)?;
        self.engine.think(frame, statuses);
        for (slot, _) in (0..=Slot::MAX).zip(statuses) {
            self.record_reasons(slot);
        }
        Ok(())
    }

    /// Lets one bot think, in a game that has a frame of its own for each.
    ///
    /// # Errors
    /// [`Error::Stale`] if no bot is in that slot, and those of [`Self::think_frame`].
    pub fn think_alone(
        &mut self,
        bot: Slot,
        frame: &Frame<'_>,
        status: &Status,
    ) -> Result<&Decision> {
        self.accept_frame(frame, std::slice::from_ref(status))?;
        self.engine.think_alone(bot, frame, status);
        self.record_reasons(bot);
        self.decision(bot).ok_or(Error::Stale("bot"))
    }

    /// Returns what the bot in a slot decided when it last thought.
    pub fn decision(&self, bot: Slot) -> Option<&Decision> {
        self.engine.decision(bot)
    }

    /// Does what [`hear`](Self::hear) does, for a speaker whom no frame need have shown yet.
    pub fn hear_from(&mut self, speaker: Slot, text: &str) -> bool {
        self.engine.hear(speaker, text)
    }

    /// Offers the musketeers a thinker, which takes one of them over whenever it
    /// [claims](musketeer::Thinker::claim) that one.
    pub fn add_thinker(&mut self, thinker: &'static dyn musketeer::Thinker) {
        self.engine.add_thinker(thinker);
    }

    /// Adds voice contexts and commands, written in TOML. Add the thinkers that report them first.
    ///
    /// # Errors
    /// [`Error::Invalid`] says what is wrong with the text.
    pub fn add_voice_lines(&mut self, source: &str) -> Result<()> {
        self.engine.add_voice_lines(source).map_err(Error::invalid)
    }

    /// Checks a frame, and brings the roster's teams and people up to date with it.
    fn accept_frame(&mut self, frame: &Frame<'_>, statuses: &[Status]) -> Result<()> {
        frame_check::check(self.engine.venue(), frame, statuses)?;
        self.time = frame.time;
        for player in frame.players {
            let name = frame.names.get(usize::from(player.id));
            let Some(record) = self.players.value_in_mut(player.id) else {
                let person = PlayerRecord::new(
                    name.cloned().unwrap_or_default(),
                    player.team,
                    None,
                    &self.venue,
                );
                self.put_in_slot(player.id, person);
                continue;
            };
            record.status.team = player.team;
            if let Some(name) = name
                && !record.is_bot()
            {
                record.name.clone_from(name);
            }
        }
        Ok(())
    }
}

#[doc(hidden)]
impl HasEngine for Bots {
    fn engine(&self) -> &internal::Bots {
        &self.engine
    }

    fn engine_mut(&mut self) -> &mut internal::Bots {
        &mut self.engine
    }
}
