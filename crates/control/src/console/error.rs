//! Why a console command was refused.

use std::error::Error;
use std::path::PathBuf;

use fragmind_bot::UnknownWeapon;
use fragmind_formats::SaveError;
use fragmind_support::text::{ReadError, UnknownName};
use fragmind_team::VoiceLinesError;

use crate::roster_file::RosterError;

/// A value is not one that its setting or argument can take.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ValueError {
    #[error("give a whole number from 0 to {max}")]
    WholeNumber { max: usize },
    #[error("`{word}` is no number from {min} to {max}")]
    Number { word: String, min: f32, max: f32 },
    #[error("give 0 or 1")]
    Switch,
    #[error("a botskill is from 1, the best, to 5")]
    Botskill,
    #[error(transparent)]
    Name(#[from] UnknownName),
    /// The value's own type has refused it, as a personality does whose file is broken.
    #[error(transparent)]
    Refused(Box<dyn Error + Send + Sync>),
}

/// A command could not be read, which shows before any of its script runs.
#[derive(Debug, thiserror::Error)]
pub(super) enum ParseError {
    #[error("no setting or command is named {word}{advice}")]
    UnknownCommand { word: String, advice: String },
    #[error("write `{usage}`")]
    Usage { usage: String },
    #[error("{name} cannot be `{value}`: {cause}")]
    Setting {
        name: &'static str,
        value: String,
        cause: ValueError,
    },
    #[error("{name}: {cause}")]
    Argument {
        name: &'static str,
        cause: ValueError,
    },
    #[error("{name}: files cannot be read or written from here")]
    FilesForbidden { name: &'static str },
    #[error("{}: more than {max} files are run; does one `exec` itself?", path.display())]
    TooManyFiles { path: PathBuf, max: usize },
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Roster(#[from] RosterError),
}

/// A command could not be carried out in the match as it is.
#[derive(Debug, thiserror::Error)]
pub(super) enum RunError {
    #[error("no map is being played yet")]
    NoMap,
    #[error("there is no such bot; `status` lists them")]
    NobodyToKick,
    #[error("{name} is in the game already")]
    AlreadyPlaying { name: String },
    #[error("no bot in play is named {name}; `status` lists them")]
    UnknownBot { name: String },
    #[error("no such player is on a team; `status` lists the bots")]
    NoSpeaker,
    #[error("`{words}` is no order or voice command")]
    NoOrder { words: String },
    #[error("nobody is in play to edit at; give a place with `waypoint at X Y Z`")]
    NowhereToEdit,
    #[error("there is no waypoint within {distance} units")]
    NoWaypointNear { distance: f32 },
    #[error("there is no waypoint {name}")]
    UnknownWaypoint { name: String },
    #[error("give create1 or remove1 first")]
    NoLinkStart,
    #[error("no links lead from {from} to {to}")]
    NoPath { from: String, to: String },
    #[error("{0}{remedy}", remedy = remedy_for(.0))]
    WaypointFile(#[from] SaveError),
    #[error(transparent)]
    Value(#[from] ValueError),
    #[error(transparent)]
    Weapon(#[from] UnknownWeapon),
    #[error(transparent)]
    VoiceLines(#[from] VoiceLinesError),
}

fn remedy_for(error: &SaveError) -> &'static str {
    if matches!(error, SaveError::Conflict { .. }) {
        "; add --force at the end to replace it, which keeps a backup"
    } else {
        ""
    }
}
