//! The battle retreat leaf: the bot gets as far from the enemy as it can, and fires as it goes.

use fragmind_nav::{Goal, Progress};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::battle::{self, Battle};
use super::battle_chase::BattleChase;
use super::battle_get_item::{BattleGetItem, PreviousLeaf};
use super::battle_suicidal_fight::BattleSuicidalFight;
use super::intermission::Intermission;
use super::seek_long_term_goal::SeekLongTermGoal;
use super::settings::Settings;
use super::state::{Node, OmicronState, THINK_DELAY_SECONDS};
use crate::behaviours::item_value::KnownItem;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct BattleRetreat {
    retreat_goal: Option<Goal>,
    start_time: f64,
}

impl Behaviour<OmicronState> for BattleRetreat {
    fn name(&self) -> &'static str {
        "battle retreat"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("retreat")
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut OmicronState) {
        state.enter_node(Node::Battle, bot);
        self.start_time = bot.time;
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
        if !battle.is_enemy_in_sight()
            && let Some(enemy) = bot.best_enemy()
        {
            state.enemy = enemy;
            self.retreat_goal = None;
            self.start_time = bot.time;
            return Transition::Continue;
        }
        if battle.seconds_unseen > state.settings.retreat_unseen_time {
            return Transition::change_to(
                SeekLongTermGoal,
                "the enemy has been out of sight for a while",
            );
        }
        if battle.wants_to_chase() {
            return Transition::change_to(BattleChase::default(), "feels better");
        }

        let progress = self.run_from(bot, battle.enemy_position, state.settings);
        if progress.has_failed() {
            let reason = if battle.is_enemy_in_sight() {
                "cannot get away"
            } else {
                "cannot get further away"
            };
            return abandon_retreat(&battle, reason);
        }
        if bot.time - self.start_time > f64::from(state.settings.retreat_time) {
            return abandon_retreat(&battle, "the retreat is taking too long");
        }
        BattleGetItem::search(bot, state, PreviousLeaf::Retreat).unwrap_or(Transition::Continue)
    }
}

impl BattleRetreat {
    fn run_from(
        &mut self,
        bot: &mut BotContext<'_>,
        enemy_position: Vec3,
        settings: &Settings,
    ) -> Progress {
        self.retreat_goal = bot.keep_or_find_retreat_goal(self.retreat_goal, enemy_position);
        let Some(goal) = self.retreat_goal else {
            return Progress::NoRoute;
        };
        let progress = bot.travel(goal);
        if progress.has_failed()
            && let Goal::Pickup(pickup) = goal
        {
            bot.ignore_item(KnownItem::Pickup(pickup), settings.long_term_time);
        }
        progress
    }
}

fn abandon_retreat(battle: &Battle, reason: &'static str) -> Transition<OmicronState> {
    if battle.is_enemy_in_sight() {
        Transition::change_to(BattleSuicidalFight, reason)
    } else {
        Transition::change_to(SeekLongTermGoal, reason)
    }
}
