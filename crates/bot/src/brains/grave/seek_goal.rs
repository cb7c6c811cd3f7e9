//! Going for the main goal, while watching for enemies to engage and for items beside the route.

use serde::{Deserialize, Serialize};

use super::engage::Engage;
use super::goal_finding;
use super::main_goal::GoalStatus;
use super::rules_of_engagement::{self, Verdict};
use super::side_pickup::SidePickup;
use super::state::{GraveState, THINK_DELAY_SECONDS};
use super::targeting::{self, TARGET_MEMORY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const SIDE_PICKUP_SEARCH_INTERVAL_SECONDS: f32 = 0.25;

#[derive(Serialize, Deserialize)]
pub(super) struct SeekGoal;

impl Behaviour<GraveState> for SeekGoal {
    fn name(&self) -> &'static str {
        "seek goal"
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
        state: &mut GraveState,
    ) -> Transition<GraveState> {
        targeting::choose_targets(bot, TARGET_MEMORY_SECONDS);
        let is_set_on_goal = state
            .main_goal
            .is_some_and(|goal| goal_finding::is_for_weapon(bot, &goal, state.favoured_weapon));
        if bot.enemies_in_sight().next().is_some() && !is_set_on_goal {
            // A bot that declines keeps to its goal, and still fires.
            let verdict = rules_of_engagement::review(bot, state);
            if verdict == Some(Verdict::Engage) {
                return Transition::change_to(
                    Engage::default(),
                    "the rules of engagement favour it",
                );
            }
        }

        let mut goal = match state.main_goal {
            Some(goal) if goal_finding::is_still_wanted(bot, &goal) => goal,
            _ => goal_finding::choose(bot, &mut state.router, state.favoured_weapon),
        };
        state.main_goal = match goal.pursue(bot, &mut state.router.route) {
            GoalStatus::Active => Some(goal),
            GoalStatus::Over => None,
        };

        if bot.time < state.next_side_pickup_search || bot.status.body.is_falling() {
            return Transition::Continue;
        }
        state.next_side_pickup_search = bot.time_after(SIDE_PICKUP_SEARCH_INTERVAL_SECONDS);
        match SidePickup::search(bot, &goal) {
            Some(side_pickup) => Transition::suspend_for(side_pickup, "a useful item is near"),
            None => Transition::Continue,
        }
    }
}
