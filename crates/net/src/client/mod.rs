//! What the clients of both protocols have in common, and the interface that a squad uses.

pub(crate) mod appearance;
pub(crate) mod bot_controller;
pub(crate) mod chat;
pub(crate) mod connection;
pub(crate) mod flood_limit;
pub(crate) mod lifecycle;
pub(crate) mod prediction;
pub(crate) mod senses;
pub(crate) mod server_config;
pub(crate) mod units;
pub(crate) mod voting;

use fragmind_game::{Game, WeaponId};

/// Finds a weapon by the number that the game's servers have for it.
pub(crate) fn weapon_by_number(game: &Game, number: i32) -> Option<WeaponId> {
    game.weapons
        .iter()
        .position(|weapon| weapon.number.map(i32::from) == Some(number))
}
