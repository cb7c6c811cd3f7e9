//! The rules for brushes that `.map` and `.vmf` source have in common.

use fragmind_world::Brush;

use super::materials::{Material, Role};
use crate::error::ShapeError;
use crate::map_data::{MapData, ladder_volume};

/// Building a brush takes time that grows with the cube of its faces.
const MAX_FACES: usize = 256;

pub(super) fn check_face_count(count: usize) -> Result<(), ShapeError> {
    if count > MAX_FACES {
        return Err(ShapeError::TooManyFaces { limit: MAX_FACES });
    }
    Ok(())
}

/// Returns whether the compiler makes the brushes of a class part of the map's shell.
pub(super) fn is_structural(class: &str) -> bool {
    matches!(class, "worldspawn" | "func_group")
}

/// Records what a brush is to the map besides its collision.
pub(super) fn add_brush(
    data: &mut MapData,
    brush: &Brush,
    material: Material,
    is_structural: bool,
) {
    if material.roles.contains(Role::LADDER) {
        data.ladders.push(ladder_volume(brush.bounds()));
    }
    if is_structural && material.seals() {
        data.sealing_brushes.push(brush.clone());
    }
}

pub(super) fn open_brush_fault(line: usize) -> String {
    format!("line {line}: this brush is open or encloses nothing, so it is left out")
}
