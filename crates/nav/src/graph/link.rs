//! Links, the directed edges of the graph.

use fragmind_world::{DeclaredLink, DeclaredLinkKind, MoverId, Vec3, flat};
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
    Vault,
    ZipLine,
    StrafeJump,
    RocketJump,
}

/// A move that only some bots can make, or can afford. The easier comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trick {
    StrafeJump,
    RocketJump,
}

impl Trick {
    pub const ALL: [Self; 2] = [Self::StrafeJump, Self::RocketJump];

    pub fn link_kind(self) -> LinkKind {
        match self {
            Self::StrafeJump => LinkKind::StrafeJump,
            Self::RocketJump => LinkKind::RocketJump,
        }
    }
}

impl From<DeclaredLinkKind> for LinkKind {
    fn from(kind: DeclaredLinkKind) -> Self {
        match kind {
            DeclaredLinkKind::Ladder => Self::Ladder,
            DeclaredLinkKind::Lift => Self::Lift,
            DeclaredLinkKind::Vault => Self::Vault,
            DeclaredLinkKind::ZipLine => Self::ZipLine,
            DeclaredLinkKind::Teleporter => Self::Teleporter,
        }
    }
}

impl LinkKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Returns the name that reports and JSON use, such as `jump_pad`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    #[inline]
    pub fn trick(self) -> Option<Trick> {
        Trick::ALL
            .into_iter()
            .find(|trick| trick.link_kind() == self)
    }
}

/// A one-way connection from one area to another, which has been validated by simulation unless
/// the host has declared it.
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
        /// In a tight gap, the way from `start` to `end` leads through these points.
        bends: Vec<Vec3>,
    },
    Traversal(Traversal),
    Declared(DeclaredLink),
    /// The link is gone, and its id is free to be used again.
    Removed,
}

impl Link {
    pub(crate) fn traversal(&self) -> Option<&Traversal> {
        let Connection::Traversal(traversal) = &self.connection else {
            return None;
        };
        Some(traversal)
    }

    pub(crate) fn declaration(&self) -> Option<&DeclaredLink> {
        let Connection::Declared(declared) = &self.connection else {
            return None;
        };
        Some(declared)
    }

    #[inline]
    pub(crate) fn is_portal(&self) -> bool {
        matches!(self.connection, Connection::Portal { .. })
    }

    pub(crate) fn is_removed(&self) -> bool {
        matches!(self.connection, Connection::Removed)
    }

    /// Returns the vector from one end of the portal to the other. It is zero for any other link.
    #[inline]
    pub(crate) fn portal_span(&self) -> Vec3 {
        let Connection::Portal { span, .. } = self.connection else {
            return Vec3::ZERO;
        };
        span
    }

    pub(crate) fn bends(&self) -> &[Vec3] {
        let Connection::Portal { bends, .. } = &self.connection else {
            return &[];
        };
        bends
    }

    #[inline]
    pub(crate) fn locked_door(&self) -> Option<MoverId> {
        let Connection::Portal { locked_door, .. } = self.connection else {
            return None;
        };
        locked_door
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
