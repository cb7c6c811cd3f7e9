//! Travel times in two bytes, for the tables that hold one for each area.

use serde::{Deserialize, Serialize};

/// A travel time in hundredths of a second, or [`Self::NO_ROUTE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Centiseconds(pub u16);

impl Centiseconds {
    pub const NO_ROUTE: Self = Self(u16::MAX);

    /// Rounds down, and caps a time that is too long to store.
    pub fn from_seconds(seconds: f32) -> Self {
        Self(((seconds * 100.0) as u16).min(Self::NO_ROUTE.0 - 1))
    }

    /// Returns the time in seconds, or `None` if there is no route.
    #[inline]
    pub fn seconds(self) -> Option<f32> {
        (self != Self::NO_ROUTE).then(|| f32::from(self.0) * 0.01)
    }
}
