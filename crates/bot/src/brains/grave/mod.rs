//! Grave Bot, for Half-Life. It goes for the nearest thing that it lacks and fires at whomever it
//! meets. It leaves its route for a fight only if its rules of engagement say so.
//!
//! ```text
//! side pickup <-> seek goal <-> engage <-> flee
//!                     ^                      |
//!                     +----------------------+
//! ```

mod circle_strafe;
mod engage;
mod flee;
mod goal_finding;
mod long_jump;
mod main_goal;
mod rules_of_engagement;
mod seek_goal;
mod settings;
mod side_pickup;
mod state;
mod targeting;
#[cfg(test)]
mod tests;
mod waypoint_router;

use serde::{Deserialize, Serialize};

use self::seek_goal::SeekGoal;
pub(super) use self::settings::{abilities, weapon_table};
use self::state::GraveState;
use super::{Brain, BrainKind};
use crate::behaviours::stack::Stack;
use crate::context::BotContext;
use crate::saving::{brain_behaviours, saved_types};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Grave {
    stack: Stack<GraveState>,
    state: GraveState,
}

saved_types!(Grave);
brain_behaviours!(
    GraveState:
    engage::Engage,
    flee::Flee,
    SeekGoal,
    side_pickup::SidePickup,
);

impl Brain for Grave {
    fn kind(&self) -> BrainKind {
        BrainKind::Grave
    }

    fn restart(&mut self, bot: &mut BotContext<'_>, reason: &'static str) {
        self.state.main_goal = None;
        self.state.favoured_weapon = goal_finding::roll_favoured_weapon(bot);
        self.stack.restart(SeekGoal, reason, bot, &mut self.state);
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
