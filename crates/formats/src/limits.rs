//! How much a file may hold. Each limit is far above any real map's, and is checked before the
//! memory is spent.

use fragmind_world::{Brush, MAX_COORDINATE, Vec3};

use crate::error::{FileTooLarge, LimitError};

pub(crate) const BYTES_PER_MIB: usize = 1 << 20;
pub(crate) const MAX_TEXT_BYTES: usize = 64 * BYTES_PER_MIB;
const MAX_FILE_BYTES: u64 = 256 * BYTES_PER_MIB as u64;
const MAX_ENTITIES: usize = 32_768;
pub(crate) const MAX_TRIANGLES: usize = 2_000_000;
const MAX_KEYS: usize = 2_000_000;
/// The facets of patches and displacements count as brushes.
const MAX_BRUSHES: usize = 500_000;
/// The bevels that are added to each brush count as faces.
const MAX_FACES: usize = 8_000_000;

/// Counts what one file has used so far, and fails once that is too much.
#[derive(Debug, Default)]
pub(crate) struct LimitCounter {
    keys: usize,
    brushes: usize,
    faces: usize,
}

impl LimitCounter {
    pub fn add_key(&mut self) -> Result<(), LimitError> {
        self.keys += 1;
        check_count(self.keys, MAX_KEYS, "keys")
    }

    pub fn add_brushes(&mut self, brushes: &[Brush]) -> Result<(), LimitError> {
        self.brushes += brushes.len();
        self.faces += brushes.iter().map(Brush::face_count).sum::<usize>();
        check_count(self.brushes, MAX_BRUSHES, "brushes and facets")?;
        check_count(self.faces, MAX_FACES, "faces")
    }
}

/// Checks a number of entities. It also serves for models, since an entity names each of them.
pub(crate) fn check_entity_count(count: usize) -> Result<(), LimitError> {
    check_count(count, MAX_ENTITIES, "entities")
}

pub(crate) fn check_triangle_count(count: usize) -> Result<(), LimitError> {
    check_count(count, MAX_TRIANGLES, "triangles")
}

/// Checks the size of a file or of an archive's entry, so that a large one is refused unread.
pub(crate) fn check_file_size(bytes: u64) -> Result<(), FileTooLarge> {
    if bytes > MAX_FILE_BYTES {
        let mib = BYTES_PER_MIB as u64;
        return Err(FileTooLarge {
            size_mib: bytes.div_ceil(mib),
            limit_mib: MAX_FILE_BYTES / mib,
        });
    }
    Ok(())
}

/// Returns whether every coordinate is finite and small enough for a map.
pub(crate) fn is_within_map(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()
}

fn check_count(count: usize, limit: usize, plural: &'static str) -> Result<(), LimitError> {
    if count > limit {
        return Err(LimitError { limit, plural });
    }
    Ok(())
}
