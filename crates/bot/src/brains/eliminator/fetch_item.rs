//! Fetching one item near a pathway, and choosing the health, ammunition and specials that are
//! taken on the fly.

use fragmind_game::ItemEffect;
use serde::{Deserialize, Serialize};

use super::state::{EliminatorState, FightTrigger, THINK_DELAY_SECONDS};
use crate::behaviours::item_value::{ItemFetch, NearbyItem};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

const ON_THE_FLY_RANGE: f32 = 200.0;
/// An item that is not a straight walk away must be no further than this by its route.
const MAX_ROUTE_SECONDS: f32 = 3.5;
const TIMEOUT_SECONDS: f32 = 6.0;
/// Below this health, health goes before every other item.
const LOW_HEALTH: i32 = 50;
/// Health and ammunition that weigh less than this are not needed.
const MIN_NEEDED_WEIGHT: f32 = 10.0;

#[derive(Serialize, Deserialize)]
pub(super) struct FetchItem {
    fetch: ItemFetch,
}

impl FetchItem {
    /// Returns the behaviour for the nearest item in range for which `is_wanted` holds.
    pub fn nearest(
        bot: &BotContext<'_>,
        range: f32,
        is_wanted: impl Fn(&NearbyItem) -> bool,
    ) -> Option<Self> {
        let nearest = bot
            .useful_items_within(range)
            .filter(|item| is_wanted(item) && bot.is_easy_to_fetch(item, MAX_ROUTE_SECONDS))
            .min_by_key(|item| item.position.distance(bot.origin()) as u32)?;
        Some(Self {
            fetch: ItemFetch::new(nearest.item, bot.time_after(TIMEOUT_SECONDS)),
        })
    }

    /// Returns the detour for the most pressing item beside the pathway, if there is one.
    pub fn search_on_the_fly(bot: &BotContext<'_>) -> Option<Transition<EliminatorState>> {
        if bot.status.inventory.health < LOW_HEALTH
            && let Some(fetch) = Self::nearest(bot, ON_THE_FLY_RANGE, is_health)
        {
            return Some(Transition::suspend_for(fetch, "is low on health"));
        }
        if let Some(fetch) = Self::nearest(bot, ON_THE_FLY_RANGE, is_special) {
            return Some(Transition::suspend_for(fetch, "a special is near"));
        }
        let fetch = Self::nearest(bot, ON_THE_FLY_RANGE, is_needed_supply)?;
        Some(Transition::suspend_for(
            fetch,
            "needs health or ammunition that is near",
        ))
    }
}

impl Behaviour<EliminatorState> for FetchItem {
    fn name(&self) -> &'static str {
        "fetch item"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, state: &mut EliminatorState) {
        state.begin_behaviour(bot, FightTrigger::NearEnemy);
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        _state: &mut EliminatorState,
    ) -> Transition<EliminatorState> {
        Transition::done_if(self.fetch.update(bot))
    }
}

fn is_health(item: &NearbyItem) -> bool {
    matches!(item.gives, ItemEffect::Health { .. })
}

fn is_special(item: &NearbyItem) -> bool {
    matches!(
        item.gives,
        ItemEffect::Powerup(_) | ItemEffect::Holdable(_) | ItemEffect::LongJump
    )
}

fn is_needed_supply(item: &NearbyItem) -> bool {
    matches!(item.gives, ItemEffect::Health { .. } | ItemEffect::Ammo(_))
        && item.value >= MIN_NEEDED_WEIGHT
}
