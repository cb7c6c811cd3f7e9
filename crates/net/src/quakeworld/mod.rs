//! A QuakeWorld client, which speaks protocol 28 with the extensions that large maps need.
//!
//! [`wire`] encodes and decodes the bytes. [`Connection`] and [`session`] hold the conversation
//! with the server. [`bot_client`] turns the server's updates into a bot's frames, and the bot's
//! decisions into user commands.

mod bot_client;
mod colours;
mod config;
mod connection;
mod damage_estimate;
mod entity_tracking;
mod flags;
mod hearing;
mod identity;
mod inventory;
mod items;
mod ktx;
#[cfg(test)]
mod live_tests;
mod map_loading;
mod obituaries;
mod player_body;
mod prediction;
mod roster;
mod runes;
mod session;
mod status;
mod team_names;
mod team_selection;
mod vision;
mod weapon_timing;
mod wire;

pub(crate) use connection::Connection;
