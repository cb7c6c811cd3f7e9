//! Links, the directed edges of the graph.

use fragmind_world::{MoverId, Vec3, flat};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::ids::AreaId;
use crate::traversal::Traversal;

/// How a player gets along a link.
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
#[strum(serialize_all = "snake_case")]
pub enum LinkKind {
    Walk,
    Step,
    Drop,
    Jump,
    Crouch,
    Swim,
    WaterJump,
    JumpPad,
    Teleporter,
    Lift,
    Door,
    Button,
    Platform,
    Ladder,
    Breakable,
    /// The link crosses the path of a crusher, and has to be taken at the right moment.
    Timed,
}

impl LinkKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns the name that reports and JSON use, such as `jump_pad`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A one-way connection from one area to another, which has been validated by simulation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub kind: LinkKind,
    pub from: AreaId,
    pub to: AreaId,
    pub start: Vec3,
    pub end: Vec3,
    /// The measured time, plus allowances for waiting, damage and risk.
    pub(crate) cost_seconds: f32,
    pub(crate) connection: Connection,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Connection {
    /// The areas share a border, which can be crossed anywhere from `start` to `start + span`.
    Portal {
        span: Vec3,
        /// A door in the portal that does not open for whoever walks up to it.
        locked_door: Option<MoverId>,
    },
    Traversal(Traversal),
}

impl Link {
    pub(crate) fn traversal(&self) -> Option<&Traversal> {
        match &self.connection {
            Connection::Traversal(traversal) => Some(traversal),
            Connection::Portal { .. } => None,
        }
    }

    /// Returns the vector from one end of the portal to the other. It is zero for a traversal.
    pub(crate) fn portal_span(&self) -> Vec3 {
        match self.connection {
            Connection::Portal { span, .. } => span,
            Connection::Traversal(_) => Vec3::ZERO,
        }
    }

    pub(crate) fn locked_door(&self) -> Option<MoverId> {
        match self.connection {
            Connection::Portal { locked_door, .. } => locked_door,
            Connection::Traversal(_) => None,
        }
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.locked_door().is_some()
    }

    /// Returns where along the portal the crossing nearest to `point` is, as an offset to add to
    /// `start` or `end`.
    #[inline]
    pub(crate) fn portal_offset_near(&self, point: Vec3) -> Vec3 {
        const MIN_DIVISOR: f32 = 1e-6;

        let span = self.portal_span();
        let fraction =
            flat(point - self.start).dot(span) / flat(span).length_squared().max(MIN_DIVISOR);
        span * fraction.clamp(0.0, 1.0)
    }
}
