//! Telling bots what to do: orders, a host's behaviours, and what people say to their team.

use super::Bots;
use crate::handle::Handle;
use crate::{Behaviour, Order, PlayerId, Result, host_behaviour};

impl Bots {
    /// Puts an order above whatever the bot is doing.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the bot, or the player to follow, has been removed.
    /// [`Error::Invalid`](crate::Error::Invalid) if `bot` is a person, or the place is not a
    /// number.
    pub fn order(&mut self, bot: PlayerId, order: Order) -> Result<()> {
        match order {
            Order::GoTo(place) | Order::Guard(place) => {
                self.venue.origin("the order's place", place)?;
            }
            Order::Follow(leader) => {
                self.players.get(leader)?;
            }
        }
        self.interrupt(bot, order, "ordered")
    }

    /// Runs a behaviour of your own until it is done or the bot dies. It takes the place of any
    /// earlier one, and of any order.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the bot has been removed, and
    /// [`Error::Invalid`](crate::Error::Invalid) if it is a person.
    pub fn interrupt(
        &mut self,
        bot: PlayerId,
        behaviour: impl Behaviour + 'static,
        why: &'static str,
    ) -> Result<()> {
        let slot = self.bot_slot(bot)?;
        let behaviour = host_behaviour::adapt(Box::new(behaviour), &self.id_map);
        if let Some(controller) = self.engine.controller_mut(slot) {
            controller.interrupt(Some(behaviour), why);
        }
        Ok(())
    }

    /// Ends an order, or a behaviour that has interrupted the bot.
    ///
    /// # Errors
    /// These are the same as [`Self::interrupt`]'s.
    pub fn resume(&mut self, bot: PlayerId) -> Result<()> {
        let slot = self.bot_slot(bot)?;
        if let Some(controller) = self.engine.controller_mut(slot) {
            controller.interrupt(None, "told to resume");
        }
        Ok(())
    }

    /// Makes a behaviour of your own the bot's brain. It is entered afresh after each death. If it
    /// is ever done, the built-in brain takes over.
    ///
    /// # Errors
    /// These are the same as [`Self::interrupt`]'s.
    pub fn set_brain(&mut self, bot: PlayerId, brain: impl Behaviour + 'static) -> Result<()> {
        let slot = self.bot_slot(bot)?;
        let brain = host_behaviour::adapt(Box::new(brain), &self.id_map);
        if let Some(controller) = self.engine.controller_mut(slot) {
            controller.replace_brain(brain);
        }
        Ok(())
    }

    /// Passes on what a player has said to their team, such as "Follow me!". Bots near them may
    /// answer and obey. Returns false if it means nothing to them.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the speaker has been removed.
    pub fn hear(&mut self, speaker: PlayerId, text: &str) -> Result<bool> {
        self.players.get(speaker)?;
        Ok(self.engine.hear(speaker.slot(), text))
    }
}
