//! TrenchBroom's layers. One that is omitted from export never gets to the compiler.

use std::collections::HashMap;

use fragmind_world::{Entity, EntityKeys};

use super::parser::SourceEntity;

/// Groups within groups are followed this deep, which also ends a loop.
const MAX_GROUP_DEPTH: usize = 64;

pub(super) fn drop_omitted(entities: &mut Vec<SourceEntity<'_>>) {
    if !entities
        .iter()
        .any(|entity| is_marked_omitted(&entity.keys))
    {
        return;
    }
    let containers: HashMap<&str, &Entity> = entities
        .iter()
        .filter_map(|entity| Some((entity.keys.get("_tb_id")?, &entity.keys)))
        .collect();
    let world = &entities[0].keys;
    let is_omitted: Vec<bool> = entities
        .iter()
        .map(|entity| is_marked_omitted(layer_of(&entity.keys, &containers).unwrap_or(world)))
        .collect();

    // The world stands for the default layer, and its keys are needed even without its brushes.
    if is_omitted[0] {
        entities[0].brushes.clear();
        entities[0].patches.clear();
    }
    let mut is_kept = (0..entities.len()).map(|index| index == 0 || !is_omitted[index]);
    entities.retain(|_| is_kept.next().unwrap_or(true));
}

fn is_marked_omitted(layer: &Entity) -> bool {
    layer.non_zero("_tb_layer_omit_from_export").is_some()
}

/// Returns `None` for an entity in the default layer.
fn layer_of<'a>(
    mut entity: &'a Entity,
    containers: &HashMap<&str, &'a Entity>,
) -> Option<&'a Entity> {
    for _ in 0..MAX_GROUP_DEPTH {
        if entity.get("_tb_type") == Some("_tb_layer") {
            return Some(entity);
        }
        entity = containers.get(entity.get("_tb_group").or(entity.get("_tb_layer"))?)?;
    }
    None
}
