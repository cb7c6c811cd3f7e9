//! Fighting the enemy in sight.

use serde::{Deserialize, Serialize};

use super::job::{Job, limit_dodging};
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

#[derive(Serialize, Deserialize)]
pub(super) struct Attack;

impl Behaviour<Blackboard> for Attack {
    fn name(&self) -> &'static str {
        "attack"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("advance")
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let job = Job::begin_update(bot, blackboard);
        let Job::Attack = job else { return job.start() };
        limit_dodging(bot);
        bot.intent.movement = bot.intent.target.map_or(Movement::Stand, Movement::Duel);
        Transition::Continue
    }
}
