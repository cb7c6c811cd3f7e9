//! An OpenArena client: [`wire`] is the bytes, [`session`] and [`Connection`] the conversation, and [`avatar`] the
//! host that stands between a server's snapshots and a bot.

mod avatar;
#[cfg(test)]
mod capture_tests;

mod connection;
mod ground;
mod hearing;
mod prediction;
mod roster;

mod session;
mod sight;
mod terms;
mod wire;

pub(crate) use connection::Connection;

type Ground = crate::client::Ground<terms::Terms>;
