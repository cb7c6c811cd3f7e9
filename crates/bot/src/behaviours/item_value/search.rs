//! Finding the items that are of use to a bot, and that it can get to.

use fragmind_game::{ItemEffect, ItemId};
use fragmind_nav::AreaId;
use fragmind_world::Vec3;

use super::known_item::KnownItem;
use crate::context::BotContext;
use crate::locomotion::tricks;

/// A useful item that the bot believes to be near.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NearbyItem {
    pub item: KnownItem,
    pub position: Vec3,
    pub gives: ItemEffect,
    pub value: f32,
}

/// A useful pickup that the bot has a safe route to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PickupOption {
    pub pickup: usize,
    pub value: f32,
    /// The time that it takes to get there and, if need be, to wait for the pickup.
    pub seconds: f32,
}

impl BotContext<'_> {
    /// Returns the option of fetching a pickup, if it is of use, is safe to fetch, and will be
    /// there within `max_wait_seconds` of the bot's arrival.
    pub fn pickup_option(&self, pickup: usize, max_wait_seconds: f32) -> Option<PickupOption> {
        let nav = &self.venue.nav;
        let start_area = self.area()?;
        let travel_seconds = nav
            .seconds_to_pickup(pickup, start_area, self.origin())
            .or_else(|| self.seconds_to_pickup_by_trick(pickup, start_area))?;
        let end_area = nav.area_after_pickup(pickup)?;
        let value = self.item_value(KnownItem::Pickup(pickup), travel_seconds + max_wait_seconds);
        let is_safe = !nav.is_dead_end(start_area, end_area) && !nav.area(end_area).is_harmful();
        let seconds_until_respawn = (self.memory.pickup_expected_at[pickup] - self.time) as f32;
        let option = PickupOption {
            pickup,
            value,
            seconds: travel_seconds.max(seconds_until_respawn),
        };
        (value > 0.0 && is_safe).then_some(option)
    }

    fn seconds_to_pickup_by_trick(&self, pickup: usize, start_area: AreaId) -> Option<f32> {
        let nav = &self.venue.nav;
        let trick = nav.trick_to(pickup)?;
        let can_make_trick = tricks::has_skill_for_tricks(self.params, self.abilities)
            && tricks::can_afford(trick, self.venue, self.status);
        if !can_make_trick {
            return None;
        }
        nav.seconds_to_pickup_by_trick(pickup, start_area)
    }

    /// Returns the useful items that the bot believes to be within `range`, the pickups first.
    pub fn useful_items_within(&self, range: f32) -> impl Iterator<Item = NearbyItem> {
        let venue = self.venue;
        let pickups = venue
            .pickup_grid
            .around(self.origin(), range)
            .filter_map(move |pickup| {
                let position = venue.level.pickups[pickup].origin;
                self.useful_item_within(
                    range,
                    KnownItem::Pickup(pickup),
                    venue.item_id(pickup)?,
                    position,
                )
            });
        let dropped = self.memory.dropped.iter().filter_map(move |dropped| {
            let item = KnownItem::Dropped {
                id: dropped.id,
                origin: dropped.origin,
            };
            self.useful_item_within(range, item, dropped.item, dropped.origin)
        });
        pickups.chain(dropped)
    }

    fn useful_item_within(
        &self,
        range: f32,
        item: KnownItem,
        kind: ItemId,
        position: Vec3,
    ) -> Option<NearbyItem> {
        let is_in_range = position.distance_squared(self.origin()) < range * range;
        if !is_in_range {
            return None;
        }
        let value = self.item_value(item, 0.0);
        let gives = self.venue.game.items[kind].gives;
        (value > 0.0).then_some(NearbyItem {
            item,
            position,
            gives,
            value,
        })
    }

    /// Returns whether an item is a straight walk away, or else is a pickup in sight that is safe
    /// to fetch within `seconds`.
    pub fn is_easy_to_fetch(&self, nearby: &NearbyItem, seconds: f32) -> bool {
        if self.can_walk_straight_to(nearby) {
            return true;
        }
        let KnownItem::Pickup(pickup) = nearby.item else {
            return false;
        };
        let is_quick_to_fetch = self
            .pickup_option(pickup, 0.0)
            .is_some_and(|option| option.seconds < seconds);
        is_quick_to_fetch && self.has_clear_line_to(nearby.position)
    }

    /// Returns the most valuable item within `range` that the bot can walk straight to, and its
    /// value.
    pub fn best_nearby_item(&self, range: f32) -> Option<(KnownItem, f32)> {
        let best = self
            .useful_items_within(range)
            .filter(|nearby| self.can_walk_straight_to(nearby))
            .max_by(|a, b| a.value.total_cmp(&b.value))?;
        Some((best.item, best.value))
    }

    fn can_walk_straight_to(&self, nearby: &NearbyItem) -> bool {
        let end_of_walk = self.venue.nav.walk_towards(self.origin(), nearby.position);
        self.venue
            .game
            .pickups
            .touches(end_of_walk, nearby.position)
    }
}
