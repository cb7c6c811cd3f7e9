//! A uniform grid beside a bounding volume hierarchy, which spares short sweeps the descent through
//! the tree. A cell lists the items near it, once a sweep has needed them.

use std::sync::OnceLock;

use fragmind_support::prefetch;
use glam::{Vec3, Vec3A};

use super::bvh::{BvhItem, bounds_of};
use super::cell_items::{ByteBox, ItemGroup};
use super::sweep::BoxPath;
use crate::Aabb;

const CELL_SIZE: f32 = 128.0;
/// A cell lists the items within this distance of it. That covers a player's move in one tick.
const REACH: f32 = 56.0;
/// Rounding may put a point this far outside its cell.
const ROUNDING_MARGIN: f32 = 1.0;
/// The region that a cell covers is this much larger on every side. A byte must span it.
const MARGIN: f32 = REACH + ROUNDING_MARGIN;
const _: () = assert!(CELL_SIZE + 2.0 * MARGIN < u8::MAX as f32);
/// A tree over fewer items is searched as quickly as a cell.
const MIN_ITEMS: usize = 64;
/// A larger level has no cells, since their table would take too much memory.
const MAX_CELLS: f32 = 262_144.0;

#[derive(Debug, Default)]
pub(super) struct Cells {
    min_corner: Vec3A,
    /// These are whole numbers.
    counts: Vec3A,
    items: Vec<OnceLock<Option<Box<[ItemGroup]>>>>,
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
            items: (0..counts.element_product() as usize)
                .map(|_| OnceLock::new())
                .collect(),
        }
    }

    /// Prefetches the items of the cell that holds `point`, if a sweep has listed them.
    #[inline]
    pub fn prefetch(&self, point: Vec3) {
        let cell = ((Vec3A::from(point) - self.min_corner) / CELL_SIZE).map(f32::floor);
        let listed = self.items.get(self.index_of(cell)).and_then(OnceLock::get);
        if let Some(Some(groups)) = listed {
            prefetch::<[ItemGroup]>(groups);
        }
    }

    #[inline(always)]
    fn index_of(&self, cell: Vec3A) -> usize {
        let index = (cell.z * self.counts.y + cell.y) * self.counts.x + cell.x;
        index as u32 as usize
    }

    /// Returns the items of the cell that covers a path, if one does, and the bounds of that path to
    /// test them with. `items_in` fills a cell from the region that it covers, or leaves it to the tree.
    #[inline(always)]
    pub fn items_along(
        &self,
        path: &BoxPath,
        items_in: impl FnOnce(Aabb) -> Option<Vec<BvhItem>>,
    ) -> Option<(&[ItemGroup], ByteBox)> {
        let extent = (path.to - path.from).abs() * 0.5 + path.half_size;
        let position = (path.from.midpoint(path.to) - self.min_corner) / CELL_SIZE;
        let is_covered = extent.cmple(Vec3A::splat(REACH))
            & position.cmpge(Vec3A::ZERO)
            & position.cmplt(self.counts);
        if !is_covered.all() {
            return None;
        }
        let cell = position.map(f32::floor);
        let corner = self.min_corner + cell * CELL_SIZE - MARGIN;
        let groups = self.items[self.index_of(cell)].get_or_init(|| {
            let far_corner = corner + CELL_SIZE + 2.0 * MARGIN;
            let items = items_in(Aabb::new(corner.into(), far_corner.into()))?;
            Some(ItemGroup::pack(&items, corner))
        });
        let bounds = ByteBox::rounded(
            path.from.min(path.to) - path.half_size - corner,
            path.from.max(path.to) + path.half_size - corner,
        );
        Some((groups.as_deref()?, bounds))
    }
}
