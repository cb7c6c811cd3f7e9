//! The reasons why a game cannot be loaded.

use std::io;

use fragmind_support::settings_file::SettingsError;
use fragmind_support::text::{self, UnknownName};

use super::built_in;
use crate::MAX_WEAPONS;

/// A game is unknown, or its file is wrong.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct GameError {
    pub file: String,
    pub problem: GameFileProblem,
}

/// What is wrong with a game file. The message does not name the file.
#[derive(Debug, thiserror::Error)]
pub enum GameFileProblem {
    #[error(
        "no such game; give {} or the path of a .toml file{}",
        Vec::from_iter(built_in::names()).join(", "),
        text::suggestion(name, Vec::from_iter(built_in::names()))
    )]
    NoSuchGame { name: String },
    #[error("no such file")]
    NoSuchFile,
    #[error("{0}")]
    Unreadable(io::Error),
    #[error("the file is too large; the limit is 1 MiB")]
    TooLarge,
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error("unknown field `{}`; did you mean based_on?", text::printable(key))]
    MistypedBasedOn { key: String },
    #[error("`based_on`: {0}")]
    UnknownBase(UnknownName),
    #[error(
        "`{}` is {value}, but must be from {min} to {max}",
        text::printable(key)
    )]
    OutOfRange {
        key: String,
        value: f64,
        min: f64,
        max: f64,
    },
    /// The file refers to a weapon, class or other thing of this `kind` that it does not define.
    #[error(
        "no {kind} is named {}{}",
        text::printable(name),
        text::suggestion(name, known.iter().map(String::as_str))
    )]
    UndefinedName {
        kind: &'static str,
        name: String,
        known: Vec<String>,
    },
    #[error("weapon number {number} has no `name`")]
    UnnamedWeapon { number: usize },
    #[error(
        "a game can have {MAX_WEAPONS} weapons and secondary fires, and as many kinds of ammunition at most"
    )]
    TooManyWeapons,
    #[error("players spawn with no weapon; give one `start = true`")]
    NoStartingWeapon,
    #[error("in `standing`, `crouching` and `touch`, each of `max` must be above its `min`")]
    EmptyBox,
}
