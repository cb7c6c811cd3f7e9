//! Aiming a projectile that falls, such as a grenade.

use fragmind_game::Projectile;
use fragmind_world::{Vec3, flat};

/// Returns the direction to aim in for the flatter of the two arcs that land at `offset`. If that
/// is out of reach, it is for the longest arc.
pub(super) fn lob_direction(offset: Vec3, projectile: &Projectile) -> Vec3 {
    let (heading, range) = flat(offset).normalize_and_length();
    let speed_squared = projectile.speed * projectile.speed;
    let gravity = projectile.gravity;
    let discriminant = speed_squared * speed_squared
        - gravity * (gravity * range * range + 2.0 * offset.z * speed_squared);
    let rise = speed_squared - discriminant.max(0.0).sqrt();
    let launch_direction = (heading * gravity * range)
        .with_z(rise)
        .normalize_or(offset);
    undo_loft(launch_direction, projectile.loft)
}

/// Returns the aim that launches a projectile along `launch_direction`. The game adds `loft` to the
/// aim's height and then normalises it.
fn undo_loft(launch_direction: Vec3, loft: f32) -> Vec3 {
    let sine = launch_direction.z;
    let cosine_squared = 1.0 - sine * sine;
    let lofted_length = loft * sine + (1.0 - loft * loft * cosine_squared).max(0.0).sqrt();
    launch_direction * lofted_length - Vec3::Z * loft
}
