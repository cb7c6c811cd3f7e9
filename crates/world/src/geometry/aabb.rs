//! Axis-aligned bounding boxes.
#![warn(missing_docs)]

use glam::{BVec3, Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use super::Plane;

/// An axis-aligned box. A box that is used as a hull is relative to its owner's origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aabb {
    /// The corner with the lowest coordinates.
    pub min: Vec3,
    /// The corner with the highest coordinates.
    pub max: Vec3,
}

impl Aabb {
    /// The box of no size at the origin. Sweeping it traces a line.
    pub const POINT: Self = Self {
        min: Vec3::ZERO,
        max: Vec3::ZERO,
    };
    /// The box that overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self {
        min: Vec3::MAX,
        max: Vec3::MIN,
    };

    /// Creates a box from its lowest and highest corners.
    #[inline]
    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    /// Returns the smallest box that holds all of `points`, or [`Self::EMPTY`] if there are none.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| {
            bounds.union(Self::new(point, point))
        })
    }

    /// Returns whether the box holds no point, because `min` is above `max` on some axis.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    /// Returns the point in the middle of the box.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Returns the length of the box along each axis.
    #[inline]
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// Returns the box moved by `origin`, which places a hull in the world.
    #[inline]
    pub fn at(&self, origin: Vec3) -> Self {
        Self::new(self.min + origin, self.max + origin)
    }

    /// Returns the box with `margin` added on every side.
    #[inline]
    pub fn grown(&self, margin: Vec3) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// Returns the smallest box that holds both boxes.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// Returns whether the boxes have a point in common. Boxes that only touch do.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        // The aligned type compares all three axes in one instruction.
        let is_at_most = |low: Vec3, high: Vec3| Vec3A::from(low).cmple(high.into());
        (is_at_most(self.min, other.max) & is_at_most(other.min, self.max)).all()
    }

    /// Returns whether `point` is inside the box or on its surface.
    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        self.overlaps(&Self::new(point, point))
    }

    /// Returns the point of the box that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    /// Returns the eight corners. Bits 0, 1 and 2 of an index choose `max` for X, Y and Z.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|index| {
            let uses_max = BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
            Vec3::select(uses_max, self.max, self.min)
        })
    }

    /// Lists the planes of the six sides, with their normals pointing out.
    pub fn planes(self) -> impl Iterator<Item = Plane> {
        Vec3::AXES.into_iter().flat_map(move |axis| {
            let low_side = Plane {
                normal: -axis,
                distance: -axis.dot(self.min),
            };
            let high_side = Plane {
                normal: axis,
                distance: axis.dot(self.max),
            };
            [low_side, high_side]
        })
    }

    /// Returns the box of all origins at which `hull` touches this box.
    #[inline]
    pub fn touched_by(&self, hull: &Self) -> Self {
        Self::new(self.min - hull.max, self.max - hull.min)
    }

    /// Returns where a segment enters the box, as a fraction of its length and the normal of the
    /// side that it crosses. A segment that starts inside enters at 0 with a zero normal, and one
    /// that misses gives `None`.
    pub fn entry(&self, from: Vec3, to: Vec3) -> Option<(f32, Vec3)> {
        let mut enter_fraction = 0.0;
        let mut leave_fraction = 1.0_f32;
        let mut normal = Vec3::ZERO;
        for axis in 0..3 {
            let travel = to[axis] - from[axis];
            if travel == 0.0 {
                if from[axis] < self.min[axis] || from[axis] > self.max[axis] {
                    return None;
                }
                continue;
            }
            let at_min = (self.min[axis] - from[axis]) / travel;
            let at_max = (self.max[axis] - from[axis]) / travel;
            let enters_slab = at_min.min(at_max);
            if enters_slab > enter_fraction {
                enter_fraction = enters_slab;
                normal = Vec3::AXES[axis] * -travel.signum();
            }
            leave_fraction = leave_fraction.min(at_min.max(at_max));
        }
        (enter_fraction <= leave_fraction).then_some((enter_fraction, normal))
    }
}
