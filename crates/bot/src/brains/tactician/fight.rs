//! Duelling the enemy in sight, and deciding when to break off for an item, a retreat, cover or
//! higher ground. The bot goes on firing in all of those.

use super::grab_item::GrabItem;
use super::retreat::Retreat;
use super::situation::Situation;
use super::take_cover::TakeCover;
use super::take_high_ground::TakeHighGround;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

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
        if let Some(grab_item) = GrabItem::consider(bot) {
            return Transition::change_to(grab_item, "an item is at hand");
        }
        if let Some(retreat) = Retreat::consider(bot, blackboard, enemy) {
            return Transition::change_to(retreat, "the odds are poor");
        }
        if let Some(take_cover) = TakeCover::consider(bot, enemy) {
            return Transition::change_to(take_cover, "its weapon is not ready");
        }
        if let Some(take_high_ground) = TakeHighGround::consider(bot, enemy) {
            return Transition::change_to(take_high_ground, "there is higher ground");
        }
        bot.intent.movement = Movement::Duel(enemy.id);
        Transition::Continue
    }
}
