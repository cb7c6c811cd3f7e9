//! The rules for brushes that `.map` and `.vmf` source have in common.

use fragmind_world::Contents;

use crate::error::ShapeError;

/// Building a brush takes time that grows with the cube of its faces.
const MAX_FACES: usize = 256;

pub(super) fn check_face_count(count: usize) -> Result<(), ShapeError> {
    if count > MAX_FACES {
        return Err(ShapeError::TooManyFaces { limit: MAX_FACES });
    }
    Ok(())
}

/// Returns a brush's contents from the union of its faces'. One face of water or clip decides,
/// since the other faces are usually just hidden.
pub(super) fn brush_contents(face_contents: Contents) -> Contents {
    if face_contents == Contents::SOLID {
        face_contents
    } else {
        face_contents - Contents::SOLID
    }
}

pub(super) fn open_brush_fault(line: usize) -> String {
    format!("line {line}: this brush is open or encloses nothing, so it is left out")
}
