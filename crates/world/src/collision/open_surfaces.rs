//! Picks out the faces of a level that players can see, for drawing it.

use glam::Vec3;

use super::{Collision, Contents, Polygon};
use crate::Aabb;

/// A floor or a ceiling is looked for this far away.
const ENCLOSURE_PROBE_DISTANCE: f32 = 32_768.0;
/// A face is sampled at its middle, and at these shares of the way from there to each corner.
const SAMPLE_SHARES: [f32; 2] = [0.5, 0.93];
/// Samples are taken this far in front of a face.
const SAMPLE_OFFSET: f32 = 2.0;

/// Returns the polygons of `shape` that face the space where players are. `inside` is one point in
/// that space. A sealed map also has an outside, which is whatever lacks a floor or a ceiling.
pub fn open_surfaces(shape: &dyn Collision, inside: Vec3) -> Vec<Polygon> {
    let has_solid_towards = |point: Vec3, direction: Vec3| {
        let end = point + direction * ENCLOSURE_PROBE_DISTANCE;
        shape
            .sweep(point, end, &Aabb::POINT, Contents::SOLID)
            .hit
            .is_some()
    };
    let is_sealed = has_solid_towards(inside, Vec3::Z);
    let is_enclosed =
        |point: Vec3| has_solid_towards(point, Vec3::Z) && has_solid_towards(point, Vec3::NEG_Z);
    let is_open = |point: Vec3| {
        shape.contents(point, Contents::SOLID).is_empty() && (!is_sealed || is_enclosed(point))
    };

    let mut polygons = shape.polygons();
    polygons.retain(|polygon| samples_in_front_of(polygon).any(is_open));
    polygons
}

fn samples_in_front_of(polygon: &Polygon) -> impl Iterator<Item = Vec3> {
    let middle = polygon.corners.iter().sum::<Vec3>() / polygon.corners.len() as f32;
    let towards_corners = polygon
        .corners
        .iter()
        .flat_map(move |&corner| SAMPLE_SHARES.map(|share| middle.lerp(corner, share)));
    std::iter::once(middle)
        .chain(towards_corners)
        .map(|sample| sample + polygon.normal * SAMPLE_OFFSET)
}
