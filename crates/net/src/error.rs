//! The reasons why a connection ends, a map cannot be played, or the bots give up.

use std::io;

use fragmind_formats::MapError;
use fragmind_game::GameError;
use fragmind_support::text::printable;

/// KTX says one of these when it keeps a player out of a match.
const LOCKED_PHRASES: [&str; 3] = ["locked", "reconnect as spectator", "join your old team"];

/// Why [`join`](crate::join) has failed.
#[derive(Debug, thiserror::Error)]
pub enum JoinError {
    #[error(transparent)]
    Server(#[from] SquadError),
    #[error("the network cannot be used: {0}")]
    Network(#[from] io::Error),
}

/// Why the bots have given up on a server.
#[derive(Debug, thiserror::Error)]
pub enum SquadError {
    #[error(transparent)]
    CannotConnect(DisconnectReason),
    #[error(transparent)]
    CannotLoadMap(MapLoadError),
    #[error("{name} was {}, and no bot is left", DisconnectReason::Kicked)]
    LastBotKicked { name: String },
}

/// Why a connection has ended. The texts are the server's own, made safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DisconnectReason {
    #[error(
        "no answer; check the address and port, and that the server is running and is of the game given"
    )]
    NoAnswer,
    #[error("the server has stopped answering")]
    TimedOut,
    #[error("the server wants a password, or another one; give it with --password")]
    WrongPassword,
    #[error("the server is full")]
    ServerFull,
    #[error("the server refused the connection: {0}")]
    Refused(String),
    #[error("kicked from the server")]
    Kicked,
    #[error(
        "the server is pure and rejects the game's files here; install the .pk3 files that it uses"
    )]
    Unpure,
    #[error("the server closed the connection: {0}")]
    Dropped(String),
    #[error("the map here is not the server's")]
    MapMismatch,
    #[error("the server is locked until its match is over")]
    ServerLocked,
    #[error("left the server")]
    Left,
}

impl DisconnectReason {
    /// Classifies the message with which a server refuses a handshake.
    pub(crate) fn from_refusal(message: String) -> Self {
        let lowercase = message.to_lowercase();
        if lowercase.contains("password") {
            Self::WrongPassword
        } else if lowercase.contains("is full") {
            Self::ServerFull
        } else {
            Self::Refused(message)
        }
    }

    /// Classifies the message with which a server drops a connected client.
    pub(crate) fn from_drop(message: String) -> Self {
        let lowercase = message.to_lowercase();
        if lowercase.contains("kicked") {
            Self::Kicked
        } else if lowercase.contains("unpure") {
            Self::Unpure
        } else if LOCKED_PHRASES
            .iter()
            .any(|phrase| lowercase.contains(phrase))
        {
            Self::ServerLocked
        } else {
            Self::Dropped(message)
        }
    }
}

/// Why the server's map cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum MapLoadError {
    #[error("{missing}")]
    NotInstalled {
        missing: MissingContent,
        may_download: bool,
    },
    /// Any one of `files` may hold what is missing.
    #[error(
        "{missing}; copy {} from the server into the game's folder, or name its folder with --data",
        printable(&.files.join(" or "))
    )]
    NeedsServerFiles {
        missing: MissingContent,
        files: Vec<String>,
    },
    #[error("{missing}, and {cause}; name its folder with --data")]
    DownloadFailed {
        missing: MissingContent,
        cause: DownloadError,
    },
    #[error("the server has sent {0}")]
    UnreadableDownload(Box<MapError>),
    #[error("the server has sent a {file} that is not the map that it plays")]
    WrongDownload { file: String },
    #[error("a bug in fragmind has ended the loading of the map")]
    Panicked,
    #[error(transparent)]
    Map(Box<MapError>),
    #[error(transparent)]
    Game(Box<GameError>),
    #[error(transparent)]
    Venue(Box<dyn std::error::Error + Send + Sync>),
}

impl From<MapError> for MapLoadError {
    fn from(error: MapError) -> Self {
        Self::Map(Box::new(error))
    }
}

/// Something that the server has and this machine lacks.
#[derive(Clone, Debug, thiserror::Error)]
pub enum MissingContent {
    #[error("the map {} is missing", printable(.map))]
    Map { map: String },
    #[error("the map {} here is not the server's", printable(.map))]
    MapVersion { map: String },
    #[error("the server is pure, and the game's own archives are missing")]
    PureArchives,
}

/// Why a map's download has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DownloadError {
    #[error("the server does not give it out")]
    Refused,
    #[error("it is larger than the {max_mebibytes} MiB that are downloaded")]
    TooLarge { max_mebibytes: usize },
}
