//! Reads and writes Eliminator's `cn_wpt` entities. Whatever they have no key for gets one that
//! starts with an underscore, which Quake ignores.

use fragmind_world::{Entity, EntityKeys, Marks, Waypoint};

use super::entity_pairs::{EntityBuilder, unknown_pairs, vector_text};
use super::marks::{mark_named, mark_names};
use crate::entities::PATHWAY_CLASS;

/// The first point of a graph has this key, whose value is the map's name.
pub(super) const GRAPH_KEY: &str = "_graph";
/// A point at which a pathway ends has this as its target.
const NO_TARGET: &str = "-";
/// The `items` key is taken to be this if it is a word.
const UNKNOWN_ITEM_CODE: f32 = -1.0;
/// Each of these marks has a key of its own, which is 1 if the mark is set.
const MARK_KEYS: [(&str, Marks); 3] = [
    ("jump_flag", Marks::PRESS),
    ("button0", Marks::CAMP),
    ("swim_flag", Marks::SWIM),
];
const KNOWN_KEYS: [&str; 17] = [
    "classname",
    "origin",
    "targetname",
    "target",
    "noise4",
    "items",
    "speed",
    "height",
    "angle",
    "view_ofs",
    "jump_flag",
    "button0",
    "swim_flag",
    "_targets",
    "_marks",
    "_entity",
    GRAPH_KEY,
];

pub(super) fn read(entity: &Entity) -> Waypoint {
    let first_target = stated_value(entity, "target");
    let second_target = stated_value(entity, "noise4");
    let targets = first_target
        .into_iter()
        .chain(second_target)
        .chain(words(entity, "_targets"));

    let mut marks: Marks = words(entity, "_marks").filter_map(mark_named).collect();
    for (key, mark) in MARK_KEYS {
        if entity.non_zero(key).is_some() {
            marks |= mark;
        }
    }
    if first_target.is_none() && second_target.is_some() {
        marks |= Marks::MAY_END;
    }

    let has_item = stated_value(entity, "items").is_some();
    let item_code = if has_item {
        entity.number("items").unwrap_or(UNKNOWN_ITEM_CODE) as i32
    } else {
        0
    };
    Waypoint {
        name: entity.get("targetname").unwrap_or_default().to_owned(),
        origin: entity.origin(),
        targets: targets.map(str::to_owned).collect(),
        marks,
        item_code,
        entity: stated_value(entity, "_entity").map(str::to_owned),
        jump_speed: entity.number("speed"),
        jump_height: entity.number("height"),
        angle: entity.number("angle"),
        camp: entity.vector("view_ofs"),
        other_keys: unknown_pairs(entity, &KNOWN_KEYS),
        navpoint: None,
        line: None,
    }
}

pub(super) fn write(point: &Waypoint) -> Entity {
    // Ending the pathway takes the place of the first target.
    let mut targets = point.targets.clone();
    if point.marks.contains(Marks::MAY_END) || targets.is_empty() {
        targets.insert(0, NO_TARGET.to_owned());
    }
    let marks_with_keys: Marks = MARK_KEYS.into_iter().map(|(_, mark)| mark).collect();
    let other_marks = point.marks - Marks::MAY_END - marks_with_keys;

    let mut builder = EntityBuilder::new(PATHWAY_CLASS, point);
    builder.add("target", &targets[0]);
    builder.add_optional("noise4", targets.get(1));
    builder.add("items", point.item_code);
    builder.add_optional("speed", point.jump_speed);
    builder.add_optional("angle", point.angle);
    builder.add_optional("height", point.jump_height);
    builder.add_optional("view_ofs", point.camp.map(vector_text));
    builder.add_list("_targets", targets.get(2..).unwrap_or_default());
    builder.add_list("_marks", &mark_names(other_marks));
    builder.add_optional("_entity", point.entity.as_ref());
    for (key, mark) in MARK_KEYS {
        if point.marks.contains(mark) {
            builder.add(key, 1);
        }
    }
    builder.finish()
}

/// Returns a key's value, unless that is empty or a dash.
fn stated_value<'a>(entity: &'a Entity, key: &str) -> Option<&'a str> {
    entity
        .get(key)
        .filter(|value| !value.is_empty() && *value != NO_TARGET)
}

fn words<'a>(entity: &'a Entity, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    entity.get(key).unwrap_or_default().split_whitespace()
}
