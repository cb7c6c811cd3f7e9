//! A host's box at any angle, as barriers and volumes have.

use std::sync::Arc;

use fragmind_world::{Aabb, Brush, Brushes, Collision, Contents, Face, Plane, Quat, Surface};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, Space, Vec3, internal};

/// A rotation as a unit quaternion, `[x, y, z, w]`, in the game's own axes.
pub type Rotation = [f32; 4];

pub(crate) const NO_ROTATION: Rotation = [0.0, 0.0, 0.0, 1.0];
/// A box that is given as flat gets this much thickness on either side, in internal units.
const MIN_HALF_SIZE: f32 = 0.25;

/// A box in fragmind's internal units.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct TurnedBox {
    centre: internal::Vec3,
    /// Each leads from the centre to the middle of a side.
    half_edges: [internal::Vec3; 3],
}

impl TurnedBox {
    /// Converts the box between two corners, turned about its centre. `name` is for errors.
    pub fn new(space: Space, name: &str, corners: [Vec3; 2], rotation: Rotation) -> Result<Self> {
        let centre = space.checked_bounds(name, corners)?.centre();
        let turn = Quat::from_array(rotation).normalize();
        if !turn.is_finite() {
            return Err(Error::Invalid(format!(
                "the rotation is {rotation:?}, but must be a unit quaternion"
            )));
        }
        let size = (internal::Vec3::from(corners[1]) - internal::Vec3::from(corners[0])).abs();
        let min_half_size = space.length_to_host(MIN_HALF_SIZE);
        let half_edge = |axis: internal::Vec3| {
            let length = (axis.dot(size) / 2.0).max(min_half_size);
            space.to_engine((turn * axis * length).into())
        };
        Ok(Self {
            centre,
            half_edges: internal::Vec3::AXES.map(half_edge),
        })
    }

    /// Returns the corners in the order of [`Aabb::corners`].
    pub fn corners(&self) -> [internal::Vec3; 8] {
        let [x, y, z] = self.half_edges;
        let unit_box = Aabb::POINT.grown(internal::Vec3::ONE);
        unit_box
            .corners()
            .map(|sign| self.centre + x * sign.x + y * sign.y + z * sign.z)
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.corners())
    }

    /// Returns the box with its top raised by `height`.
    pub fn heightened(&self, height: f32) -> Self {
        let mut stretched = *self;
        let uprightness = |edge: &internal::Vec3| edge.normalize().z.abs();
        let edges = stretched.half_edges.iter_mut();
        if let Some(edge) = edges.max_by(|a, b| uprightness(a).total_cmp(&uprightness(b))) {
            let up = edge.normalize() * edge.z.signum();
            *edge += edge.normalize() * height / 2.0;
            stretched.centre += up * height / 2.0;
        }
        stretched
    }

    pub fn solid(&self) -> Arc<dyn Collision> {
        let face_towards = |half_edge: internal::Vec3| {
            let normal = half_edge.normalize();
            Face {
                plane: Plane {
                    normal,
                    distance: normal.dot(self.centre + half_edge),
                },
                surface: Surface::empty(),
            }
        };
        let sides = self.half_edges.into_iter().flat_map(|edge| [edge, -edge]);
        let faces: Vec<Face> = sides.map(face_towards).collect();
        let brush = Brush::new(&faces, Contents::SOLID);
        Arc::new(Brushes::new(brush.as_slice()))
    }
}
