//! A level's geometry as polygons, for drawing it.

use glam::Vec3;

use crate::{Aabb, Collision, Contents, Plane};

/// Convex, with its corners clockwise from the side that is open.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
    /// Of what is behind it.
    pub contents: Contents,
}

impl Polygon {
    pub(crate) fn new(mut corners: Vec<Vec3>, normal: Vec3, contents: Contents) -> Option<Self> {
        let doubled_area: Vec3 =
            corners.get(1..)?.windows(2).map(|edge| (edge[1] - corners[0]).cross(edge[0] - corners[0])).sum();
        if doubled_area.dot(normal) < 0.0 {
            corners.reverse();
        }
        (doubled_area.length() > 1.0).then_some(Self { corners, normal, contents })
    }

    /// The parts of some corners that are in front of a plane, and behind it.
    pub(crate) fn split(corners: &[Vec3], plane: Plane) -> [Vec<Vec3>; 2] {
        let mut parts = [Vec::new(), Vec::new()];
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (before, after) = (plane.height_of(from), plane.height_of(to));
            parts[usize::from(before < 0.0)].push(from);
            if (before < 0.0) != (after < 0.0) {
                parts.iter_mut().for_each(|part| part.push(from.lerp(to, before / (before - after))));
            }
        }
        parts
    }

    /// Anticlockwise, as graphics cards take them.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.corners[1..].windows(2).map(|edge| [self.corners[0], edge[1], edge[0]])
    }
}

/// The polygons of `shape` that face the space in which players are, given one place in that. A map that is sealed has an
/// outside, which is whatever lacks a floor below it or a ceiling above.
pub fn open_surfaces(shape: &dyn Collision, inside: Vec3) -> Vec<Polygon> {
    let is_bounded = |point: Vec3, way: Vec3| {
        shape.sweep(point, point + way * 32_768.0, &Aabb::POINT, Contents::SOLID).hit.is_some()
    };
    let is_sealed = is_bounded(inside, Vec3::Z);
    let is_open = |point: Vec3| {
        shape.contents(point, Contents::SOLID).is_empty()
            && (!is_sealed || is_bounded(point, Vec3::Z) && is_bounded(point, Vec3::NEG_Z))
    };
    let mut polygons = shape.polygons();
    polygons.retain(|polygon| {
        let middle = polygon.corners.iter().sum::<Vec3>() / polygon.corners.len() as f32;
        let samples = polygon.corners.iter().flat_map(|corner| [0.5, 0.93].map(|share| middle.lerp(*corner, share)));
        [middle].into_iter().chain(samples).any(|sample| is_open(sample + polygon.normal * 2.0))
    });
    polygons
}
