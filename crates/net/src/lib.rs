//! Bots as ordinary clients of a real game server.
//!
//! Only `driver` has sockets, threads and a clock. It feeds a `Squad`, which keeps the right number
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
mod options;
mod quakeworld;
mod replay;
mod squad;
mod status_query;
mod text;

pub use driver::{OperatorCommand, join};
pub use error::{
    DisconnectReason, DownloadError, JoinError, MapLoadError, MissingContent, SquadError,
};
pub use options::{JoinOptions, MakeVenue, MapSources, Protocol, VenueError};
pub use replay::replay;
pub use squad::Notice;
