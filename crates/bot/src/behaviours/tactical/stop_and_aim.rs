//! Fighting the enemy in sight from a halt, until it is time to get out of their sight.

use serde::{Deserialize, Serialize};

use super::stance::{look_for_enemy, stand_and_aim};
use super::take_cover::TakeCover;
use super::{THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// A bot that has stood in an enemy's sight for this long ducks away, if cover is at hand.
const MAX_EXPOSURE_SECONDS: f32 = 2.5;

#[derive(Serialize, Deserialize)]
pub(super) struct StopAndAim {
    ducks_at: f64,
}

impl StopAndAim {
    pub fn new(bot: &BotContext<'_>) -> Self {
        Self {
            ducks_at: bot.time_after(MAX_EXPOSURE_SECONDS),
        }
    }
}

impl<State> Behaviour<State> for StopAndAim {
    fn name(&self) -> &'static str {
        "stop and aim"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn can_linger(&self) -> bool {
        false
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("default")
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let target = look_for_enemy(bot);
        let Some((enemy, position)) = target else {
            return choice::next(bot);
        };
        stand_and_aim(bot, enemy);
        let mut escape = TakeCover::under_fire(bot, position);
        if escape.is_none() && bot.time > self.ducks_at {
            self.ducks_at = bot.time_after(MAX_EXPOSURE_SECONDS);
            escape = TakeCover::after_exposure(bot, position);
        }
        escape.unwrap_or(Transition::Continue)
    }
}
