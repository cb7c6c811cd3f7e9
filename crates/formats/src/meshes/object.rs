//! A named part of a mesh.

use fragmind_world::{Aabb, Vec3};

use crate::error::MeshError;
use crate::limits::MAX_TRIANGLES;

pub(super) type Triangle = [Vec3; 3];

#[derive(Default)]
pub(crate) struct MeshObject {
    pub name: String,
    pub triangles: Vec<Triangle>,
    /// Without this, the object's position is the middle of its underside.
    pub position: Option<Vec3>,
    /// These become the keys and values of the object's entity.
    pub keys: Vec<(String, String)>,
    /// This many of the objects that follow hang from this one, directly or not.
    pub descendants: usize,
    pub is_from_side_file: bool,
}

impl MeshObject {
    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.triangles.iter().flatten().copied())
    }
}

pub(super) fn check_triangle_count(count: usize) -> Result<(), MeshError> {
    if count > MAX_TRIANGLES {
        return Err(MeshError::TooManyTriangles {
            limit: MAX_TRIANGLES,
        });
    }
    Ok(())
}
