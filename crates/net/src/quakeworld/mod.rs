//! A QuakeWorld client, of plain protocol 28: [`wire`] is the bytes, [`session`] and [`Connection`] the conversation,
//! and [`avatar`] the host that stands between a server's updates and a bot.

mod avatar;
mod connection;
mod hearing;
#[cfg(test)]
mod live_tests;
mod prediction;
mod roster;
mod session;
mod sight;
mod stuffing;
mod terms;
mod wire;

pub(crate) use connection::Connection;

type Ground = crate::client::Ground<terms::Terms>;
