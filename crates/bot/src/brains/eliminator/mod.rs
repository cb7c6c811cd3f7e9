//! Cameron Newham's Eliminator bot, which is as cunning as the pathways that a mapper has laid out
//! for it. As in its waypoint guide, a capitalised Waypoint leads on to another waypoint and an
//! Endpoint does not.
//!
//! ```text
//! spawn -> grab items -> acquire waypoint -> follow pathway -> jump, wander, camp
//!              ^            ^      |             |    |
//!              |            |   get free         |   fetch item
//!              |          fight                  |
//!              +---------- at an Endpoint -------+
//! ```

mod acquire_waypoint;
mod camp;
mod fetch_item;
mod fight;
mod follow_pathway;
mod get_free;
mod grab_items;
mod item_pathways;
mod jump;
mod pathway_history;
mod press_floor_button;
mod state;
#[cfg(test)]
mod tests;
mod wander;
mod waypoint_search;

use serde::{Deserialize, Serialize};

use self::fight::Fight;
use self::grab_items::GrabItems;
use self::state::EliminatorState;
use super::{Brain, BrainKind};
use crate::Venue;
use crate::behaviours::stack::Stack;
use crate::context::BotContext;
use crate::saving::{brain_behaviours, saved_types};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Eliminator {
    stack: Stack<EliminatorState>,
    state: EliminatorState,
}

saved_types!(Eliminator);
brain_behaviours!(
    EliminatorState:
    acquire_waypoint::AcquireWaypoint,
    camp::Camp,
    fetch_item::FetchItem,
    Fight,
    follow_pathway::FollowPathway,
    get_free::GetFree,
    GrabItems,
    jump::Jump,
    press_floor_button::PressFloorButton,
    wander::Wander,
);

impl Brain for Eliminator {
    fn kind(&self) -> BrainKind {
        BrainKind::Eliminator
    }

    fn prepare(&mut self, venue: &Venue) {
        // On a level without pathways, the first call generates them.
        venue.pathways();
    }

    fn restart(&mut self, bot: &mut BotContext<'_>, reason: &'static str) {
        self.state = EliminatorState::default();
        self.stack.restart(
            GrabItems::around(bot.origin()),
            reason,
            bot,
            &mut self.state,
        );
    }

    fn think(&mut self, bot: &mut BotContext<'_>) {
        fight::choose_target(bot);
        if fight::should_start(bot, self.state.fight_trigger) {
            self.stack
                .restart(Fight, "sees an enemy", bot, &mut self.state);
        }
        self.stack.update(bot, &mut self.state);
    }

    fn behaviour_name(&self) -> &'static str {
        self.stack.name()
    }

    fn behaviour_names(&self) -> Vec<&'static str> {
        self.stack.names()
    }
}
