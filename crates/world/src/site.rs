//! The places that a map's script refers to.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Team;

#[derive(Clone, Debug)]
pub struct Site {
    pub name: String,
    pub team: Option<Team>,
    /// A player who stands at the site has this origin.
    pub origin: Vec3,
    pub kind: SiteKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SiteKind {
    /// The site is an entity that the mode reads, such as a control point.
    Objective,
    /// A scripted bot stays within `range` for `stay` seconds, and then goes on to the site `next`.
    /// The point reaches from the floor up to the `height` at which it was placed.
    ActionPoint {
        height: f32,
        range: f32,
        stay: f32,
        next: Option<usize>,
    },
    /// The map suggests building a sentry here.
    SentryHint { is_sticky: bool },
    /// A building stands here from the start. `partner` is the site of a teleporter's other end.
    Building {
        kind: BuildingKind,
        level: usize,
        is_invulnerable: bool,
        partner: Option<usize>,
    },
}

/// What an engineer can build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum BuildingKind {
    /// A gun that aims and fires by itself.
    Sentry,
    /// The end of a teleporter that players step onto.
    Entrance,
    /// The end of a teleporter at which players arrive.
    Exit,
    /// A machine that gives health and ammunition to the teammates beside it.
    Dispenser,
}

#[doc(hidden)]
impl BuildingKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
