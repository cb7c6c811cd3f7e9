//! What an object's name makes of it. Only a whole name counts, so "Water Tower" is solid.

use fragmind_support::text;
use fragmind_world::Contents;

use super::object::MeshObject;
use crate::entities::{is_item, is_known_class};

const POINT_CLASS_PREFIXES: [&str; 8] = [
    "info_",
    "weapon_",
    "item_",
    "ammo_",
    "holdable_",
    "team_ctf_",
    "target_",
    "misc_",
];
const BRUSH_CLASS_PREFIXES: [&str; 2] = ["trigger_", "func_"];
/// A solid whose name starts almost like one of these gets a fault.
const MEANINGFUL_PREFIXES: [&str; 7] = [
    "spawn", "ladder", "trigger_", "weapon_", "item_", "ammo_", "info_",
];
/// A shorter word is too easily one letter away from a prefix.
const MIN_TYPO_LENGTH: usize = 5;
/// Editors put one of these before the number of a copy.
const COPY_NUMBER_SEPARATORS: [char; 6] = ['.', '_', ' ', '-', ':', '#'];
/// Half-Life's `weapon_357` and `ammo_357` end in this number without being copies.
const MAGNUM_SUFFIX: &str = "_357";
/// Godot gives no collision to an object whose name ends in one of these.
const GODOT_SUFFIXES_WITHOUT_COLLISION: [&str; 3] = ["noimp", "navmesh", "occonly"];
const GODOT_SUFFIX_SEPARATORS: [char; 3] = ['-', '_', '$'];
/// The model of an item that only a game file knows is at most this many game units across.
const MAX_UNKNOWN_ITEM_SIZE: f32 = 48.0;

pub(super) enum Meaning {
    Solid,
    /// The object and all that hangs from it are no part of the level.
    LeftOut,
    /// The object only holds others, although it is named like a class.
    Group,
    Ladder,
    /// The object's bounds are filled with this.
    Volume(Contents),
    BrushEntity(String),
    PointEntity(String),
}

impl Meaning {
    /// The object must be in game units.
    pub fn of(object: &MeshObject) -> Self {
        let class = class_of(&object.name);
        match class.as_str() {
            "ladder" => Self::Ladder,
            "water" => Self::Volume(Contents::WATER),
            "slime" => Self::Volume(Contents::SLIME),
            "lava" => Self::Volume(Contents::LAVA),
            "clip" => Self::Volume(Contents::PLAYER_CLIP),
            _ if has_no_collision_in_godot(&class) => Self::LeftOut,
            _ if !is_meant_as_entity(object, &class) => Self::Solid,
            _ if has_prefix(&class, &BRUSH_CLASS_PREFIXES) => Self::BrushEntity(class),
            _ if has_prefix(&class, &POINT_CLASS_PREFIXES) => Self::PointEntity(class),
            _ => Self::Solid,
        }
    }
}

/// Returns an object's name in lower case, without the numbers that editors give to copies.
pub(super) fn class_of(object_name: &str) -> String {
    let lower_case = object_name.trim().to_ascii_lowercase();
    let mut class = lower_case.as_str();
    while let Some(stem) = without_copy_number(class) {
        class = stem;
    }
    if without_last_digits(class) == "spawn" {
        return "info_player_deathmatch".to_owned();
    }
    class.to_owned()
}

/// Returns a fault for an object that seems to be solid by mistake.
pub(super) fn fault_of_solid(object_name: &str) -> Option<String> {
    let class = class_of(object_name);
    let has_class_prefix =
        has_prefix(&class, &POINT_CLASS_PREFIXES) || has_prefix(&class, &BRUSH_CLASS_PREFIXES);
    if has_class_prefix {
        return Some(format!(
            "{object_name} is taken as a solid, since no such class is known; a side file can add any class"
        ));
    }
    let prefix_length = class
        .find('_')
        .map_or(class.len(), |underscore| underscore + 1);
    if prefix_length < MIN_TYPO_LENGTH {
        return None;
    }
    let (prefix, rest) = class.split_at(prefix_length);
    let meant = text::typo_of(prefix, MEANINGFUL_PREFIXES)?;
    Some(format!(
        "{object_name} is taken as a solid; did you mean {meant}{rest}?"
    ))
}

/// An object of an unknown class is an entity only where that takes no wall or floor away.
fn is_meant_as_entity(object: &MeshObject, class: &str) -> bool {
    let is_empty = object.triangles.is_empty() && object.descendants == 0;
    let is_small_item = is_item(class)
        && !object.triangles.is_empty()
        && object.bounds().size().max_element() <= MAX_UNKNOWN_ITEM_SIZE;
    object.is_from_side_file || is_known_class(class) || is_empty || is_small_item
}

fn has_no_collision_in_godot(class: &str) -> bool {
    let name = without_last_digits(class);
    GODOT_SUFFIXES_WITHOUT_COLLISION
        .iter()
        .filter_map(|suffix| name.strip_suffix(suffix))
        .any(|stem| stem.ends_with(GODOT_SUFFIX_SEPARATORS))
}

/// Strips one ending such as `.001`, `_2` or ` (1)`.
fn without_copy_number(name: &str) -> Option<&str> {
    let up_to_number = name.strip_suffix(')').unwrap_or(name);
    let stem = without_last_digits(up_to_number);
    if stem == up_to_number || name.ends_with(MAGNUM_SUFFIX) {
        None
    } else if up_to_number == name {
        stem.strip_suffix(COPY_NUMBER_SEPARATORS)
    } else {
        stem.strip_suffix('(').map(str::trim_end)
    }
}

fn without_last_digits(name: &str) -> &str {
    name.trim_end_matches(|character: char| character.is_ascii_digit())
}

fn has_prefix(name: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| name.starts_with(prefix))
}
