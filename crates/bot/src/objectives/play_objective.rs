//! The behaviour that carries out a bot's task for as long as there is one.

use serde::{Deserialize, Serialize};

use super::assignment::Assignment;
use super::task::Task;
use super::{BATTLE_START_RANGE, TARGET_MEMORY_SECONDS, Verdict, carry_out, choose_task};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(crate) struct PlayObjective {
    assignment: Assignment,
}

impl PlayObjective {
    pub fn new(task: Task, time: f64) -> Self {
        Self {
            assignment: Assignment::new(task, time),
        }
    }
}

impl<State> Behaviour<State> for PlayObjective {
    fn name(&self) -> &'static str {
        self.assignment.task.name()
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("objective")
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        match choose_task(bot, BATTLE_START_RANGE) {
            Verdict::LeaveToBrain(reason) => {
                // The task may have to go on for a moment, and the bot must not be blind meanwhile.
                bot.keep_or_find_target(TARGET_MEMORY_SECONDS);
                Transition::Done(reason)
            }
            Verdict::Do(task, reason) if task != self.assignment.task => {
                Transition::change_to(Self::new(task, bot.time), reason)
            }
            Verdict::Do(..) => {
                carry_out(&mut self.assignment, bot);
                Transition::Continue
            }
        }
    }
}
