//! Asking the host to take the bot out of the game.

use serde::{Deserialize, Serialize};

use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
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
