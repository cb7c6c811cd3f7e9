//! How a bot compares times.

/// Times that are this close count as equal, so that rounding never costs a whole tick.
pub(crate) const TIME_TOLERANCE_SECONDS: f64 = 1e-4;
