//! The map's entities, for the `scenery` message.

use fragmind_world::{Connection, Level, PlacedEntity};
use serde_json::{Value, json};

use super::encoding::point;

/// A map has thousands of these, and none of them bears on play.
const DECORATION_PREFIXES: [&str; 8] = [
    "worldspawn",
    "light",
    "misc_model",
    "infodecal",
    "info_overlay",
    "env_cubemap",
    "prop_static",
    "func_group",
];

pub(super) fn describe(level: &Level) -> Vec<Value> {
    let is_decoration = |entity: &PlacedEntity| {
        DECORATION_PREFIXES
            .iter()
            .any(|prefix| entity.class.starts_with(prefix))
    };
    let shown = level
        .entities
        .iter()
        .filter(|entity| !is_decoration(entity));
    shown.map(describe_entity).collect()
}

fn describe_entity(entity: &PlacedEntity) -> Value {
    let pairs = entity.keys.pairs.iter();
    let keys =
        pairs.filter(|(key, value)| key != "classname" && Connection::parse(key, value).is_none());
    let connections = Connection::all_of(&entity.keys).map(|connection| {
        json!({
            "output": connection.output,
            "target": connection.target,
            "input": connection.input,
            "value": connection.parameter,
            "delay": connection.delay,
        })
    });
    json!({
        "class": entity.class,
        "name": entity.targetname().unwrap_or_default(),
        "at": point(entity.position()),
        "keys": Vec::from_iter(keys),
        "connections": Vec::from_iter(connections),
    })
}
