//! A named part of a mesh, and the entity class that its name stands for.

use fragmind_world::Vec3;

use crate::error::MeshError;

const MAX_TRIANGLES: usize = 2_000_000;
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
/// Half-Life's `weapon_357` and `ammo_357` end in this number without being copies.
const MAGNUM_SUFFIX: &str = "357";

pub(super) type Triangle = [Vec3; 3];

#[derive(Default)]
pub(super) struct MeshObject {
    pub name: String,
    pub triangles: Vec<Triangle>,
    /// Without this, the object's position is the middle of its underside.
    pub position: Option<Vec3>,
    /// These become the keys and values of the object's entity.
    pub keys: Vec<(String, String)>,
}

pub(super) fn check_triangle_count(count: usize) -> Result<(), MeshError> {
    if count > MAX_TRIANGLES {
        return Err(MeshError::TooManyTriangles {
            limit: MAX_TRIANGLES,
        });
    }
    Ok(())
}

/// Returns an object's name in lower case, without the number that editors give to copies.
pub(super) fn class_of(object_name: &str) -> String {
    let lower_case = object_name.to_ascii_lowercase();
    let first_word = lower_case
        .split(['.', ' ', '-', ':'])
        .next()
        .unwrap_or_default();
    let class = match first_word.rsplit_once('_') {
        Some((stem, suffix)) if is_copy_number(suffix) => stem,
        Some(_) | None => first_word,
    };
    if class.trim_end_matches(|character: char| character.is_ascii_digit()) == "spawn" {
        return "info_player_deathmatch".to_owned();
    }
    class.to_owned()
}

fn is_copy_number(suffix: &str) -> bool {
    suffix.bytes().all(|byte| byte.is_ascii_digit()) && suffix != MAGNUM_SUFFIX
}

/// Returns whether an object of this class only marks a position.
pub(super) fn is_point_class(class: &str) -> bool {
    POINT_CLASS_PREFIXES
        .iter()
        .any(|prefix| class.starts_with(prefix))
}
