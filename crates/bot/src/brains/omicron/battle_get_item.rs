//! The battle get item leaf: the bot fetches a nearby item without ceasing fire, and then changes
//! back to the previous battle leaf.

use serde::{Deserialize, Serialize};

use super::battle::{self, Battle};
use super::battle_chase::BattleChase;
use super::battle_fight::BattleFight;
use super::battle_retreat::BattleRetreat;
use super::battle_suicidal_fight::BattleSuicidalFight;
use super::intermission::Intermission;
use super::nearby_goal::NearbyGoal;
use super::state::{Node, OmicronState, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// The leaf to change back to. It starts afresh, since leaves do not suspend each other.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum PreviousLeaf {
    Fight,
    SuicidalFight,
    Chase,
    Retreat,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BattleGetItem {
    goal: NearbyGoal,
    previous_leaf: PreviousLeaf,
    deadline: f64,
}

impl BattleGetItem {
    pub fn new(goal: NearbyGoal, previous_leaf: PreviousLeaf) -> Self {
        Self {
            goal,
            previous_leaf,
            deadline: 0.0,
        }
    }

    /// Returns the change to this leaf, if a search is due and finds an item worth the risk.
    pub fn search(
        bot: &BotContext<'_>,
        state: &mut OmicronState,
        previous_leaf: PreviousLeaf,
    ) -> Option<Transition<OmicronState>> {
        if !state.is_nearby_search_due(bot) {
            return None;
        }
        state.schedule_nearby_search(bot);
        let (item, weight) = bot.best_nearby_item(state.settings.nearby_range)?;
        if weight >= state.settings.min_battle_weight {
            let leaf = Self::new(NearbyGoal::Item(item), previous_leaf);
            Some(Transition::change_to(leaf, "a useful item is near"))
        } else {
            None
        }
    }
}

impl Behaviour<OmicronState> for BattleGetItem {
    fn name(&self) -> &'static str {
        "battle get item"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut OmicronState) {
        state.enter_node(Node::Battle, bot);
        self.deadline = bot.time_after(state.settings.battle_item_time);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        state: &mut OmicronState,
    ) -> Transition<OmicronState> {
        if bot.is_intermission {
            return Intermission::begin();
        }
        let battle = Battle::target_enemy(bot, state);
        if battle.is_none() {
            return battle::after_enemy_death(bot, state);
        }
        let end_reason = self.goal.pursue(bot, self.deadline);
        let Some(reason) = end_reason else {
            return Transition::Continue;
        };
        match self.previous_leaf {
            PreviousLeaf::Fight => Transition::change_to(BattleFight, reason),
            PreviousLeaf::SuicidalFight => Transition::change_to(BattleSuicidalFight, reason),
            PreviousLeaf::Chase => Transition::change_to(BattleChase::default(), reason),
            PreviousLeaf::Retreat => Transition::change_to(BattleRetreat::default(), reason),
        }
    }
}
