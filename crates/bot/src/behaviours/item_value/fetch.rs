//! Going to pick up one item.

use super::known_item::KnownItem;
use crate::context::BotContext;

/// An item that could not be fetched is ignored for this long.
const RETRY_SECONDS: f32 = 10.0;
/// If the bot has picked something up this recently, it takes that to have been the item.
const JUST_PICKED_UP_SECONDS: f64 = 0.2;

/// A trip to one item, with a time limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ItemFetch {
    item: KnownItem,
    deadline: f64,
}

impl ItemFetch {
    pub fn new(item: KnownItem, deadline: f64) -> Self {
        Self { item, deadline }
    }

    /// Keeps the bot going. Once the trip is over, returns the reason.
    pub fn update(&self, bot: &mut BotContext<'_>) -> Option<&'static str> {
        if bot.item_value(self.item, 0.0) == 0.0 {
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
