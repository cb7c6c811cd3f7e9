//! What items are worth to a bot as it is now, which of them it can get, and fetching one.
//!
//! An item's value is measured in points of health, roughly.

mod fetch;
pub(crate) mod futility;
mod known_item;
mod search;
mod valuation;

pub(crate) use self::fetch::ItemFetch;
pub(crate) use self::known_item::KnownItem;
pub(crate) use self::search::{NearbyItem, PickupOption};
