//! How much a file may hold. Each limit is far above any real map's, and is checked before the memory is spent.

use fragmind_world::Brush;

use crate::error::Parsed;

/// Of a file or an archive's entry, which is refused unread.
pub(crate) const LARGEST_FILE: u64 = 256 << 20;
pub(crate) const LARGEST_TEXT: usize = 64 << 20;
const MOST_ENTITIES: usize = 32_768;
const MOST_KEYS: usize = 2_000_000;
/// With the facets of curves and displacements, and the bevels that are added to each.
const MOST_BRUSHES: usize = 500_000;
const MOST_FACES: usize = 8_000_000;

/// What one file has used so far.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    keys: usize,
    brushes: usize,
    faces: usize,
}

impl Tally {
    pub fn add_key(&mut self) -> Parsed<()> {
        self.keys += 1;
        at_most(self.keys, MOST_KEYS, "keys")
    }

    pub fn add_brushes(&mut self, brushes: &[Brush]) -> Parsed<()> {
        self.brushes += brushes.len();
        self.faces += brushes.iter().map(Brush::face_count).sum::<usize>();
        at_most(self.brushes, MOST_BRUSHES, "brushes and facets").and(at_most(self.faces, MOST_FACES, "faces"))
    }
}

/// Also of models, each of which an entity names.
pub(crate) fn check_entity_count(count: usize) -> Parsed<()> {
    at_most(count, MOST_ENTITIES, "entities")
}

fn at_most(count: usize, most: usize, things: &str) -> Parsed<()> {
    (count <= most).then_some(()).ok_or_else(|| format!("the map has more than {most} {things}, which is the limit"))
}
