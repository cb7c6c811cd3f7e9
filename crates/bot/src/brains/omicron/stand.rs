//! The stand leaf: the bot stands for a moment after spawning, or while it types a chat message.

use serde::{Deserialize, Serialize};

use super::battle_fight::BattleFight;
use super::chat;
use super::intermission::Intermission;
use super::seek_long_term_goal::SeekLongTermGoal;
use super::state::{Node, OmicronState, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// Adding up ticks is not exact, so a wait that ends within this time is over now.
const TIME_TOLERANCE_SECONDS: f64 = 1e-4;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Stand {
    end_time: f64,
}

impl Behaviour<OmicronState> for Stand {
    fn name(&self) -> &'static str {
        "stand"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut OmicronState) {
        state.enter_node(Node::Root, bot);
        let typing_seconds = chat::typing_seconds(&state.chat_message, &state.settings.chat);
        self.end_time = bot.time_after(state.settings.spawn_pause + typing_seconds);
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
            return Transition::change_to(BattleFight, "found an enemy");
        }
        if bot.time + TIME_TOLERANCE_SECONDS < self.end_time {
            return Transition::Continue;
        }
        if state.chat_message.is_empty() {
            return Transition::change_to(SeekLongTermGoal, "has found its feet");
        }
        bot.decision.speech.push_str(&state.chat_message);
        Transition::change_to(SeekLongTermGoal, "has typed its message")
    }

    fn exit(&mut self, _bot: &mut BotContext<'_>, state: &mut OmicronState) {
        state.chat_message.clear();
    }
}
