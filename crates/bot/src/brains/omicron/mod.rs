//! The AI tree of Mr Elusive's Omicron bot. A bot is always in exactly one of its nine leaves, and
//! each leaf is a behaviour with a file of its own:
//!
//! ```text
//! root -+- battle -- fight, suicidal fight, chase, retreat, get item
//!       +- seek ---- long term goal, get item
//!       +- stand
//!       +- intermission
//! ```

mod battle;
mod battle_chase;
mod battle_fight;
mod battle_get_item;
mod battle_retreat;
mod battle_suicidal_fight;
mod chat;
mod intermission;
mod long_term_goal;
mod nearby_goal;
mod seek_get_item;
mod seek_long_term_goal;
mod settings;
mod stand;
mod state;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::stand::Stand;
use self::state::OmicronState;
use super::{Brain, BrainKind};
use crate::behaviours::stack::Stack;
use crate::context::BotContext;
use crate::saving::{brain_behaviours, saved_types};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Omicron {
    stack: Stack<OmicronState>,
    state: OmicronState,
}

saved_types!(Omicron);
brain_behaviours!(
    OmicronState:
    battle_chase::BattleChase,
    battle_fight::BattleFight,
    battle_get_item::BattleGetItem,
    battle_retreat::BattleRetreat,
    battle_suicidal_fight::BattleSuicidalFight,
    intermission::Intermission,
    seek_get_item::SeekGetItem,
    seek_long_term_goal::SeekLongTermGoal,
    Stand,
);

impl Brain for Omicron {
    fn kind(&self) -> BrainKind {
        BrainKind::Omicron
    }

    fn restart(&mut self, bot: &mut BotContext<'_>, reason: &'static str) {
        self.state.long_term_goal = None;
        self.stack
            .restart(Stand::default(), reason, bot, &mut self.state);
    }

    fn think(&mut self, bot: &mut BotContext<'_>) {
        self.stack.update(bot, &mut self.state);
    }

    fn behaviour_name(&self) -> &'static str {
        self.stack.name()
    }

    fn behaviour_names(&self) -> Vec<&'static str> {
        self.stack.names()
    }
}
