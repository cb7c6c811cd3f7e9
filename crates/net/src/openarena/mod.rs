//! An OpenArena client: [`wire`] is the bytes, [`Session`] and [`Connection`] the conversation, and [`Avatar`] the
//! host that stands between a server's snapshots and a bot.

mod avatar;
#[cfg(test)]
mod capture_tests;
mod connection;
mod ground;
mod hearing;
mod prediction;
mod roster;
mod scout;
mod session;
mod sight;
mod terms;
mod wire;

pub(crate) use avatar::{Avatar, Seat};
pub(crate) use connection::{Connection, Identity, TAG};
pub(crate) use ground::Ground;
pub(crate) use roster::{count_heads, player_names};
pub(crate) use scout::{Report, Scout};
pub(crate) use session::News;
pub(crate) use terms::Terms;
