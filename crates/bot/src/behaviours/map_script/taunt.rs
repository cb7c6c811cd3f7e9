//! Standing still and taunting.

use fragmind_movement::Special;
use serde::{Deserialize, Serialize};

use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Intent};

const MIN_TAUNT_SECONDS: f32 = 3.0;
const MAX_TAUNT_SECONDS: f32 = 5.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Taunt {
    starts_at: f64,
    ends_at: f64,
    has_started: bool,
}

impl Taunt {
    /// Plans a taunt that starts within a second, so that a group does not taunt in step.
    pub fn new(bot: &mut BotContext<'_>) -> Self {
        let delay = bot.random.fraction();
        let duration = bot.random.between(MIN_TAUNT_SECONDS, MAX_TAUNT_SECONDS);
        Self {
            starts_at: bot.time_after(delay),
            ends_at: bot.time_after(delay + duration),
            has_started: false,
        }
    }
}

impl<State> Behaviour<State> for Taunt {
    fn name(&self) -> &'static str {
        "taunt"
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        *bot.intent = Intent::default();
        if !self.has_started && bot.time >= self.starts_at {
            self.has_started = true;
            bot.decision.special = Some(Special::Taunt);
        }
        if bot.time >= self.ends_at {
            Transition::Done("has taunted")
        } else {
            Transition::Continue
        }
    }
}
