//! The tactic of a bot that has no plan, as after spawning. It gives way to another at once.

use serde::{Deserialize, Serialize};

use super::situation::Situation;
use super::{Blackboard, THINK_DELAY_SECONDS, planner};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(super) struct TakeStock;

impl Behaviour<Blackboard> for TakeStock {
    fn name(&self) -> &'static str {
        "take stock"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let situation = Situation::assess(bot, blackboard);
        let (Situation::Quiet | Situation::ShutIn) = situation else {
            return situation.default_response(bot, blackboard);
        };
        planner::choose(bot, blackboard, None).start()
    }
}
