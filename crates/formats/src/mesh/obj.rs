use fragmind_world::Vec3;

use super::{Companions, Object, assemble, check_triangle_count};
use crate::Format;
use crate::error::Parsed;
use crate::model::Drawing;

pub(crate) fn is_obj(source: &str) -> bool {
    let mut keywords =
        source.lines().filter_map(|line| line.split_whitespace().next()).filter(|word| !word.starts_with('#'));
    keywords.find(|word| !["mtllib", "usemtl", "o", "g", "s"].contains(word)) == Some("v")
}

pub(crate) fn read(source: &str, companions: &mut Companions<'_>) -> Parsed<Drawing> {
    let options =
        tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, ..Default::default() };
    let (models, _materials) = tobj::load_obj_buf(&mut source.as_bytes(), &options, |_| Ok(Default::default()))
        .map_err(|error| format!("the OBJ is damaged or cut short ({error}); export it again"))?;
    check_triangle_count(models.iter().map(|model| model.mesh.indices.len() / 3).sum())?;
    let object = |tobj::Model { name, mesh }| {
        let corner = |index: u32| Vec3::from_slice(&mesh.positions[3 * index as usize..]);
        Object {
            name,
            triangles: mesh.indices.as_chunks().0.iter().map(|triangle| triangle.map(corner)).collect(),
            ..Object::default()
        }
    };
    assemble(Format::Obj, models.into_iter().map(object).collect(), companions)
}
