//! Picking up a nearby item in the middle of a fight.

use super::fight::Fight;
use super::situation::Situation;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::item_value::ItemFetch;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const MIN_ITEM_WEIGHT: f32 = 20.0;
/// The fetch may take this much longer than a straight run.
const SLACK_SECONDS: f32 = 0.5;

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
        let Situation::Battle(_) = situation else {
            return situation.default_response(bot, blackboard);
        };
        let end_reason = self.0.update(bot);
        Transition::done_if(end_reason).followed_by(Fight)
    }
}

impl GrabItem {
    /// Returns the tactic if an item is worth leaving the duel for.
    pub fn consider(bot: &BotContext<'_>) -> Option<Self> {
        let detour_seconds = bot.params.greed;
        let (item, weight) =
            bot.best_nearby_item(detour_seconds * bot.venue.game.movement.speed)?;
        let fetch = ItemFetch::new(item, bot.time_after(detour_seconds + SLACK_SECONDS));
        (weight > MIN_ITEM_WEIGHT).then_some(Self(fetch))
    }
}
