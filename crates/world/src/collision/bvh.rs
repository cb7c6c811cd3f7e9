//! An eight-wide bounding volume hierarchy. A few vector operations test all children of a node.

use glam::Vec3;

use super::bvh_cells::Cells;
use super::bvh_node::{BoxRay, Node};
use super::bvh_split::{SplitStrategy, ZOrderCurve, split_into_groups};
use super::simd::{Simd, WIDTH};
use super::sweep::BoxPath;
use crate::Aabb;

/// A visitor returns this to go on searching the whole path.
pub(super) const WHOLE_PATH: f32 = 1.0;
/// A visitor returns this to end the search.
pub(super) const STOP_SEARCH: f32 = -1.0;

/// This bit is set in a child that is an item's id and not a node's index.
const LEAF_BIT: u32 = 1 << 31;
/// From this depth on, groups are simply halved. That bounds the depth, and so the traversal stack,
/// for any input.
pub(super) const MAX_HEURISTIC_DEPTH: usize = 7;
/// This many levels of eight even parts divide any number of items that an id can count.
const MAX_HALVING_DEPTH: usize = 11;
const STACK_SIZE: usize = (WIDTH - 1) * (MAX_HEURISTIC_DEPTH + MAX_HALVING_DEPTH) + 1;
/// Where the items are denser than this, the tree is quicker, and a cell would take much memory.
const MAX_ITEMS_IN_CELL: usize = 192;
/// A larger mesh gets a tree that is quicker to build, and a little slower to search.
const MAX_CAREFUL_MESH_ITEMS: usize = 4096;

#[derive(Debug)]
pub(super) struct Bvh {
    nodes: Vec<Node>,
    /// Most sweeps are short. They test the items of their cell, and skip the tree.
    cells: Cells,
    simd: Simd,
}

pub(super) struct BvhItem {
    pub id: u32,
    pub bounds: Aabb,
}

pub(super) fn bounds_of(items: &[BvhItem]) -> Aabb {
    let all_bounds = items.iter().map(|item| item.bounds);
    all_bounds.fold(Aabb::EMPTY, Aabb::union)
}

impl Bvh {
    pub fn new(items: Vec<BvhItem>) -> Self {
        let cells = Cells::covering(&items);
        Self {
            cells,
            ..Self::build(items, SplitStrategy::SurfaceArea)
        }
    }

    /// Builds a tree over what may be millions of items.
    pub fn for_mesh(mut items: Vec<BvhItem>) -> Self {
        if items.len() <= MAX_CAREFUL_MESH_ITEMS {
            return Self::new(items);
        }
        let curve = ZOrderCurve::sort(&mut items);
        Self::build(items, SplitStrategy::ZOrder(curve))
    }

    /// Prefetches the cell that holds `point`.
    #[inline]
    pub fn prefetch(&self, point: Vec3) {
        self.cells.prefetch(point);
    }

    fn build(mut items: Vec<BvhItem>, strategy: SplitStrategy) -> Self {
        let mut bvh = Self {
            nodes: Vec::new(),
            cells: Cells::default(),
            simd: Simd::detect(),
        };
        if !items.is_empty() {
            bvh.add_node(&mut items, 0, strategy);
        }
        bvh.nodes.shrink_to_fit();
        bvh
    }

    /// Builds the subtree over `items`, and returns the index of its root.
    fn add_node(&mut self, items: &mut [BvhItem], depth: usize, strategy: SplitStrategy) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        for group in split_into_groups(items, depth, strategy) {
            let bounds = bounds_of(group);
            let child = if let [item] = group {
                item.id | LEAF_BIT
            } else {
                self.add_node(group, depth + 1, strategy)
            };
            self.nodes[index].add_child(child, bounds);
        }
        index as u32
    }

    /// Lists the items that overlap `region`. They keep the order in which a search of the tree meets
    /// them, so a sweep has the same result either way. Returns `None` if they are too many for a cell.
    fn items_in(&self, region: Aabb) -> Option<Vec<BvhItem>> {
        let mut items = Vec::new();
        let mut stack = vec![0];
        while let Some(index) = stack.pop() {
            let children = self.nodes[index as usize].children();
            for (child, bounds) in children.filter(|(_, bounds)| bounds.overlaps(&region)) {
                if child & LEAF_BIT == 0 {
                    stack.push(child);
                } else if items.len() < MAX_ITEMS_IN_CELL {
                    let id = child & !LEAF_BIT;
                    items.push(BvhItem { id, bounds });
                } else {
                    return None;
                }
            }
        }
        Some(items)
    }

    /// Calls `visit` with the id of each item that a box may touch as its centre moves from `from`
    /// to `to`. `visit` returns the share of the path that is still of interest, or
    /// [`STOP_SEARCH`].
    #[inline]
    pub fn visit_along(
        &self,
        from: Vec3,
        to: Vec3,
        half_size: Vec3,
        visit: impl FnMut(u32) -> f32,
    ) {
        let path = BoxPath {
            half_size: half_size.into(),
            ..BoxPath::of_point(from, to)
        };
        self.simd.run(
            #[inline(always)]
            |simd| self.search(simd, &path, visit),
        );
    }

    /// Does the same as [`Self::visit_along`], for a caller that is inside [`Simd::run`]. It searches
    /// one cell if that covers the path, and the tree otherwise.
    #[inline(always)]
    pub fn search(&self, simd: Simd, path: &BoxPath, mut visit: impl FnMut(u32) -> f32) {
        if self.nodes.is_empty() {
            return;
        }
        if let Some((groups, bounds)) = self.cells.items_along(path, |region| self.items_in(region))
        {
            for group in groups {
                for id in group.ids_in(simd.overlapping_lanes(group, bounds)) {
                    let max_fraction = visit(id);
                    if max_fraction < 0.0 {
                        return;
                    }
                }
            }
            return;
        }

        let ray = BoxRay::new(path);
        let mut max_fraction = WHOLE_PATH;
        // The stack starts with the root, which is node 0.
        let mut stack = [0_u32; STACK_SIZE];
        let mut stack_len = 1;
        while stack_len > 0 {
            stack_len -= 1;
            let node = &self.nodes[stack[stack_len] as usize];
            for child in node.children_in(simd.hit_lanes(node, &ray, max_fraction)) {
                if child & LEAF_BIT == 0 {
                    stack[stack_len] = child;
                    stack_len += 1;
                    continue;
                }
                max_fraction = visit(child & !LEAF_BIT);
                if max_fraction < 0.0 {
                    return;
                }
            }
        }
    }
}
