//! The seek long term goal leaf: the bot travels through the level and looks around as it goes.

use serde::{Deserialize, Serialize};

use super::battle_fight::BattleFight;
use super::chat;
use super::intermission::Intermission;
use super::long_term_goal::{LongTermGoal, LongTermGoalKind};
use super::nearby_goal::NearbyGoal;
use super::seek_get_item::SeekGetItem;
use super::stand::Stand;
use super::state::{Node, OmicronState, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(super) struct SeekLongTermGoal;

impl Behaviour<OmicronState> for SeekLongTermGoal {
    fn name(&self) -> &'static str {
        "seek long term goal"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("clear")
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut OmicronState) {
        state.enter_node(Node::Seek, bot);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut OmicronState,
    ) -> Transition<OmicronState> {
        if bot.is_intermission {
            return Intermission::begin();
        }
        if let Some(enemy) = bot.best_enemy() {
            state.enemy = enemy;
            // The bot fires at once, even if it is too soon to change back to a fight.
            bot.intent.target = Some(enemy);
            return Transition::change_to(BattleFight, "found an enemy");
        }

        let mut goal = keep_or_choose_goal(bot, state);
        if goal.kind == LongTermGoalKind::Walkabout
            && let Some(sound_goal) = LongTermGoal::from_sound(bot, state.settings)
        {
            goal = sound_goal;
        }
        goal.pursue(bot);
        state.long_term_goal = Some(goal);

        let message = chat::roll_idle_message(bot, &state.settings.chat);
        if let Some(message) = message {
            state.chat_message = message;
            return Transition::change_to(Stand::default(), "wants to chat");
        }
        let nearby_goal = NearbyGoal::search(bot, state, 0.0);
        let Some(nearby_goal) = nearby_goal else {
            return Transition::Continue;
        };
        let reason = match nearby_goal {
            NearbyGoal::Item(_) => "a useful item is near",
            NearbyGoal::Mechanism(_) => "wants to use a mechanism",
        };
        Transition::change_to(SeekGetItem::new(nearby_goal), reason)
    }
}

fn keep_or_choose_goal(bot: &mut BotContext<'_>, state: &OmicronState) -> LongTermGoal {
    if let Some(goal) = state.long_term_goal {
        if goal.is_valid(bot, state.settings) {
            return goal;
        }
        goal.abandon(bot, state.settings);
    }
    LongTermGoal::choose(bot, state.settings)
}
