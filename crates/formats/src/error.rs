use std::fmt::Display;

use fragmind_support::text::printable;

/// A map that cannot be found, read or played.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct MapError {
    file: String,
    problem: String,
}

impl MapError {
    pub(crate) fn new(file: impl Display, problem: impl Display) -> Self {
        Self { file: printable(&file.to_string()), problem: printable(&problem.to_string()) }
    }
}

/// What is wrong, before the file's name is put in front.
pub(crate) type Parsed<T> = Result<T, String>;
