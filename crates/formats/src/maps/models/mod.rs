//! The `misc_model`s that q3map2 makes solid.

mod ase;
mod md3;

use std::collections::HashMap;
use std::sync::Arc;

use fragmind_support::text;
use fragmind_world::{Affine3A, Entity, EntityKeys, TriangleMesh, Vec3};

use crate::companions::Companions;
use crate::error::MapSourceError;
use crate::limits;
use crate::map_data::{Dialect, MapData, placement};

/// This spawn flag asks the compiler to clip the model.
const AUTO_CLIP: u32 = 2;

type Triangle = [Vec3; 3];

pub(super) fn add_clipped_models(
    data: &mut MapData,
    companions: &mut Companions<'_>,
) -> Result<(), MapSourceError> {
    let is_clipped =
        |entity: &&Entity| entity.classname() == "misc_model" && entity.has_flag(AUTO_CLIP);
    let entities: Vec<Entity> = data.entities.iter().filter(is_clipped).cloned().collect();
    if data.dialect != Dialect::Quake3 || entities.is_empty() {
        return Ok(());
    }

    let mut files = companions.own_game_files();
    let mut models: HashMap<&str, Option<Vec<Triangle>>> = HashMap::new();
    let mut triangles = Vec::new();
    for entity in &entities {
        let name = entity.get("model").unwrap_or_default();
        let model = models.entry(name).or_insert_with(|| {
            let bytes = files.read(name)?;
            companions.add_to_fingerprint(&bytes);
            read_model(&bytes)
        });
        let Some(model) = model else {
            data.note_missing_file(entity, name);
            continue;
        };
        limits::check_triangle_count(triangles.len() + model.len())?;
        let transform = transform_of(entity);
        let placed = model
            .iter()
            .map(|triangle| triangle.map(|corner| transform.transform_point3(corner)));
        triangles
            .extend(placed.filter(|triangle| triangle.iter().copied().all(limits::is_within_map)));
    }
    data.geometry.triangles += triangles.len();
    if !triangles.is_empty() {
        data.mesh = Some(Arc::new(TriangleMesh::new(triangles)));
    }
    Ok(())
}

fn transform_of(entity: &Entity) -> Affine3A {
    let uniform_scale = entity.non_zero("modelscale").unwrap_or(1.0);
    let scale = entity
        .vector("modelscale_vec")
        .unwrap_or(Vec3::splat(uniform_scale));
    let yaw = entity.number("angle").unwrap_or(0.0);
    let angles = entity.vector("angles").unwrap_or(Vec3::Y * yaw);
    placement(entity.origin(), angles, scale)
}

/// Returns `None` if the model is damaged, or of an unknown format.
fn read_model(bytes: &[u8]) -> Option<Vec<Triangle>> {
    if bytes.starts_with(md3::TAG) {
        return md3::triangles(bytes);
    }
    let source = text::decode(bytes);
    let triangles = if source.trim_start().starts_with('*') {
        ase::triangles(&source)?
    } else {
        obj_triangles(&source)?
    };
    (!triangles.is_empty()).then_some(triangles)
}

/// The compiler takes an OBJ model to have Y up.
#[cfg(feature = "obj")]
fn obj_triangles(source: &str) -> Option<Vec<Triangle>> {
    let objects = crate::meshes::obj::read_objects(source).ok()?;
    let triangles = objects.into_iter().flat_map(|object| object.triangles);
    let with_z_up = |corner: Vec3| Vec3::new(corner.x, -corner.z, corner.y);
    Some(triangles.map(|triangle| triangle.map(with_z_up)).collect())
}

#[cfg(not(feature = "obj"))]
fn obj_triangles(_source: &str) -> Option<Vec<Triangle>> {
    None
}
