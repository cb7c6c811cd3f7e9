//! The intermission behaviour: the bot does nothing until the next match restarts its brain.

use serde::{Deserialize, Serialize};

use super::state::{Node, OmicronState, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(super) struct Intermission;

impl Intermission {
    /// Returns the change that every other leaf makes when the match ends.
    pub fn begin() -> Transition<OmicronState> {
        Transition::change_to(Self, "the match is over")
    }
}

impl Behaviour<OmicronState> for Intermission {
    fn name(&self) -> &'static str {
        "intermission"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut OmicronState) {
        state.enter_node(Node::Root, bot);
    }

    fn update(
        &mut self,
        _bot: &mut BotContext<'_>,
        _state: &mut OmicronState,
    ) -> Transition<OmicronState> {
        Transition::Continue
    }
}
