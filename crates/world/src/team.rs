//! Teams, of which a match may have up to eight.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// A team's id. A match with teams has red and blue, and may have more in this order.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the colours speak for themselves")]
pub enum Team {
    Red,
    Blue,
    Green,
    Yellow,
    Orange,
    Purple,
    White,
    Black,
}

impl Team {
    /// Every team, in the order in which a match takes them up.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns its place in [`Self::ALL`], which is also that of its score in a frame.
    pub fn index(self) -> usize {
        self as usize
    }
}

#[doc(hidden)]
impl Team {
    /// These are the teams of the games that have just two.
    pub const RED_AND_BLUE: [Self; 2] = [Self::Red, Self::Blue];

    /// Lists the teams of a match that has `count`, and so at least red and blue.
    pub fn first(count: usize) -> impl Iterator<Item = Self> + Clone {
        Self::ALL
            .iter()
            .copied()
            .take(count.max(Self::RED_AND_BLUE.len()))
    }

    /// Counts the teams of a match in which players are on these.
    pub fn count_of(teams: impl IntoIterator<Item = Self>) -> usize {
        teams
            .into_iter()
            .map(|team| team.index() + 1)
            .fold(Self::RED_AND_BLUE.len(), usize::max)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns 0 or 1, for data that has two sides only, such as navpoints. Further teams take the
    /// sides in turn.
    pub fn side(self) -> usize {
        self.index() % Self::RED_AND_BLUE.len()
    }

    /// Returns the other of red and blue.
    pub fn opponent(self) -> Self {
        Self::RED_AND_BLUE[1 - self.side()]
    }

    /// Source numbers red 2 and blue 3.
    pub fn numbered(number: f32) -> Option<Self> {
        match number {
            2.0 => Some(Self::Red),
            3.0 => Some(Self::Blue),
            _ => None,
        }
    }

    /// Science and Industry numbers its companies 0, which is the default, and 1. A negative number
    /// is neither.
    pub fn of_company(number: Option<f32>) -> Option<Self> {
        match number.unwrap_or(0.0) {
            ..0.0 => None,
            ..1.0 => Some(Self::Red),
            _ => Some(Self::Blue),
        }
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
