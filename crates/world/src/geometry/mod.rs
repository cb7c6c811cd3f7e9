//! Boxes, planes and view angles.

mod aabb;
mod angles;
mod plane;

use glam::Vec3;

pub use aabb::Aabb;
pub use angles::Angles;
pub use plane::Plane;

/// Returns the horizontal part of a vector.
#[inline]
pub fn flat(vector: Vec3) -> Vec3 {
    vector.with_z(0.0)
}
