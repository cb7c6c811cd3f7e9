/// Why a call has failed. It has then changed nothing, and the bots play on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The handle of something that has been removed, or that belongs to other bots or to an earlier level.
    #[error("this {0} does not exist, or does not any more")]
    Stale(&'static str),
    /// A figure is out of range or not a number, or the call does not fit what it was made on.
    #[error("{0}")]
    Invalid(String),
    /// A map or a game file cannot be used.
    #[error("{0}")]
    File(String),
}

/// With fragmind's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// `value`, if it is in `range`.
pub(crate) fn within<T: PartialOrd + std::fmt::Display>(
    name: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Error::Invalid(format!("{name} is {value}, but must be from {} to {}", range.start(), range.end())))
}
