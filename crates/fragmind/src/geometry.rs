//! Pieces of a level that come and go in play.

use std::fmt;
use std::sync::Arc;

use fragmind_world::TriangleMesh;

use crate::error::within;
use crate::{Result, Space, Vec3, internal};

const MAX_TRIANGLES: usize = 2_000_000;

/// Triangles that are ready to be [added](crate::Bots::add_geometry) to a level: a streamed tile, or
/// a wall that can be destroyed. It is cheap to clone.
#[derive(Clone)]
pub struct Geometry {
    pub(crate) mesh: Arc<TriangleMesh>,
}

impl Geometry {
    /// Prepares up to two million triangles, each of which is solid from both sides. Any thread
    /// will do, so a large tile need not hold up a frame.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if there are none or too many, or a corner is no
    /// number or too far out.
    pub fn from_triangles(space: Space, triangles: &[[Vec3; 3]]) -> Result<Self> {
        let mesh = TriangleMesh::new(convert_triangles(space, triangles)?);
        Ok(Self {
            mesh: Arc::new(mesh),
        })
    }
}

/// Two are equal if one is a clone of the other.
impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mesh, &other.mesh)
    }
}

impl fmt::Debug for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Geometry").finish_non_exhaustive()
    }
}

pub(crate) fn convert_triangles(
    space: Space,
    triangles: &[[Vec3; 3]],
) -> Result<Vec<[internal::Vec3; 3]>> {
    within(
        "the number of triangles",
        triangles.len(),
        1..=MAX_TRIANGLES,
    )?;
    let mut converted = Vec::with_capacity(triangles.len());
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| space.checked_vector("a triangle's corner", corner));
        converted.push([a?, b?, c?]);
    }
    Ok(converted)
}
