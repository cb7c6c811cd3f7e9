//! Going to the action point and firing from there at an enemy sentry.

use fragmind_nav::Goal;
use fragmind_world::Angles;
use serde::{Deserialize, Serialize};

use super::action_point::{ActionPoint, NO_ACTION_POINT};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

/// A bot that knows of no sentry turns on the spot at this rate to find one.
const SEARCH_DEGREES_PER_SECOND: f32 = 45.0;

#[derive(Serialize, Deserialize)]
pub(super) struct AttackSentry;

impl<State> Behaviour<State> for AttackSentry {
    fn name(&self) -> &'static str {
        "attack sentry"
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let Some(point) = ActionPoint::current(bot) else {
            return Transition::Done(NO_ACTION_POINT);
        };
        if point.distance >= point.range {
            bot.travel(Goal::Place(point.place));
            return Transition::Continue;
        }
        bot.intent.movement = Movement::Stand;
        match bot.target_sentry() {
            Some(sentry) if bot.has_clear_line_to(sentry.origin) => {
                bot.intent.shoot_at = Some(sentry.origin)
            }
            Some(_) => {}
            None => {
                bot.intent.facing = Some(Angles::level(SEARCH_DEGREES_PER_SECOND * bot.time as f32))
            }
        }
        Transition::Continue
    }
}
