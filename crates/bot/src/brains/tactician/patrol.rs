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

impl Patrol {
    /// Returns the change to a straight walk, for a bot whose route has failed. One that is too hurt
    /// for every way off a ledge would otherwise stand there and try one goal after another.
    pub fn after_failed_route(bot: &mut BotContext<'_>) -> Transition<Blackboard> {
        let place = bot.straight_walk_destination();
        Transition::change_to(Self { place }, "has found no way there")
    }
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
        if progress.has_failed() {
            self.place = bot.straight_walk_destination();
            bot.travel(Goal::Place(self.place));
            return Transition::Continue;
        }
        let is_over = progress == Progress::Arrived;
        let plan = planner::review(bot, blackboard, Plan::Patrol { place: self.place }, is_over);
        let Plan::Patrol { place } = plan else {
            return plan.start();
        };
        self.place = place;
        Transition::Continue
    }
}
