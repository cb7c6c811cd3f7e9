//! What a level needs to know of Science and Industry's entities. The mode reads their other keys
//! itself.

use fragmind_world::{Entity, EntityKeys, Team};

use super::reader::MapEntity;

const OBJECTIVE_CLASSES: [&str; 4] = [
    "info_scientist_start",
    "info_administrator",
    "item_resource",
    "func_tech_breakable",
];

pub(super) fn is_objective(class: &str) -> bool {
    OBJECTIVE_CLASSES.contains(&class)
}

/// Returns the company that an entity belongs to.
pub(super) fn company(entity: &Entity) -> Option<Team> {
    Team::of_company(entity.number("team"))
}

/// Returns what tells which weapon a crate holds: its company's newest, the next newest, and so on.
/// Returns `None` for an item that is no crate.
pub(super) fn crate_suffix(item: &MapEntity<'_>) -> Option<&'static str> {
    match item.class.as_str() {
        "weapon_generic" => Some(""),
        "weapon_experimental" => match item.keys.number("priority") {
            Some(2.0) => Some("_2"),
            Some(3.0) => Some("_3"),
            _ => Some(""),
        },
        _ => None,
    }
}
