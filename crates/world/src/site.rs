//! The places that a map's script refers to.

use glam::Vec3;

use crate::Team;

#[derive(Clone, Debug)]
pub struct Site {
    pub name: String,
    pub team: Option<Team>,
    /// Of a player who stands there.
    pub origin: Vec3,
    pub kind: SiteKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SiteKind {
    /// An entity that the mode reads, such as a control point.
    Objective,
    /// A scripted bot stays for `stay` seconds within `range`, and goes on to the site `next`. The point reaches from the
    /// floor up to the `height` at which it was placed.
    ActionPoint {
        height: f32,
        range: f32,
        stay: f32,
        next: Option<usize>,
    },
    SentryHint {
        is_sticky: bool,
    },
    /// One that is there from the start. `partner` is the site of a teleporter's other end.
    Building {
        kind: BuildingKind,
        level: usize,
        is_invulnerable: bool,
        partner: Option<usize>,
    },
}

/// What an engineer can build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum BuildingKind {
    /// A gun that fires by itself.
    Sentry,
    /// The ends of a teleporter.
    Entrance,
    /// The other end.
    Exit,
}

#[doc(hidden)]
impl BuildingKind {
    pub fn name(self) -> &'static str {
        ["sentry", "entrance", "exit"][self as usize]
    }
}
