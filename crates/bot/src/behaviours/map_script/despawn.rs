//! Asking the host to take the bot out of the game.

use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

pub(super) struct Despawn;

impl<State> Behaviour<State> for Despawn {
    fn name(&self) -> &'static str {
        "despawn"
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        bot.decision.leaves = true;
        Transition::Continue
    }
}
