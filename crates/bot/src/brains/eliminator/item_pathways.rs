//! The priorities of item pathways, and whether a bot lacks the item that one leads to.

use fragmind_game::ItemEffect;
use fragmind_world::{ITEM_CODES, Waypoint};

use crate::context::BotContext;

/// A bot with less armour than this lacks any armour, however little the item gives.
const MIN_WANTED_ARMOUR: i32 = 50;

/// The index of an item in [`ITEM_CODES`]. A higher priority goes before a lower.
pub(super) type ItemPriority = usize;

/// Returns the priority of the item that a waypoint leads to. A General waypoint has `None`, which
/// sorts below every item.
pub(super) fn item_priority(waypoint: &Waypoint) -> Option<ItemPriority> {
    ITEM_CODES
        .iter()
        .position(|&(code, _)| code == waypoint.item_code)
}

pub(super) fn lacks_item(bot: &BotContext<'_>, priority: ItemPriority) -> bool {
    let Some(item) = bot.venue.pathway_items[priority] else {
        return false;
    };
    let item = &bot.venue.game.items[item];
    let inventory = &bot.status.inventory;
    if let Some(weapon) = item.gives.weapon() {
        return !inventory.has_weapon(weapon);
    }
    if let ItemEffect::ReplacementArmour { share } = item.gives {
        return inventory.armour == 0
            || inventory
                .armour_share
                .is_none_or(|worn_share| worn_share < share);
    }
    inventory.armour < item.amount.max(MIN_WANTED_ARMOUR)
}
