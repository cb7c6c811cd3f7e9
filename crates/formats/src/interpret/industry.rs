//! What a level needs to know of Science and Industry's entities. The mode reads their other keys itself.

use fragmind_world::{Entity, Keys, Team};

const OBJECTIVE_CLASSES: [&str; 4] =
    ["info_scientist_start", "info_administrator", "item_resource", "func_tech_breakable"];

pub(super) fn is_objective(class: &str) -> bool {
    OBJECTIVE_CLASSES.contains(&class)
}

/// Returns the company that an entity belongs to.
pub(super) fn company(entity: &Entity) -> Option<Team> {
    Team::of_company(entity.number("team"))
}
