//! Convex polygons, with which a level's geometry is drawn.

use glam::Vec3;

use super::Contents;
use crate::Plane;

/// A polygon is dropped unless twice its area is above this.
const MIN_DOUBLED_AREA: f32 = 1.0;

/// A convex face. Seen from its open side, its corners run clockwise.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
    /// This fills the space behind the face.
    pub contents: Contents,
}

impl Polygon {
    /// Creates a polygon from corners in either winding. Returns `None` if it has almost no area.
    pub(super) fn new(mut corners: Vec<Vec3>, normal: Vec3, contents: Contents) -> Option<Self> {
        let (&first, others) = corners.split_first()?;
        let doubled_area: Vec3 = others
            .windows(2)
            .map(|edge| (edge[1] - first).cross(edge[0] - first))
            .sum();
        if doubled_area.dot(normal) < 0.0 {
            corners.reverse();
        }
        (doubled_area.length() > MIN_DOUBLED_AREA).then_some(Self {
            corners,
            normal,
            contents,
        })
    }

    /// Lists the triangles of the polygon anticlockwise, as graphics cards take them.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.corners[1..]
            .windows(2)
            .map(|edge| [self.corners[0], edge[1], edge[0]])
    }
}

/// Lists each corner together with the next, all the way round.
pub(super) fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}

/// The corners of a polygon on each side of a plane.
#[derive(Default)]
pub(super) struct SplitPolygon {
    pub front: Vec<Vec3>,
    pub back: Vec<Vec3>,
}

pub(super) fn split(corners: &[Vec3], plane: Plane) -> SplitPolygon {
    let mut parts = SplitPolygon::default();
    for (from, to) in edges(corners) {
        let from_height = plane.height_of(from);
        let to_height = plane.height_of(to);
        if from_height < 0.0 {
            parts.back.push(from);
        } else {
            parts.front.push(from);
        }
        if (from_height < 0.0) != (to_height < 0.0) {
            let crossing = from.lerp(to, from_height / (from_height - to_height));
            parts.front.push(crossing);
            parts.back.push(crossing);
        }
    }
    parts
}
