//! Going on with the round of the items in the middle of a fight, firing on the way.

use serde::{Deserialize, Serialize};

use super::fight::Fight;
use super::item_route::{self, ItemRoute};
use super::manoeuvre::Errand;
use super::situation::Situation;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::item_value::{ItemFetch, KnownItem};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const MIN_ITEM_WEIGHT: f32 = 20.0;
/// The fetch may take this much longer than expected.
const SLACK_SECONDS: f32 = 1.5;
const CHECK_INTERVAL_SECONDS: f32 = 0.4;
/// In a brawl, the planner's route is used instead of a new search if it is younger than this.
const MAX_PLAN_AGE_SECONDS: f64 = 1.2;
const AT_HAND_RANGE: f32 = 160.0;
/// The bot looks for an item at hand in each update, or in a brawl in every other.
const AT_HAND_INTERVAL_SECONDS: f32 = 0.75 * THINK_DELAY_SECONDS;

/// A step towards the item is worth this much in a [`Manoeuvre`](super::manoeuvre::Manoeuvre).
const ITEM_STEP_WORTH: f32 = 2.0;

#[derive(Serialize, Deserialize)]
pub(super) struct GrabItem(ItemFetch);

impl Behaviour<Blackboard> for GrabItem {
    fn name(&self) -> &'static str {
        "grab item"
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
        let Situation::Battle(enemy) = situation else {
            return situation.default_response(bot, blackboard);
        };
        take_what_is_at_hand(bot, blackboard);
        let end_reason = self.0.update(bot);
        if end_reason.is_some()
            && let Some(next) = Self::for_best_route(bot, blackboard)
        {
            *self = next;
            self.0.update(bot);
            return Transition::Continue;
        }
        let errand = Errand {
            goal: self.0.goal(),
            worth: ITEM_STEP_WORTH,
        };
        blackboard.manoeuvre.update(bot, enemy, Some(errand));
        Transition::done_if(end_reason).followed_by(Fight)
    }
}

impl GrabItem {
    /// Returns the tactic if an item is worth leaving the duel for.
    pub fn consider(bot: &BotContext<'_>, blackboard: &mut Blackboard) -> Option<Self> {
        if bot.time < blackboard.next_errand_check {
            return None;
        }
        blackboard.next_errand_check = bot.next_thought_after(CHECK_INTERVAL_SECONDS);
        match blackboard.planned_route.take() {
            Some(planned)
                if bot.is_in_a_brawl() && bot.time - planned.time < MAX_PLAN_AGE_SECONDS =>
            {
                Self::for_route(bot, planned.route)
            }
            Some(_) | None if bot.is_in_a_brawl() && !is_good_item_near(bot) => None,
            Some(_) | None => Self::for_best_route(bot, blackboard),
        }
    }

    fn for_best_route(bot: &BotContext<'_>, blackboard: &Blackboard) -> Option<Self> {
        let route = item_route::best_route(bot, &blackboard.tracker, 0.0, None)?;
        Self::for_route(bot, route)
    }

    fn for_route(bot: &BotContext<'_>, route: ItemRoute) -> Option<Self> {
        let is_worth_it =
            route.rate > bot.params.focus && route.seconds_to_first < bot.params.greed;
        let fetch = ItemFetch::awaiting(
            KnownItem::Pickup(route.first_pickup),
            bot.time_after(route.seconds_to_first + SLACK_SECONDS),
        );
        is_worth_it.then_some(Self(fetch))
    }
}

/// Tells whether a good item is believed to lie nearby now. In a brawl most are gone, and a search for
/// a route seldom repays its cost.
fn is_good_item_near(bot: &BotContext<'_>) -> bool {
    let range = bot.params.greed * bot.venue.game.movement.speed;
    bot.useful_items_within(range)
        .any(|item| item.value > MIN_ITEM_WEIGHT)
}

/// Has the bot step aside for a good item, whatever else it is doing.
pub(super) fn take_what_is_at_hand(bot: &mut BotContext<'_>, blackboard: &mut Blackboard) {
    if bot.time < blackboard.next_at_hand_check {
        return;
    }
    blackboard.next_at_hand_check = bot.next_thought_after(AT_HAND_INTERVAL_SECONDS);
    if let Some((item, weight)) = bot.best_nearby_item(AT_HAND_RANGE)
        && weight > MIN_ITEM_WEIGHT
    {
        bot.take_in_passing(item);
    }
}
