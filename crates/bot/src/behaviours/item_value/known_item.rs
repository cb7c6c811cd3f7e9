//! One way to refer to both the level's pickups and dropped items, and what a bot believes of them.

use fragmind_nav::Goal;
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use crate::context::BotContext;
use crate::memory::IgnoredDrop;

/// An item that the bot knows of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum KnownItem {
    /// One of the level's pickups, by its index.
    Pickup(usize),
    Dropped {
        id: u32,
        origin: Vec3,
    },
}

impl KnownItem {
    pub fn goal(self) -> Goal {
        match self {
            Self::Pickup(pickup) => Goal::Pickup(pickup),
            Self::Dropped { origin, .. } => Goal::Place(origin),
        }
    }
}

impl BotContext<'_> {
    /// Returns the value of an item that the bot believes to be there, or to be back within
    /// `seconds`. Any other item is worth 0, and so is one that the bot ignores or may not take.
    pub fn item_value(&self, item: KnownItem, seconds: f32) -> f32 {
        match item {
            KnownItem::Pickup(pickup) => self.pickup_value(pickup, seconds),
            KnownItem::Dropped { id, origin } => self.dropped_item_value(id, origin),
        }
    }

    fn pickup_value(&self, pickup: usize, seconds: f32) -> f32 {
        let is_ignored = self.memory.pickup_ignored_until[pickup] > self.time;
        let is_for_other_team = self.venue.level.pickups[pickup]
            .team
            .is_some_and(|team| self.status.team != Some(team));
        let is_expected = self.memory.pickup_expected_at[pickup] <= self.time_after(seconds);
        if is_ignored || is_for_other_team || !is_expected {
            return 0.0;
        }
        self.venue.item(pickup).map_or(0.0, |(item, amount)| {
            self.value_of_taking(item.gives, amount)
        })
    }

    fn dropped_item_value(&self, id: u32, origin: Vec3) -> f32 {
        let mut ignored_drops = self.memory.ignored_drops.iter();
        if ignored_drops.any(|ignored| ignored.id == id && ignored.until > self.time) {
            return 0.0;
        }
        // An item that has been seen again elsewhere is a new goal, so the trip to its old place ends.
        let mut known = self.memory.dropped.iter();
        let Some(dropped) = known.find(|dropped| dropped.id == id && dropped.origin == origin)
        else {
            return 0.0;
        };
        let item = &self.venue.game.items[dropped.item];
        self.value_of_taking(item.gives, item.amount)
    }

    /// Has the bot ignore an item for `seconds`, as after failing to get to it.
    pub fn ignore_item(&mut self, item: KnownItem, seconds: f32) {
        let until = self.time_after(seconds);
        match item {
            KnownItem::Pickup(pickup) => self.memory.pickup_ignored_until[pickup] = until,
            KnownItem::Dropped { id, .. } => {
                let ignored_drops = &mut self.memory.ignored_drops;
                ignored_drops.retain(|ignored| ignored.id != id && ignored.until > self.time);
                ignored_drops.push(IgnoredDrop { id, until });
            }
        }
    }
}
