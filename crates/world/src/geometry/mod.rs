//! Boxes, planes and view angles.

mod aabb;
mod angles;
mod plane;
mod trigonometry;

use glam::Vec3;

pub use aabb::Aabb;
pub use angles::Angles;
pub use plane::Plane;

/// Returns the horizontal part of a vector.
#[inline]
pub fn flat(vector: Vec3) -> Vec3 {
    vector.with_z(0.0)
}

/// Returns the length of the vector `(a, b)`. `f32::hypot` is far slower, and its last bit depends on
/// the system's C library.
#[inline]
pub fn hypot(a: f32, b: f32) -> f32 {
    (a * a + b * b).sqrt()
}
