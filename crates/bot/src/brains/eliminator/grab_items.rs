//! Grabbing, one by one, the weapons and armour around a spawn point or an Endpoint.

use fragmind_game::ItemEffect;
use fragmind_world::{Vec3, Waypoint, WaypointId};
use serde::{Deserialize, Serialize};

use super::acquire_waypoint::AcquireWaypoint;
use super::camp::Camp;
use super::fetch_item::FetchItem;
use super::state::{EliminatorState, FightTrigger, THINK_DELAY_SECONDS};
use crate::behaviours::item_value::NearbyItem;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// This is a little over the guide's 200 units, so that an item at just that distance is not
/// missed.
const GRAB_RADIUS: f32 = 212.0;
/// The search is centred on the bot, which may be at the far side of the circle or just outside it.
const SEARCH_RANGE: f32 = 2.0 * GRAB_RADIUS + SEARCH_MARGIN;
const SEARCH_MARGIN: f32 = 64.0;

#[derive(Serialize, Deserialize)]
pub(super) struct GrabItems {
    centre: Vec3,
    /// The waypoint at which the bot camps afterwards. Without one it acquires a new pathway.
    camp_waypoint: Option<WaypointId>,
}

impl GrabItems {
    pub fn around(centre: Vec3) -> Self {
        Self {
            centre,
            camp_waypoint: None,
        }
    }

    pub fn before_camping(id: WaypointId, endpoint: &Waypoint) -> Self {
        Self {
            centre: endpoint.origin,
            camp_waypoint: Some(id),
        }
    }

    pub fn next_fetch(&self, bot: &BotContext<'_>) -> Option<FetchItem> {
        FetchItem::nearest(bot, SEARCH_RANGE, |item| self.is_wanted(item))
    }

    fn is_wanted(&self, item: &NearbyItem) -> bool {
        let is_weapon_or_armour = matches!(
            item.gives,
            ItemEffect::Weapon(_)
                | ItemEffect::Crate(_)
                | ItemEffect::Armour { .. }
                | ItemEffect::ReplacementArmour { .. }
        );
        is_weapon_or_armour && item.position.distance(self.centre) < GRAB_RADIUS
    }
}

impl Behaviour<EliminatorState> for GrabItems {
    fn name(&self) -> &'static str {
        "grab items"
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
        if let Some(fetch) = self.next_fetch(bot) {
            return Transition::suspend_for(fetch, "a weapon or armour is near");
        }
        match self.camp_waypoint {
            Some(waypoint) => Camp::begin(bot, waypoint),
            None => Transition::change_to(AcquireWaypoint, "there is nothing more to grab"),
        }
    }
}
