//! Waiting with the sights on the place from which an enemy would come.

use fragmind_world::Vec3;

use super::stance::{hold_angle_on, look_for_enemy};
use super::threat::Threat;
use super::{THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const HOLD_SECONDS: f32 = 3.0;

pub(super) struct HoldAngle {
    watched: Vec3,
    deadline: f64,
}

impl HoldAngle {
    pub fn new(bot: &BotContext<'_>, threat: Threat) -> Self {
        Self {
            watched: threat.position,
            deadline: bot.time_after(HOLD_SECONDS),
        }
    }
}

impl<State> Behaviour<State> for HoldAngle {
    fn name(&self) -> &'static str {
        "hold angle"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn can_linger(&self) -> bool {
        false
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let enemy = look_for_enemy(bot);
        if enemy.is_some() {
            return choice::next(bot);
        }
        if bot.time > self.deadline || choice::is_in_a_hurry(bot) {
            return choice::settle(bot, "the enemy has not come");
        }
        hold_angle_on(bot, self.watched);
        Transition::Continue
    }
}
