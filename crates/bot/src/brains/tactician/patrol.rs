//! Walking the level, for a bot that needs nothing and has no lead on an enemy.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::planner::{self, Plan};
use super::situation::Situation;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(super) struct Patrol {
    pub place: Vec3,
}

impl Behaviour<Blackboard> for Patrol {
    fn name(&self) -> &'static str {
        "patrol"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("clear")
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let situation = Situation::assess(bot, blackboard);
        let Situation::Quiet = situation else {
            return situation.default_response(bot, blackboard);
        };
        let progress = bot.travel(Goal::Place(self.place));
        let is_over = !matches!(progress, Progress::Underway | Progress::Waiting);
        let plan = planner::review(bot, blackboard, Plan::Patrol { place: self.place }, is_over);
        let Plan::Patrol { place } = plan else {
            return plan.start();
        };
        self.place = place;
        Transition::Continue
    }
}
