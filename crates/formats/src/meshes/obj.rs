//! Reads Wavefront OBJ meshes.

use fragmind_world::Vec3;

use super::companions::Companions;
use super::conversion;
use super::object::{MeshObject, check_triangle_count};
use crate::error::MeshError;
use crate::map_data::{MapData, MapFormat};

pub(crate) fn read(text: &str, companions: &mut Companions<'_>) -> Result<MapData, MeshError> {
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let (models, _materials) =
        tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))
            .map_err(MeshError::DamagedObj)?;
    check_triangle_count(
        models
            .iter()
            .map(|model| model.mesh.indices.len() / 3)
            .sum(),
    )?;
    conversion::to_map_data(
        MapFormat::Obj,
        models.into_iter().map(to_object).collect(),
        companions,
    )
}

fn to_object(model: tobj::Model) -> MeshObject {
    let vertex = |index: u32| Vec3::from_slice(&model.mesh.positions[3 * index as usize..]);
    let triangles = model
        .mesh
        .indices
        .as_chunks()
        .0
        .iter()
        .map(|indices| indices.map(vertex))
        .collect();
    MeshObject {
        name: model.name,
        triangles,
        ..MeshObject::default()
    }
}
