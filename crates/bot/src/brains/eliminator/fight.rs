//! Leaving the pathway to duel with an enemy, and deciding when to do so.

use serde::{Deserialize, Serialize};

use super::acquire_waypoint::AcquireWaypoint;
use super::state::{EliminatorState, FightTrigger, THINK_DELAY_SECONDS};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::{BotContext, Movement};

/// A fight is over once the enemy has been out of sight for this long.
const TARGET_MEMORY_SECONDS: f32 = 0.8;
/// An enemy within this range is a [`FightTrigger::NearEnemy`].
const NEAR_ENEMY_RANGE: f32 = 512.0;

/// Picks the enemy to fire at, which the bot does in every behaviour.
pub(super) fn choose_target(bot: &mut BotContext<'_>) {
    bot.keep_or_find_target(TARGET_MEMORY_SECONDS);
}

/// Tells whether the bot's target interrupts a behaviour that has this trigger.
pub(super) fn should_start(bot: &BotContext<'_>, trigger: FightTrigger) -> bool {
    let Some(enemy) = bot.intent.target.and_then(|id| bot.memory.contact(id)) else {
        return false;
    };
    let recent_behaviours = &bot.memory.recent_behaviours;
    let has_just_fought = recent_behaviours.has_just_left(Fight.name(), bot.time);
    if !enemy.is_in_sight() || has_just_fought {
        return false;
    }
    match trigger {
        FightTrigger::NearEnemy => enemy.position.distance(bot.origin()) < NEAR_ENEMY_RANGE,
        FightTrigger::AnyEnemy => true,
        FightTrigger::Never => false,
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Fight;

impl Behaviour<EliminatorState> for Fight {
    fn name(&self) -> &'static str {
        "fight"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn voice_context(&self) -> Option<&'static str> {
        Some("default")
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut EliminatorState) {
        state.begin_behaviour(bot, FightTrigger::Never);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        _state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        let Some(enemy) = bot.intent.target else {
            return Transition::change_to(AcquireWaypoint, "the fight is over");
        };
        bot.intent.movement = Movement::Duel(enemy);
        Transition::Continue
    }
}
