//! A uniform grid beside a bounding volume hierarchy, which spares short sweeps the descent through
//! the tree. A cell lists the items near it, once a sweep has needed them.

use std::sync::OnceLock;

use glam::{Vec3, Vec3A};

use super::bvh::{BvhItem, bounds_of};
use super::bvh_node::Node;
use super::sweep::BoxPath;
use crate::Aabb;

const CELL_SIZE: f32 = 64.0;
/// A cell lists the items within this distance of it. That covers a player's move in one tick.
const REACH: f32 = 48.0;
/// Rounding may put a point this far outside its cell.
const ROUNDING_MARGIN: f32 = 1.0;
/// A tree over fewer items is searched as quickly as a cell.
const MIN_ITEMS: usize = 64;
/// A larger level has no cells, since their table would take too much memory.
const MAX_CELLS: f32 = 262_144.0;

#[derive(Debug, Default)]
pub(super) struct Cells {
    min_corner: Vec3A,
    /// These are whole numbers.
    counts: Vec3A,
    leaves: Vec<OnceLock<Option<Box<[Node]>>>>,
}

impl Cells {
    pub fn covering(items: &[BvhItem]) -> Self {
        let bounds = bounds_of(items).grown(Vec3::splat(REACH));
        let counts = (bounds.size() / CELL_SIZE).ceil();
        let is_worthwhile = items.len() >= MIN_ITEMS && counts.element_product() <= MAX_CELLS;
        if !is_worthwhile {
            return Self::default();
        }
        Self {
            min_corner: bounds.min.into(),
            counts: counts.into(),
            leaves: (0..counts.element_product() as usize)
                .map(|_| OnceLock::new())
                .collect(),
        }
    }

    /// Returns all that a moving box can touch, or `None` if no one cell covers its path.
    /// `leaves_in` fills a cell from the region that it covers, or leaves it to the tree.
    #[inline(always)]
    pub fn leaves_along(
        &self,
        path: &BoxPath,
        leaves_in: impl FnOnce(Aabb) -> Option<Box<[Node]>>,
    ) -> Option<&[Node]> {
        let extent = (path.to - path.from).abs() * 0.5 + path.half_size;
        let position = (path.from.midpoint(path.to) - self.min_corner) / CELL_SIZE;
        let is_covered = extent.cmple(Vec3A::splat(REACH))
            & position.cmpge(Vec3A::ZERO)
            & position.cmplt(self.counts);
        if !is_covered.all() {
            return None;
        }
        let cell = position.map(f32::floor);
        let index = (cell.z * self.counts.y + cell.y) * self.counts.x + cell.x;
        let leaves = self.leaves[index as usize].get_or_init(|| leaves_in(self.region_of(cell)));
        leaves.as_deref()
    }

    fn region_of(&self, cell: Vec3A) -> Aabb {
        let min = Vec3::from(self.min_corner + cell * CELL_SIZE);
        Aabb::new(min, min + CELL_SIZE).grown(Vec3::splat(REACH + ROUNDING_MARGIN))
    }
}
