//! Getting somewhere else when no waypoint can be seen or reached.

use fragmind_nav::{Goal, Progress};
use serde::{Deserialize, Serialize};

use super::state::{EliminatorState, FightTrigger, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// The horizontal speed of a random jump is this share of the running speed.
const JUMP_SPEED_SHARE: f32 = 0.8;
const JUMP_TIMEOUT_SECONDS: f32 = 1.5;
const WALK_TIMEOUT_SECONDS: f32 = 4.0;

#[derive(Serialize, Deserialize)]
pub(super) struct GetFree {
    goal: Goal,
    deadline: f64,
}

impl GetFree {
    /// Makes one jump in a random direction, unless that would end in harm.
    pub fn by_jumping(bot: &mut BotContext<'_>) -> Self {
        let movement = &bot.venue.game.movement;
        let horizontal_velocity =
            bot.random.horizontal_direction() * JUMP_SPEED_SHARE * movement.speed;
        let velocity = horizontal_velocity.with_z(movement.jump_speed);
        Self {
            goal: Goal::AuthoredJump {
                from: bot.origin(),
                velocity,
            },
            deadline: bot.time_after(JUMP_TIMEOUT_SECONDS),
        }
    }

    pub fn by_walking(bot: &mut BotContext<'_>) -> Self {
        Self {
            goal: Goal::Place(bot.wander_destination()),
            deadline: bot.time_after(WALK_TIMEOUT_SECONDS),
        }
    }
}

impl Behaviour<EliminatorState> for GetFree {
    fn name(&self) -> &'static str {
        "get free"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut EliminatorState) {
        state.begin_behaviour(bot, FightTrigger::NearEnemy);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        _state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        let progress = bot.travel(self.goal);
        if progress == Progress::Arrived || progress.has_failed() || bot.time > self.deadline {
            return Transition::Done("is somewhere else");
        }
        Transition::Continue
    }
}
