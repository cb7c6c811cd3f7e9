//! Fleeing from an enemy against whom the rules of engagement have turned.

use fragmind_nav::{Goal, Progress};
use serde::{Deserialize, Serialize};

use super::engage::Engage;
use super::rules_of_engagement::{self, Verdict};
use super::seek_goal::SeekGoal;
use super::state::{GraveState, THINK_DELAY_SECONDS};
use super::targeting::{self, TARGET_MEMORY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const MAX_FLEE_SECONDS: f32 = 6.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Flee {
    refuge: Option<Goal>,
    deadline: f64,
}

impl Flee {
    pub fn new(bot: &BotContext<'_>) -> Self {
        Self {
            refuge: None,
            deadline: bot.time_after(MAX_FLEE_SECONDS),
        }
    }
}

impl Behaviour<GraveState> for Flee {
    fn name(&self) -> &'static str {
        "flee"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("retreat")
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut GraveState,
    ) -> Transition<GraveState> {
        targeting::choose_targets(bot, TARGET_MEMORY_SECONDS);
        state.main_goal = None;
        let verdict = rules_of_engagement::review(bot, state);
        if verdict == Some(Verdict::Engage) {
            return Transition::change_to(Engage::default(), "the rules of engagement favour it");
        }
        let enemy_position = match targeting::current_enemy(bot) {
            Some(enemy) if enemy.seconds_unseen(bot.time) < TARGET_MEMORY_SECONDS => enemy.position,
            _ => return Transition::change_to(SeekGoal, "has got away"),
        };

        self.refuge = bot.keep_or_find_retreat_goal(self.refuge, enemy_position);
        let progress = match self.refuge {
            Some(refuge) => bot.travel(refuge),
            None => Progress::NoRoute,
        };
        if progress.has_failed() || bot.time > self.deadline {
            return Transition::change_to(SeekGoal, "cannot get further away");
        }
        Transition::Continue
    }
}
