//! Duelling the enemy in sight, and deciding when to break off for a retreat or an item. The bot goes
//! on firing in both of those.

use serde::{Deserialize, Serialize};

use super::grab_item::{self, GrabItem};
use super::retreat::Retreat;
use super::situation::{Enemy, Situation};
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(super) struct Fight;

impl Behaviour<Blackboard> for Fight {
    fn name(&self) -> &'static str {
        "fight"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("default")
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
        blackboard.manoeuvre.update(bot, enemy, None);
        better_tactic(bot, blackboard, enemy).unwrap_or(Transition::Continue)
    }
}

/// Returns the change to the tactic that suits a fight which is just starting.
pub(super) fn begin(
    bot: &mut BotContext<'_>,
    blackboard: &mut Blackboard,
    enemy: Enemy,
) -> Transition<Blackboard> {
    blackboard.next_errand_check = bot.time;
    better_tactic(bot, blackboard, enemy)
        .unwrap_or_else(|| Transition::change_to(Fight, "sees an enemy"))
}

/// Has the bot step aside for any good item nearby. Then returns the change to a retreat or to an
/// item, if either is better than the duel.
fn better_tactic(
    bot: &mut BotContext<'_>,
    blackboard: &mut Blackboard,
    enemy: Enemy,
) -> Option<Transition<Blackboard>> {
    grab_item::take_what_is_at_hand(bot, blackboard);
    if let Some(retreat) = Retreat::consider(bot, blackboard, enemy) {
        return Some(Transition::change_to(retreat, "the odds are poor"));
    }
    let grab_item = GrabItem::consider(bot, blackboard)?;
    Some(Transition::change_to(
        grab_item,
        "an item is worth more than the duel",
    ))
}
