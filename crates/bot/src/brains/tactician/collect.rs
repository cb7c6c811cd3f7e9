//! Going to the first pickup of the best route.

use fragmind_nav::Goal;
use serde::{Deserialize, Serialize};

use super::grab_item::take_what_is_at_hand;
use super::patrol::Patrol;
use super::planner::{self, Plan};
use super::rocket_jump_shortcut::RocketJumpShortcut;
use super::situation::Situation;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::item_value::KnownItem;
use crate::behaviours::rocket_jump::RocketJump;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const TIMEOUT_SECONDS: f64 = 25.0;
/// A pickup that could not be reached is left alone for this long.
const UNREACHABLE_SECONDS: f32 = 15.0;
/// The bot keeps going for an item that will be back within this time.
const MAX_RESPAWN_WAIT_SECONDS: f32 = 30.0;
/// This is a little longer than the time between two updates.
const JUST_PICKED_UP_SECONDS: f64 = 0.11;

#[derive(Serialize, Deserialize)]
pub(super) struct Collect {
    pub pickup: usize,
}

impl Behaviour<Blackboard> for Collect {
    fn name(&self) -> &'static str {
        "collect"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let situation = Situation::assess(bot, blackboard);
        let Situation::Quiet = situation else {
            return situation.default_response(bot, blackboard);
        };
        take_what_is_at_hand(bot, blackboard);
        let loot = KnownItem::Pickup(self.pickup);
        let progress = bot.travel(Goal::Pickup(self.pickup));
        let is_unreachable =
            progress.has_failed() || bot.time > blackboard.set_out_at + TIMEOUT_SECONDS;
        if is_unreachable {
            bot.ignore_item(loot, UNREACHABLE_SECONDS);
        }
        if progress.has_failed() {
            return Patrol::after_failed_route(bot);
        }
        let is_over = is_unreachable
            || bot.item_value(loot, MAX_RESPAWN_WAIT_SECONDS) == 0.0
            || has_just_picked_up(bot, blackboard.set_out_at);

        let was_plan_due = planner::is_due(bot, blackboard);
        let plan = planner::review(
            bot,
            blackboard,
            Plan::Collect {
                pickup: self.pickup,
            },
            is_over,
        );
        let Plan::Collect { pickup } = plan else {
            return plan.start();
        };
        let is_confirmed = was_plan_due && !is_over && pickup == self.pickup;
        self.pickup = pickup;
        if is_confirmed && let Some(jump) = RocketJump::plan(bot, pickup) {
            return Transition::change_to(RocketJumpShortcut(jump), "a rocket jump is a short cut");
        }
        Transition::Continue
    }
}

fn has_just_picked_up(bot: &BotContext<'_>, set_out_at: f64) -> bool {
    bot.memory
        .last_pickup_at
        .is_some_and(|time| time >= set_out_at && bot.time - time < JUST_PICKED_UP_SECONDS)
}
