//! Making the jump that a waypoint defines with its `speed`, `angle` and `height`.

use fragmind_nav::{Goal, Progress};
use fragmind_world::WaypointId;
use serde::{Deserialize, Serialize};

use super::follow_pathway;
use super::state::{EliminatorState, FightTrigger};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const TIMEOUT_SECONDS: f32 = 7.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Jump {
    waypoint: WaypointId,
    deadline: f64,
}

impl Jump {
    pub fn begin(bot: &BotContext<'_>, waypoint: WaypointId) -> Transition<EliminatorState> {
        let jump = Self {
            waypoint,
            deadline: bot.time_after(TIMEOUT_SECONDS),
        };
        Transition::change_to(jump, "the point has a jump")
    }
}

impl Behaviour<EliminatorState> for Jump {
    fn name(&self) -> &'static str {
        "jump"
    }

    /// A jump is made once.
    fn can_linger(&self) -> bool {
        false
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut EliminatorState) {
        // A jump is seen through before any fight.
        state.begin_behaviour(bot, FightTrigger::Never);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        let progress = match Goal::jump_from(&bot.venue.pathways()[self.waypoint]) {
            Some(jump) => bot.travel(jump),
            None => Progress::NoRoute,
        };
        // A jump that would end in harm fails before take-off, and the bot finds its own route on.
        if progress == Progress::Arrived || progress.has_failed() || bot.time > self.deadline {
            return follow_pathway::continue_from(bot, state, self.waypoint);
        }
        Transition::Continue
    }
}
