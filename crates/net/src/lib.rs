//! Bots as ordinary clients of a real game server.
//!
//! Apart from the tests' `scripted_person`, only `driver` has sockets, threads and a clock. It feeds a `Squad`, which keeps the right number
//! of bots connected, each through a `ServerConnection`. The modules `openarena` and `quakeworld`
//! implement that trait, and `client` holds what the two have in common.
//!
//! This crate is internal to fragmind and has no stable interface.

mod client;
mod connectionless;
mod driver;
mod error;
mod info_string;
mod openarena;
mod operator;
mod options;
mod password;
mod quakeworld;
mod replay;
mod report;
#[cfg(feature = "scripted-person")]
mod scripted_person;
mod squad;
mod status_query;
mod text;

pub use driver::join;
pub use error::{
    DisconnectReason, DownloadError, JoinError, MapLoadError, MissingContent, SquadError,
};
pub use operator::{Answer, Notice, OperatorCommand};
pub use options::{JoinOptions, MakeVenue, MapSources, Protocol, ServerSettings, VenueError};
pub use password::{InvalidPassword, Password};
pub use replay::replay;
pub use report::{BotReport, ServerReport};
#[cfg(feature = "scripted-person")]
pub use scripted_person::ScriptedPerson;
