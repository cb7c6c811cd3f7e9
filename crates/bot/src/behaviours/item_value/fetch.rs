//! Going to pick up one item.

use fragmind_nav::Goal;
use serde::{Deserialize, Serialize};

use super::known_item::KnownItem;
use crate::context::BotContext;

/// An item that could not be fetched is ignored for this long.
const RETRY_SECONDS: f32 = 10.0;
/// If the bot has picked something up this recently, it takes that to have been the item. The time
/// allows for a behaviour that lingers.
const JUST_PICKED_UP_SECONDS: f64 = 0.7;

/// A trip to one item, with a time limit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ItemFetch {
    item: KnownItem,
    deadline: f64,
    /// The item need only be back by the deadline.
    awaits_respawn: bool,
}

impl ItemFetch {
    pub fn new(item: KnownItem, deadline: f64) -> Self {
        Self {
            item,
            deadline,
            awaits_respawn: false,
        }
    }

    /// Creates a trip to an item that may not be back yet.
    pub fn awaiting(item: KnownItem, deadline: f64) -> Self {
        Self {
            item,
            deadline,
            awaits_respawn: true,
        }
    }

    pub fn goal(&self) -> Goal {
        self.item.goal()
    }

    /// Keeps the bot going. Once the trip is over, returns the reason.
    pub fn update(&self, bot: &mut BotContext<'_>) -> Option<&'static str> {
        let max_wait_seconds = if self.awaits_respawn {
            (self.deadline - bot.time).max(0.0) as f32
        } else {
            0.0
        };
        if bot.item_value(self.item, max_wait_seconds) == 0.0 {
            let has_picked_up = bot
                .memory
                .last_pickup_at
                .is_some_and(|time| bot.time - time < JUST_PICKED_UP_SECONDS);
            let reason = if has_picked_up {
                "the item has been picked up"
            } else {
                "the item is gone, or of no more use"
            };
            return Some(reason);
        }
        let progress = bot.travel(self.item.goal());
        if progress.has_failed() || bot.time > self.deadline {
            bot.ignore_item(self.item, RETRY_SECONDS);
            return Some("cannot get there");
        }
        None
    }
}

impl BotContext<'_> {
    /// Has the bot step aside for an item that is only a few strides away, which is no change of plan.
    pub fn take_in_passing(&mut self, item: KnownItem) {
        const TIMEOUT_SECONDS: f32 = 1.5;

        let fetch = ItemFetch::new(item, self.time_after(TIMEOUT_SECONDS));
        self.memory.passing_fetch.get_or_insert(fetch);
    }

    /// Ends the step aside once the item has been taken or cannot be.
    pub fn update_passing_fetch(&mut self) {
        let Some(fetch) = self.memory.passing_fetch else {
            return;
        };
        // The behaviour's own movement stays in the intent, to be gone on with afterwards.
        let movement = self.intent.movement;
        let end_reason = fetch.update(self);
        self.intent.movement = movement;
        if end_reason.is_some() {
            self.memory.passing_fetch = None;
        }
    }
}
