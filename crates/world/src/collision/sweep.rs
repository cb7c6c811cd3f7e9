//! The result of moving a box along a line.

use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use super::Surface;
use crate::{Aabb, MoverId, PlayerId};

/// What a moving box or a shot ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[warn(missing_docs)]
pub enum Hit {
    /// It hit geometry that never moves.
    World,
    /// It hit the mover with this index in the level.
    Mover(MoverId),
    /// It hit the player in this slot.
    Player(PlayerId),
}

/// The line along which the centre of a box moves.
#[derive(Clone, Copy)]
pub(super) struct BoxPath {
    pub from: Vec3A,
    pub to: Vec3A,
    pub half_size: Vec3A,
}

impl BoxPath {
    #[inline(always)]
    pub fn of_point(from: Vec3, to: Vec3) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            half_size: Vec3A::ZERO,
        }
    }

    /// `from` and `to` are the origins of the hull's owner.
    #[inline(always)]
    pub fn of_hull(from: Vec3, to: Vec3, hull: &Aabb) -> Self {
        let min = Vec3A::from(hull.min);
        let max = Vec3A::from(hull.max);
        let centre = (min + max) * 0.5;
        Self {
            from: Vec3A::from(from) + centre,
            to: Vec3A::from(to) + centre,
            half_size: (max - min) * 0.5,
        }
    }
}

/// How far a box got along a line, and what stopped it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// The box covered this share of the line.
    pub fraction: f32,
    pub end: Vec3,
    pub hit: Option<Hit>,
    /// This is the normal of the face that was hit, or zero if none was.
    pub normal: Vec3,
    pub surface: Surface,
    /// The box overlaps something at the start. It may still move out.
    pub starts_solid: bool,
    /// The box never leaves what it starts in.
    pub all_solid: bool,
}

impl Sweep {
    /// Sweeps stop this far short of what they hit, so that rounding never leaves a box inside.
    pub const SKIN: f32 = 0.125;

    /// Returns a sweep that reaches `end` without hitting anything.
    #[inline]
    pub fn clear(end: Vec3) -> Self {
        Self {
            fraction: 1.0,
            end,
            hit: None,
            normal: Vec3::ZERO,
            surface: Surface::empty(),
            starts_solid: false,
            all_solid: false,
        }
    }

    /// Returns a sweep that starts in a solid at `from`, and never gets out.
    #[inline]
    pub fn stuck(from: Vec3) -> Self {
        Self {
            fraction: 0.0,
            hit: Some(Hit::World),
            starts_solid: true,
            all_solid: true,
            ..Self::clear(from)
        }
    }

    /// Becomes `other`, a sweep along the same line, if that one stops sooner.
    #[inline]
    pub fn keep_nearer(&mut self, other: Self) {
        let starts_solid = self.starts_solid || other.starts_solid;
        if other.fraction < self.fraction || other.all_solid {
            *self = other;
        }
        self.starts_solid = starts_solid;
    }
}
