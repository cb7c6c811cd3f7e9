//! The battle suicidal fight leaf: the bot would like to retreat but cannot, and so fights on.

use serde::{Deserialize, Serialize};

use super::battle::{self, Battle};
use super::battle_fight::BattleFight;
use super::battle_get_item::{BattleGetItem, PreviousLeaf};
use super::intermission::Intermission;
use super::seek_long_term_goal::SeekLongTermGoal;
use super::state::{Node, OmicronState, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

#[derive(Serialize, Deserialize)]
pub(super) struct BattleSuicidalFight;

impl Behaviour<OmicronState> for BattleSuicidalFight {
    fn name(&self) -> &'static str {
        "battle suicidal fight"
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

        let detour = BattleGetItem::search(bot, state, PreviousLeaf::SuicidalFight);
        if let Some(detour) = detour {
            detour
        } else if !battle.wants_to_retreat() {
            Transition::change_to(BattleFight, "no longer wants to retreat")
        } else if battle.is_enemy_in_sight() {
            Transition::Continue
        } else {
            Transition::change_to(SeekLongTermGoal, "the enemy is out of sight")
        }
    }
}
