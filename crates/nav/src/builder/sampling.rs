//! The directions and moments that the builder tries where it cannot work out the right one.

use fragmind_world::{Angles, Vec3};

/// Returns eight horizontal directions, 45 degrees apart.
pub(super) fn compass_headings() -> impl Iterator<Item = Vec3> {
    (0..8_u8).map(|octant| Angles::level(f32::from(octant) * 45.0).heading())
}

/// Returns a target in each compass direction, so far off that a flight steers as hard as it can.
pub(super) fn distant_targets(from: Vec3) -> impl Iterator<Item = Vec3> {
    const DISTANCE: f32 = 16_384.0;

    compass_headings().map(move |heading| from + heading * DISTANCE)
}

/// Returns `count` times that are spread evenly over a mover's cycle.
pub(super) fn times_in_cycle(cycle_seconds: f32, count: u8) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| cycle_seconds * f32::from(index) / f32::from(count))
}
