//! `misc_external_map`, by which ericw-tools make one entity of another map's walls.

use fragmind_world::{Brush, Entity, EntityKeys, Vec3};

use crate::companions::Companions;
use crate::error::MapSourceError;
use crate::map_data::{MapData, placement, transformed_brushes};
use crate::maps::brush_rules::is_structural;

/// The brushes of these classes are taken from the other map.
const IMPORTED_CLASSES: [&str; 5] = [
    "worldspawn",
    "func_group",
    "func_detail",
    "func_detail_wall",
    "func_detail_fence",
];

/// Turns `entity` into the class that it asks for, and returns its brushes.
pub(super) fn include(
    entity: &mut Entity,
    data: &mut MapData,
    companions: &mut Companions<'_>,
) -> Result<Vec<Brush>, MapSourceError> {
    let name = entity.get("_external_map").unwrap_or_default().to_owned();
    let dialect = Some(data.dialect);
    let read =
        |text: &str, companions: &mut Companions<'_>| super::read_as(text, dialect, companions);
    let Some(external) = companions.include(&name, entity.line, read)? else {
        data.note_missing_file(entity, &name);
        return Ok(Vec::new());
    };

    let yaw = entity.number("_external_map_angle").unwrap_or(0.0);
    let angles = entity
        .vector("_external_map_angles")
        .unwrap_or(Vec3::Y * yaw);
    let transform = placement(entity.origin(), angles, scale_of(entity));
    let mut brushes = Vec::new();
    for (part, model) in external.entities.iter().zip(&external.models) {
        if let Some(model) = model
            && IMPORTED_CLASSES.contains(&part.classname().as_str())
        {
            brushes.extend(transformed_brushes(&model.world_brushes(), transform));
        }
    }

    let class = entity
        .get("_external_map_classname")
        .unwrap_or("func_group")
        .to_owned();
    entity.set("classname", &class);
    entity.set("origin", "0 0 0");
    if is_structural(&class) {
        data.sealing_brushes
            .extend(transformed_brushes(&external.sealing_brushes, transform));
    }
    data.geometry.brushes += brushes.len();
    data.faults.extend(
        external
            .faults
            .iter()
            .map(|fault| format!("in {name}, {fault}")),
    );
    Ok(brushes)
}

/// The scale is one number for all axes, or one for each.
fn scale_of(entity: &Entity) -> Vec3 {
    match entity.vector("_external_map_scale") {
        Some(scale) if scale.cmpne(Vec3::ZERO).all() => scale,
        Some(scale) if scale.x != 0.0 => Vec3::splat(scale.x),
        Some(_) | None => Vec3::ONE,
    }
}
