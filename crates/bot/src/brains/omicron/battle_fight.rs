//! The battle fight leaf: the bot duels with an enemy who is in sight.

use serde::{Deserialize, Serialize};

use super::battle::{self, Battle};
use super::battle_chase::BattleChase;
use super::battle_get_item::{BattleGetItem, PreviousLeaf};
use super::battle_retreat::BattleRetreat;
use super::intermission::Intermission;
use super::seek_long_term_goal::SeekLongTermGoal;
use super::state::{Node, OmicronState, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

#[derive(Serialize, Deserialize)]
pub(super) struct BattleFight;

impl Behaviour<OmicronState> for BattleFight {
    fn name(&self) -> &'static str {
        "battle fight"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("default")
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut OmicronState) {
        state.enter_node(Node::Battle, bot);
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
        let Some(battle) = battle else {
            return battle::after_enemy_death(bot, state);
        };
        bot.intent.movement = Movement::Duel(state.enemy);

        let detour = BattleGetItem::search(bot, state, PreviousLeaf::Fight);
        if let Some(detour) = detour {
            detour
        } else if battle.wants_to_retreat() {
            Transition::change_to(BattleRetreat::default(), "wants to retreat")
        } else if battle.is_enemy_in_sight() {
            Transition::Continue
        } else if battle.wants_to_chase() {
            Transition::change_to(
                BattleChase::default(),
                "the enemy is out of sight, and it wants to chase",
            )
        } else {
            Transition::change_to(
                SeekLongTermGoal,
                "the enemy is out of sight, and it does not want to chase",
            )
        }
    }
}
