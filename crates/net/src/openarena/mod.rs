//! An OpenArena client.
//!
//! [`wire`] encodes and decodes the bytes. [`Connection`] and [`session`] hold the conversation
//! with the server. [`bot_client`] turns the server's snapshots into a bot's frames, and the bot's
//! decisions into user commands.

mod bot_client;
#[cfg(test)]
mod capture_tests;
mod config;
mod connection;
mod entities;
mod game_type;
mod hearing;
mod identity;
mod map_loading;
mod movement_watch;
mod objectives;
mod player_status;
mod prediction;
mod roster;
mod session;
mod team_selection;
mod vision;
mod voting;
mod wire;

pub(crate) use connection::Connection;
