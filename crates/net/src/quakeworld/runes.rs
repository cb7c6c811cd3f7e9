//! The four runes of capture the flag. A player holds one at a time.

use fragmind::native::Inventory;
use fragmind_game::Powerup;

pub(super) struct Rune {
    pub model: &'static str,
    /// This is the class name of its item in the game file.
    pub item: &'static str,
    /// This is its bit in the player's items.
    pub mask: i32,
    pub powerup: Powerup,
}

pub(super) const RUNES: [Rune; 4] = [
    Rune {
        model: "progs/end1.mdl",
        item: "rune_resistance",
        mask: 1 << 28,
        powerup: Powerup::Resistance,
    },
    Rune {
        model: "progs/end2.mdl",
        item: "rune_strength",
        mask: 1 << 29,
        powerup: Powerup::Strength,
    },
    Rune {
        model: "progs/end3.mdl",
        item: "rune_haste",
        mask: 1 << 30,
        powerup: Powerup::Haste,
    },
    Rune {
        model: "progs/end4.mdl",
        item: "rune_regeneration",
        mask: 1 << 31,
        powerup: Powerup::Regeneration,
    },
];

pub(super) fn holds_rune(inventory: &Inventory) -> bool {
    RUNES.iter().any(|rune| inventory.has_powerup(rune.powerup))
}
