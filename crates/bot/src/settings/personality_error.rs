//! Why a personality cannot be loaded.

use fragmind_support::settings_file::SettingsError;
use fragmind_support::text::{ReadError, UnknownName, printable};

/// Why a personality cannot be loaded.
#[derive(Debug, thiserror::Error)]
pub enum PersonalityError {
    /// The name is neither that of a built-in personality nor a path.
    #[error("give a .toml file or a name: {0}")]
    UnknownName(UnknownName),
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("{}: {}", printable(name), printable(&problem.to_string()))]
    Invalid {
        name: String,
        problem: PersonalityFileError,
    },
}

/// What is wrong in the text of a personality file. The message does not name the file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PersonalityFileError {
    #[error(transparent)]
    Malformed(#[from] SettingsError),
    #[error("`{key}` is {value}, but must be from {min} to {max}")]
    OutOfRange {
        key: &'static str,
        value: f32,
        min: f32,
        max: f32,
    },
    #[error("`{chat_line}` has a placeholder that is not {{victim}}")]
    UnknownPlaceholder { chat_line: String },
    #[error("no game is named {given}; did you mean {meant}?")]
    MistypedGame { given: String, meant: String },
}
