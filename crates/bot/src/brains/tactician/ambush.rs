//! Standing still for a while, and watching the place where the enemy is expected.

use serde::{Deserialize, Serialize};

use super::planner::{self, Plan};
use super::situation::Situation;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(super) struct Ambush {
    pub until: f64,
}

impl Behaviour<Blackboard> for Ambush {
    fn name(&self) -> &'static str {
        "ambush"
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
        if bot.time < self.until {
            return Transition::Continue;
        }
        let plan = planner::choose(bot, blackboard, None);
        let Plan::Ambush { until } = plan else {
            return plan.start();
        };
        self.until = until;
        Transition::Continue
    }
}
