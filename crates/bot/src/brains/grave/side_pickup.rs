//! Picking up a useful item beside the route, after which the bot resumes its main goal.

use fragmind_game::ItemEffect;
use serde::{Deserialize, Serialize};

use super::main_goal::MainGoal;
use super::state::{GraveState, THINK_DELAY_SECONDS};
use super::targeting::{self, TARGET_MEMORY_SECONDS};
use crate::behaviours::item_value::ItemFetch;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const SEARCH_RANGE: f32 = 256.0;
/// An item that is not a straight walk away must be no further than this by its route.
const MAX_ROUTE_SECONDS: f32 = 1.5;
const TIMEOUT_SECONDS: f32 = 6.0;

#[derive(Serialize, Deserialize)]
pub(super) struct SidePickup {
    fetch: ItemFetch,
}

impl SidePickup {
    /// Returns the behaviour for the nearest item that merits a detour from `main_goal`.
    pub fn search(bot: &BotContext<'_>, main_goal: &MainGoal) -> Option<Self> {
        let wants_only_health = main_goal.is_emergency();
        let nearest = bot
            .useful_items_within(SEARCH_RANGE)
            .filter(|item| item.item.goal() != main_goal.destination)
            .filter(|item| !wants_only_health || matches!(item.gives, ItemEffect::Health { .. }))
            .filter(|item| bot.is_easy_to_fetch(item, MAX_ROUTE_SECONDS))
            .min_by_key(|item| item.position.distance(bot.origin()) as u32)?;
        Some(Self {
            fetch: ItemFetch::new(nearest.item, bot.time_after(TIMEOUT_SECONDS)),
        })
    }
}

impl Behaviour<GraveState> for SidePickup {
    fn name(&self) -> &'static str {
        "side pickup"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        _state: &mut GraveState,
    ) -> Transition<GraveState> {
        targeting::choose_targets(bot, TARGET_MEMORY_SECONDS);
        Transition::done_if(self.fetch.update(bot))
    }
}
