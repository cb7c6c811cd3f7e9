//! The seek get item leaf: the bot makes a detour to a nearby item or mechanism.

use serde::{Deserialize, Serialize};

use super::battle_get_item::{BattleGetItem, PreviousLeaf};
use super::intermission::Intermission;
use super::nearby_goal::NearbyGoal;
use super::seek_long_term_goal::SeekLongTermGoal;
use super::state::{Node, OmicronState, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Serialize, Deserialize)]
pub(super) struct SeekGetItem {
    goal: NearbyGoal,
    deadline: f64,
}

impl SeekGetItem {
    pub fn new(goal: NearbyGoal) -> Self {
        Self {
            goal,
            deadline: 0.0,
        }
    }
}

impl Behaviour<OmicronState> for SeekGetItem {
    fn name(&self) -> &'static str {
        "seek get item"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut OmicronState) {
        state.enter_node(Node::Seek, bot);
        self.deadline = bot.time_after(state.settings.nearby_time);
        if let NearbyGoal::Mechanism(_) = self.goal {
            state.next_mechanism_use = bot.time_after(state.settings.mechanism_interval);
        }
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut OmicronState,
    ) -> Transition<OmicronState> {
        if bot.is_intermission {
            return Intermission::begin();
        }
        let end_reason = self.goal.pursue(bot, self.deadline);
        if let Some(reason) = end_reason {
            return Transition::change_to(SeekLongTermGoal, reason);
        }
        if let Some(enemy) = bot.best_enemy() {
            state.enemy = enemy;
            return Transition::change_to(
                BattleGetItem::new(self.goal, PreviousLeaf::Fight),
                "found an enemy",
            );
        }
        match NearbyGoal::search(bot, state, self.goal.weight(bot)) {
            Some(better) => {
                Transition::change_to(Self::new(better), "something more interesting is in reach")
            }
            None => Transition::Continue,
        }
    }
}
