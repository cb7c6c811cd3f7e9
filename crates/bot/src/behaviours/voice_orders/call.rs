//! The orders that a teammate can call out.

use serde::{Deserialize, Serialize};

/// An order that is called out. A voice file names it in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Call {
    Follow,
    Fire,
    Halt,
    Advance,
    Retreat,
    Rally,
}

impl Call {
    pub(super) fn behaviour_name(self) -> &'static str {
        match self {
            Self::Follow => "follow leader",
            Self::Fire => "volley",
            Self::Halt => "halt",
            Self::Advance => "advance",
            Self::Retreat => "fall back",
            Self::Rally => "rally",
        }
    }

    /// Returns how long the order is obeyed.
    pub(super) fn duration_seconds(self) -> f32 {
        match self {
            Self::Follow => 20.0,
            Self::Fire => 3.0,
            Self::Halt | Self::Advance => 10.0,
            Self::Retreat => 6.0,
            Self::Rally => 12.0,
        }
    }
}
