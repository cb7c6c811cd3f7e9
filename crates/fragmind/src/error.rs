//! The library's one error type.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Why a call has failed. The call has then changed nothing, and the bots play on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A handle stands for something that has been removed, or that belongs to other bots or to an
    /// earlier level. The text says what kind of thing that was.
    #[error("this {0} does not exist, or does not any more")]
    Stale(&'static str),
    /// A figure is out of range or not a number, or the call does not fit what it was made on.
    #[error("{0}")]
    Invalid(String),
    /// A map, a game file, baked navigation or a save cannot be used.
    #[error("{0}")]
    File(String),
}

/// A result with fragmind's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    pub(crate) fn file(cause: impl Display) -> Self {
        Self::File(cause.to_string())
    }
}

/// Returns `value` if it is in `range`. The error calls it `name`.
pub(crate) fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Error::Invalid(format!(
        "{name} is {value}, but must be from {} to {}",
        range.start(),
        range.end()
    )))
}
