//! Where an entity puts the model or the map that it brings in.

use fragmind_world::{Affine3A, Brush, EulerRot, Quat, Vec3};

use crate::limits::is_within_map;

/// `angles` are a map's pitch, yaw and roll, in degrees.
pub(crate) fn placement(origin: Vec3, angles: Vec3, scale: Vec3) -> Affine3A {
    let [pitch, yaw, roll] = angles.to_array().map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::ZYX, yaw, pitch, roll);
    let mut transform = Affine3A::from_scale_rotation_translation(scale, rotation, origin);
    // A right angle must leave walls exactly on their axes, or they would no longer meet.
    let without_noise = |value: f32| {
        let is_whole = (value - value.round()).abs() < 1e-6;
        if is_whole { value.round() } else { value }
    };
    for axis in 0..3 {
        *transform.matrix3.col_mut(axis) = transform.matrix3.col(axis).map(without_noise);
    }
    transform
}

pub(crate) fn transformed_brushes(brushes: &[Brush], transform: Affine3A) -> Vec<Brush> {
    let brushes = brushes.iter();
    brushes
        .filter_map(|brush| brush.transformed(transform))
        .filter(|brush| is_within_map(brush.bounds().min) && is_within_map(brush.bounds().max))
        .collect()
}
