//! The battle chase leaf: the bot goes after an enemy who is out of sight.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::battle::Battle;
use super::battle_fight::BattleFight;
use super::battle_get_item::{BattleGetItem, PreviousLeaf};
use super::intermission::Intermission;
use super::seek_long_term_goal::SeekLongTermGoal;
use super::state::{Node, OmicronState, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// The chase goal moves only when the enemy is heard at least this far from it.
const MIN_GOAL_SHIFT: f32 = 200.0;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct BattleChase {
    chase_goal: Option<Vec3>,
    deadline: f64,
}

impl Behaviour<OmicronState> for BattleChase {
    fn name(&self) -> &'static str {
        "battle chase"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("advance")
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut OmicronState) {
        state.enter_node(Node::Battle, bot);
        self.deadline = bot.time_after(state.settings.chase_time);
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
            return Transition::change_to(SeekLongTermGoal, "the enemy died");
        };
        if bot.enemies_in_sight().any(|enemy| enemy.id == state.enemy) {
            return Transition::change_to(BattleFight, "sees the enemy again");
        }
        if let Some(enemy) = bot.best_enemy() {
            state.enemy = enemy;
            return Transition::change_to(BattleFight, "found another enemy");
        }
        if battle.wants_to_retreat() {
            return Transition::change_to(SeekLongTermGoal, "no longer wants to chase");
        }
        let progress = self.pursue(bot, battle.enemy_position);
        if progress == Progress::Arrived || progress.has_failed() || bot.time > self.deadline {
            return Transition::change_to(SeekLongTermGoal, "lost track of the enemy");
        }
        BattleGetItem::search(bot, state, PreviousLeaf::Chase).unwrap_or(Transition::Continue)
    }
}

impl BattleChase {
    fn pursue(&mut self, bot: &mut BotContext<'_>, enemy_position: Vec3) -> Progress {
        let goal = match self.chase_goal {
            Some(goal) if goal.distance(enemy_position) < MIN_GOAL_SHIFT => goal,
            _ => enemy_position,
        };
        self.chase_goal = Some(goal);
        if bot.is_worth_going_to(goal) {
            bot.travel(Goal::Place(goal))
        } else {
            Progress::NoRoute
        }
    }
}
