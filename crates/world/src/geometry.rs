use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The horizontal part of a vector.
#[inline]
pub fn flat(vector: Vec3) -> Vec3 {
    vector.with_z(0.0)
}

/// An axis-aligned box. As a hull, it is relative to its owner's origin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const POINT: Self = Self { min: Vec3::ZERO, max: Vec3::ZERO };
    /// Overlaps nothing, and vanishes in a union.
    pub const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    #[inline]
    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self::new(point, point)))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    #[inline]
    pub fn at(&self, origin: Vec3) -> Self {
        Self::new(self.min + origin, self.max + origin)
    }

    #[inline]
    pub fn grown(&self, margin: Vec3) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & self.max.cmpge(other.min)).all()
    }

    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        self.overlaps(&Self::new(point, point))
    }

    #[inline]
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }

    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|at| {
            Vec3::select(glam::BVec3::new(at & 1 != 0, at & 2 != 0, at & 4 != 0), self.max, self.min)
        })
    }

    /// With their normals pointing out.
    pub fn planes(self) -> impl Iterator<Item = Plane> {
        Vec3::AXES.into_iter().flat_map(move |axis| {
            [
                Plane { normal: -axis, distance: -axis.dot(self.min) },
                Plane { normal: axis, distance: axis.dot(self.max) },
            ]
        })
    }

    /// The origins at which `hull` touches this box.
    #[inline]
    pub fn touched_by(&self, hull: &Self) -> Self {
        Self::new(self.min - hull.max, self.max - hull.min)
    }

    /// Where the segment enters the box, as a fraction of its length and the normal of the side crossed.
    /// A segment that starts inside enters at 0, with a zero normal.
    pub fn entry(&self, from: Vec3, to: Vec3) -> Option<(f32, Vec3)> {
        let (mut enter, mut leave, mut normal) = (0.0, 1.0_f32, Vec3::ZERO);
        for axis in 0..3 {
            let travel = to[axis] - from[axis];
            if travel == 0.0 {
                if from[axis] < self.min[axis] || from[axis] > self.max[axis] {
                    return None;
                }
                continue;
            }
            let (low, high) = ((self.min[axis] - from[axis]) / travel, (self.max[axis] - from[axis]) / travel);
            if low.min(high) > enter {
                (enter, normal) = (low.min(high), Vec3::AXES[axis] * -travel.signum());
            }
            leave = leave.min(low.max(high));
        }
        (enter <= leave).then_some((enter, normal))
    }
}

/// The points whose dot product with `normal` is `distance`. The normal faces out of the solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: Vec3,
    pub distance: f32,
}

impl Plane {
    /// The plane from whose front the three points run clockwise; `None` if they lie on one line.
    pub fn through(points: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = points.map(|point| point.as_dvec3());
        let normal = (c - a).cross(b - a).try_normalize()?;
        Some(Self { normal: normal.as_vec3(), distance: normal.dot(a) as f32 })
    }

    #[inline]
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    #[inline]
    pub fn height_of(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.distance
    }
}

/// A view direction in degrees. Positive pitch looks down; yaw 0 is +X and 90 is +Y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[warn(missing_docs)]
pub struct Angles {
    /// From -90 to 90.
    pub pitch: f32,
    /// Of any size.
    pub yaw: f32,
}

#[warn(missing_docs)]
impl Angles {
    /// Looking neither up nor down.
    #[inline]
    pub const fn level(yaw: f32) -> Self {
        Self { pitch: 0.0, yaw }
    }

    /// Looking along a vector of any length.
    pub fn towards(direction: Vec3) -> Self {
        Self {
            pitch: libm::atan2f(-direction.z, flat(direction).length()).to_degrees(),
            yaw: libm::atan2f(direction.y, direction.x).to_degrees(),
        }
    }

    /// The direction of view, of length 1.
    #[inline]
    pub fn forward(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.pitch.to_radians());
        (self.heading() * cos).with_z(-sin)
    }

    /// The level direction faced.
    #[inline]
    pub fn heading(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.yaw.to_radians());
        Vec3::new(cos, sin, 0.0)
    }

    /// The shortest turn from here to `other`.
    #[inline]
    pub fn turn_to(self, other: Self) -> Self {
        let yaw = other.yaw - self.yaw;
        Self { pitch: other.pitch - self.pitch, yaw: yaw - 360.0 * (yaw / 360.0).round() }
    }

    /// The size of a turn.
    #[inline]
    pub fn length(self) -> f32 {
        (self.pitch * self.pitch + self.yaw * self.yaw).sqrt()
    }
}
