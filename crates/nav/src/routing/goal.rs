//! The kinds of place that a bot can be sent to.

use fragmind_world::{Marks, Vec3, Waypoint};
use serde::{Deserialize, Serialize};

use crate::graph::{Access, Nav};
use crate::ids::LinkId;

/// Somewhere to go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// The floor under or beside a point.
    Place(Vec3),
    /// An authored waypoint. In water the bot swims straight to it if `swims` is set, and otherwise
    /// walks along the bottom where it can.
    Waypoint { at: Vec3, swims: bool },
    /// Wherever a jump with this velocity ends. The bot jumps from `from`, with a short run-up if
    /// it needs one.
    AuthoredJump { from: Vec3, velocity: Vec3 },
    /// An index into the level's pickups.
    Pickup(usize),
    /// An index into the level's flag stands.
    FlagStand(usize),
    /// The end of a link that has a traversal, by way of that link.
    Link(LinkId),
    /// The nearest floor that does no harm.
    Safety,
    /// The nearest place with the head above water.
    Air,
}

impl Goal {
    /// Returns the goal of reaching an authored waypoint.
    pub fn waypoint(point: &Waypoint) -> Self {
        Self::Waypoint {
            at: point.origin,
            swims: point.marks.contains(Marks::SWIM),
        }
    }

    /// Returns the goal of making an authored waypoint's jump, if it has one.
    pub fn jump_from(point: &Waypoint) -> Option<Self> {
        point.jump_velocity().map(|velocity| Self::AuthoredJump {
            from: point.origin,
            velocity,
        })
    }

    /// Returns how the goal is touched, or `None` if it is out of reach or has no fixed place.
    pub(crate) fn access(self, nav: &Nav) -> Option<Access> {
        match self {
            Self::Place(point) => nav.cell_near(point).map(Access::Standing),
            Self::Pickup(pickup) => nav.pickups[pickup].access.ok(),
            Self::FlagStand(flag_stand) => nav.flag_stands[flag_stand].access.ok(),
            Self::Link(link) => Some(Access::Passing(link)),
            Self::Waypoint { at: point, .. } => nav.cell_at_waypoint(point).map(Access::Standing),
            Self::AuthoredJump { .. } | Self::Safety | Self::Air => None,
        }
    }

    /// Returns whether taking `link` completes the goal.
    pub(crate) fn is_passed_on(self, link: LinkId, nav: &Nav) -> bool {
        self.access(nav) == Some(Access::Passing(link))
    }
}
