//! Reads Wavefront OBJ meshes.

use fragmind_world::Vec3;

use super::object::{MeshObject, check_triangle_count};
use super::{conversion, polygon};
use crate::companions::Companions;
use crate::error::MeshError;
use crate::map_data::{MapData, MapFormat};

const TRIANGLE_CORNERS: usize = 3;

pub(crate) fn read(text: &str, companions: &mut Companions<'_>) -> Result<MapData, MeshError> {
    conversion::to_map_data(MapFormat::Obj, read_objects(text)?, companions)
}

pub(crate) fn read_objects(text: &str) -> Result<Vec<MeshObject>, MeshError> {
    let options = tobj::LoadOptions {
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let statements = join_continued_lines(text);
    let (models, _materials) = tobj::load_obj_buf(&mut statements.as_bytes(), &options, |_| {
        Ok(Default::default())
    })
    .map_err(MeshError::DamagedObj)?;
    let all_faces = models.iter().flat_map(|model| faces(&model.mesh));
    check_triangle_count(all_faces.map(|face| face.len().saturating_sub(2)).sum())?;
    Ok(models.into_iter().map(to_object).collect())
}

/// A line that ends in a backslash goes on in the next, unless it is a comment.
fn join_continued_lines(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for line in text
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with('#'))
    {
        let continued = line.strip_suffix('\\');
        joined.push_str(continued.unwrap_or(line));
        joined.push(if continued.is_some() { ' ' } else { '\n' });
    }
    joined
}

/// Lists the vertex indices of each face. The library gives no sizes if all faces are triangles.
fn faces(mesh: &tobj::Mesh) -> impl Iterator<Item = &[u32]> {
    let mut sizes = mesh.face_arities.iter().map(|&size| size as usize);
    let mut indices = mesh.indices.as_slice();
    std::iter::from_fn(move || indices.split_off(..sizes.next().unwrap_or(TRIANGLE_CORNERS)))
}

fn to_object(model: tobj::Model) -> MeshObject {
    let vertex = |&index: &u32| Vec3::from_slice(&model.mesh.positions[3 * index as usize..]);
    let mut triangles = Vec::new();
    for face in faces(&model.mesh) {
        let corners: Vec<Vec3> = face.iter().map(vertex).collect();
        triangles.extend(polygon::triangulate(&corners));
    }
    MeshObject {
        name: model.name,
        triangles,
        ..MeshObject::default()
    }
}
