//! What a level needs to know of Science and Industry's entities. The mode reads their other keys
//! itself.

use fragmind_world::{Entity, EntityKeys, Team};

use super::reader::{EntityReader, MapEntity};

const OBJECTIVE_CLASSES: [&str; 4] = [
    "info_scientist_start",
    "info_administrator",
    "item_resource",
    "func_tech_breakable",
];

/// A map has at most this many doors or triggers of the first company for each of the second's.
const MAX_IMBALANCE: usize = 2;

impl EntityReader<'_> {
    /// Returns the company that a door, a button or a trigger belongs to.
    ///
    /// A missing `team` key means either the first company or everyone, and a few maps give the first
    /// company's barrier the key for neither. The two bases are alike, so the counts of like parts decide.
    pub(super) fn company_of_part(&self, part: &MapEntity<'_>) -> Option<Team> {
        let is_barrier = part.class == "trigger_hurt";
        let is_like_part = |other: &&MapEntity<'_>| {
            other.class == part.class
                && (!is_barrier || other.keys.get("dmg") == part.keys.get("dmg"))
        };
        let count_of = |team: Team| {
            let like_parts = self.entities_in_play().filter(is_like_part);
            like_parts
                .filter(|other| company(other.keys) == Some(team))
                .count()
        };
        let stated = company(part.keys);
        let is_first_company = match (stated, part.keys.get("team")) {
            (Some(_), Some(_)) => return stated,
            (Some(_), None) => {
                is_barrier || count_of(Team::Red) <= MAX_IMBALANCE * count_of(Team::Blue)
            }
            (None, _) => is_barrier && count_of(Team::Red) == 0 && count_of(Team::Blue) > 0,
        };
        is_first_company.then_some(Team::Red)
    }
}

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
