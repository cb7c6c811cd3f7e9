//! The triangles of the first frame of a Quake III model.

use fragmind_world::Vec3;

use super::Triangle;
use crate::binary::Record;

pub(super) const TAG: &[u8] = b"IDP3";

// The file and each of its surfaces have a header of this size. The other constants are the indices
// of its fields.
const HEADER_BYTES: usize = 108;
const FILE_SURFACE_COUNT: usize = 21;
const FILE_SURFACES_START: usize = 25;
const SURFACE_TRIANGLE_COUNT: usize = 21;
const SURFACE_TRIANGLES_START: usize = 22;
const SURFACE_VERTICES_START: usize = 25;
const SURFACE_END: usize = 26;

const MAX_SURFACES: usize = 256;
const TRIANGLE_BYTES: usize = 12;
const VERTEX_BYTES: usize = 8;
const STEPS_PER_UNIT: f32 = 64.0;

/// Returns `None` if the model is damaged.
pub(super) fn triangles(file: &[u8]) -> Option<Vec<Triangle>> {
    let mut triangles = Vec::new();
    let mut surface = file.get(field(file, FILE_SURFACES_START)?..)?;
    for _ in 0..field(file, FILE_SURFACE_COUNT)?.min(MAX_SURFACES) {
        let (this_surface, rest) = surface.split_at_checked(field(surface, SURFACE_END)?)?;
        add_surface(this_surface, &mut triangles)?;
        surface = rest;
    }
    Some(triangles)
}

fn add_surface(surface: &[u8], triangles: &mut Vec<Triangle>) -> Option<()> {
    let (indices, _) = surface
        .get(field(surface, SURFACE_TRIANGLES_START)?..)?
        .as_chunks::<TRIANGLE_BYTES>();
    let (vertices, _) = surface
        .get(field(surface, SURFACE_VERTICES_START)?..)?
        .as_chunks::<VERTEX_BYTES>();
    for triangle in indices.get(..field(surface, SURFACE_TRIANGLE_COUNT)?)? {
        let corner = |corner: usize| {
            let vertex = vertices.get(Record(triangle).unsigned_int(corner) as usize)?;
            let (coordinates, _) = vertex.as_chunks();
            let coordinate = |axis: usize| f32::from(i16::from_le_bytes(coordinates[axis]));
            Some(Vec3::from_array(std::array::from_fn(coordinate)) / STEPS_PER_UNIT)
        };
        triangles.push([corner(0)?, corner(1)?, corner(2)?]);
    }
    Some(())
}

fn field(bytes: &[u8], index: usize) -> Option<usize> {
    Some(Record(bytes.get(..HEADER_BYTES)?).unsigned_int(index) as usize)
}
