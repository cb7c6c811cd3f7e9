//! fragmind's own brain, which plays as a good duellist does: it controls the major items, keeps
//! track of where the enemy may be, looks there, and fights when the odds are good.
//!
//! Each tactic is a behaviour in a file of its own, and starts its update with `situation.rs`. With
//! an enemy in sight, `fight.rs` picks the tactic. With none, `planner.rs` does. In a game that
//! is won from cover, the shared [`tactical`] behaviours do the fighting instead.

mod ambush;
mod anticipation;
mod boast;
mod collect;
mod enemy_tracker;
mod fight;
mod foothold;
mod grab_item;
mod guess;
mod hunt;
mod item_route;
mod item_worth;
mod manoeuvre;
mod odds;
mod patrol;
mod planner;
mod predicted_shot;
mod retreat;
mod rocket_jump_shortcut;
mod situation;
mod step_rating;
mod take_stock;
#[cfg(test)]
mod tests;

use crate::saving::{brain_behaviours, saved_types};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use self::enemy_tracker::EnemyTracker;
use self::item_route::PlannedRoute;
use self::manoeuvre::Manoeuvre;
use self::take_stock::TakeStock;
use super::{Brain, BrainKind};
use crate::behaviours::stack::Stack;
use crate::behaviours::tactical;
use crate::context::BotContext;

const THINK_DELAY_SECONDS: f32 = 0.1;

/// What the tactics keep between them. The times are on the game's clock.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Blackboard {
    /// The bot does not retreat before this time.
    stands_ground_until: f64,
    is_in_battle: bool,
    tracker: EnemyTracker,
    manoeuvre: Manoeuvre,
    next_plan: f64,
    planned_route: Option<PlannedRoute>,
    next_ambush: f64,
    /// In a fight, the bot next thinks of going for an item at this time.
    next_errand_check: f64,
    next_at_hand_check: f64,
    /// The bot last had somewhere new to go at this time.
    set_out_at: f64,
    /// The time of the last kill that the bot has considered boasting of.
    last_considered_kill: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tactician {
    tactics: Stack<Blackboard>,
    blackboard: Blackboard,
}

saved_types!(Tactician);
brain_behaviours!(
    Blackboard:
    ambush::Ambush,
    collect::Collect,
    fight::Fight,
    grab_item::GrabItem,
    hunt::Hunt,
    patrol::Patrol,
    retreat::Retreat,
    rocket_jump_shortcut::RocketJumpShortcut,
    TakeStock,
);

impl Brain for Tactician {
    fn kind(&self) -> BrainKind {
        BrainKind::Tactician
    }

    fn restart(&mut self, bot: &mut BotContext<'_>, reason: &'static str) {
        bot.memory.firefight.is_active = false;
        self.tactics
            .restart(TakeStock, reason, bot, &mut self.blackboard);
    }

    fn think(&mut self, bot: &mut BotContext<'_>) {
        // An enemy who has come into sight does not wait for the next update.
        if bot.intent.target.is_none() && bot.enemies_in_sight().next().is_some() {
            self.tactics.hurry();
        }
        if bot.uses_cover && !bot.is_intermission && !bot.memory.firefight.is_active {
            let firefight = tactical::begin(bot);
            self.tactics.apply(firefight, bot, &mut self.blackboard);
        }
        self.tactics.update(bot, &mut self.blackboard);
    }

    fn behaviour_name(&self) -> &'static str {
        self.tactics.name()
    }

    fn behaviour_names(&self) -> Vec<&'static str> {
        self.tactics.names()
    }

    fn enemy_guesses(&self) -> Vec<Vec3> {
        self.blackboard
            .tracker
            .guesses
            .iter()
            .map(|guess| guess.place)
            .collect()
    }
}
