//! Errors for files that exceed the size limits.

#[derive(Debug, thiserror::Error)]
#[error("{size_mib} MiB is too large for a map; the limit is {limit_mib} MiB")]
pub struct FileTooLarge {
    pub size_mib: u64,
    pub limit_mib: u64,
}

/// A map has too many of something.
#[derive(Debug, thiserror::Error)]
#[error("the map has more than {limit} {plural}, which is the limit")]
pub struct LimitError {
    pub limit: usize,
    /// The word for what was counted, such as "entities".
    pub plural: &'static str,
}
