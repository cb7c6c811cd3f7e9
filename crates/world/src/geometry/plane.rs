//! Planes that have a front and a back.

use glam::Vec3;

/// The points whose dot product with `normal` is `distance`. The normal faces out of the solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: Vec3,
    pub distance: f32,
}

impl Plane {
    /// Returns the plane from whose front the three points run clockwise, or `None` if they lie on
    /// one line.
    pub fn through(points: [Vec3; 3]) -> Option<Self> {
        let [a, b, c] = points.map(|point| point.as_dvec3());
        let normal = (c - a).cross(b - a).try_normalize()?;
        Some(Self {
            normal: normal.as_vec3(),
            distance: normal.dot(a) as f32,
        })
    }

    /// Returns the same plane with its front and back swapped.
    #[inline]
    pub fn flipped(self) -> Self {
        Self {
            normal: -self.normal,
            distance: -self.distance,
        }
    }

    /// Returns the signed distance of a point, which is positive in front of the plane.
    #[inline]
    pub fn height_of(&self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.distance
    }
}
