//! Reads the bot's inventory from the stats that a QuakeWorld server sends.

use std::ops::Range;

use fragmind::native::Inventory;
use fragmind_game::{Game, Powerup, WeaponId};

use super::runes::RUNES;
use super::session::WorldState;
use crate::client::weapon_by_number;

const STAT_HEALTH: usize = 0;
const STAT_ARMOUR: usize = 4;
const STATS_AMMO: Range<usize> = 6..10;
/// This stat has the same bits as the next, with only that of the weapon in hand set.
const STAT_ACTIVE_WEAPON: usize = 10;
const STAT_ITEMS: usize = 15;
/// A higher amount can only come from a damaged message.
const MAX_AMOUNT: i32 = 10_000;

/// Each weapon's bit in the items, in the order of the weapons' numbers from 1.
const WEAPON_ITEMS: [i32; 8] = [
    1 << 12,
    1 << 0,
    1 << 1,
    1 << 2,
    1 << 3,
    1 << 4,
    1 << 5,
    1 << 6,
];

const ARMOUR_ITEMS: [ArmourItem; 3] = [
    ArmourItem {
        mask: 1 << 13,
        absorbed_share: 0.3,
    },
    ArmourItem {
        mask: 1 << 14,
        absorbed_share: 0.6,
    },
    ArmourItem {
        mask: 1 << 15,
        absorbed_share: 0.8,
    },
];

const POWERUP_ITEMS: [PowerupItem; 4] = [
    PowerupItem {
        mask: 1 << 19,
        powerup: Powerup::Invisibility,
    },
    PowerupItem {
        mask: 1 << 20,
        powerup: Powerup::Invulnerability,
    },
    PowerupItem {
        mask: 1 << 21,
        powerup: Powerup::Suit,
    },
    PowerupItem {
        mask: 1 << 22,
        powerup: Powerup::Quad,
    },
];
const POWERUP_SECONDS: f32 = 30.0;
/// A power-up has at least this much time left for as long as the server shows it.
const MIN_POWERUP_SECONDS: f32 = 0.1;

struct ArmourItem {
    mask: i32,
    absorbed_share: f32,
}

struct PowerupItem {
    mask: i32,
    powerup: Powerup,
}

/// Returns the inventory. A server does not say how long a power-up has left, so that is counted
/// down from the `previous` inventory, which is `seconds` old.
pub(super) fn read_inventory(
    world: &WorldState,
    game: &Game,
    previous: &Inventory,
    seconds: f32,
) -> Inventory {
    let stats = &world.stats;
    let has_item = |mask: i32| stats[STAT_ITEMS] & mask != 0;
    let is_alive = world.local_player().is_some_and(|player| !player.is_dead);
    let mut inventory = Inventory {
        health: if is_alive {
            stats[STAT_HEALTH].clamp(0, MAX_AMOUNT)
        } else {
            0
        },
        armour: stats[STAT_ARMOUR].clamp(0, MAX_AMOUNT),
        armour_share: ARMOUR_ITEMS
            .iter()
            .find(|armour| has_item(armour.mask))
            .map(|armour| armour.absorbed_share),
        ..Inventory::default()
    };
    for weapon in weapons_in(stats[STAT_ITEMS], game) {
        inventory.weapons |= 1 << weapon;
    }
    for (held, rounds) in inventory.ammo.iter_mut().zip(&stats[STATS_AMMO]) {
        *held = (*rounds).clamp(0, MAX_AMOUNT);
    }
    for PowerupItem { mask, powerup } in POWERUP_ITEMS {
        if has_item(mask) {
            let index = powerup as usize;
            let seconds_left = if previous.has_powerup(powerup) {
                previous.powerups[index] - seconds
            } else {
                POWERUP_SECONDS
            };
            inventory.powerups[index] = seconds_left.max(MIN_POWERUP_SECONDS);
        }
    }
    for rune in RUNES.iter().filter(|rune| has_item(rune.mask)) {
        inventory.powerups[rune.powerup as usize] = POWERUP_SECONDS;
    }
    inventory
}

/// Returns the weapons that the server shows as in hand. There is normally exactly one.
pub(super) fn active_weapons(world: &WorldState, game: &Game) -> impl Iterator<Item = WeaponId> {
    weapons_in(world.stats[STAT_ACTIVE_WEAPON], game)
}

fn weapons_in(item_bits: i32, game: &Game) -> impl Iterator<Item = WeaponId> {
    let present = (1..)
        .zip(WEAPON_ITEMS)
        .filter(move |&(_, mask)| item_bits & mask != 0);
    present.filter_map(|(number, _)| weapon_by_number(game, number))
}
