//! Firing at an enemy sentry from the range that suits the weapon.

use fragmind_nav::Goal;
use serde::{Deserialize, Serialize};

use super::job::{Job, limit_dodging};
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

/// The bot stops this far beyond its weapon's preferred range.
const RANGE_TOLERANCE: f32 = 64.0;

#[derive(Serialize, Deserialize)]
pub(super) struct DestroySentry;

impl Behaviour<Blackboard> for DestroySentry {
    fn name(&self) -> &'static str {
        "destroy sentry"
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
        let Job::DestroySentry = job else {
            return job.start();
        };
        limit_dodging(bot);
        let sentry = bot.sentry_in_sight();
        let firing_range = bot.weapon_ratings.preferred_range(bot.status.weapon) + RANGE_TOLERANCE;
        bot.intent.shoot_at = sentry;
        bot.intent.movement = match sentry {
            Some(sentry) if sentry.distance(bot.origin()) > firing_range => {
                Movement::Travel(Goal::Place(sentry))
            }
            Some(_) | None => Movement::Stand,
        };
        Transition::Continue
    }
}
