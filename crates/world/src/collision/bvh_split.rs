//! Dividing the items of a bounding volume hierarchy among the children of a node.

use glam::Vec3;

use super::bvh::{BvhItem, MAX_HEURISTIC_DEPTH, bounds_of};
use super::simd::WIDTH;
use crate::Aabb;

/// Most queries move a player's box, which makes every item about this much larger.
const TYPICAL_QUERY_SIZE: f32 = 32.0;

#[derive(Clone, Copy)]
pub(super) enum SplitStrategy {
    /// The surface area heuristic makes the best tree, and sorts at every split.
    SurfaceArea,
    /// The items are sorted once, along this curve. That is fifty times as fast.
    ZOrder(ZOrderCurve),
}

impl SplitStrategy {
    /// Returns where to divide two items or more. It may reorder them.
    fn split_index(self, items: &mut [BvhItem]) -> usize {
        match self {
            Self::SurfaceArea => sort_for_split(items),
            Self::ZOrder(curve) => curve.split_index(items),
        }
    }
}

/// A curve through a cube that visits each octant whole before the next (Morton order).
#[derive(Clone, Copy)]
pub(super) struct ZOrderCurve {
    corner: Vec3,
    steps_per_unit: f32,
}

impl ZOrderCurve {
    /// Each axis has ten bits of a code.
    const MAX_STEP: f32 = 1023.0;

    /// Sorts `items` along a curve through all of them, and returns that curve.
    pub fn sort(items: &mut [BvhItem]) -> Self {
        let bounds = Aabb::around(items.iter().map(|item| item.bounds.centre()));
        let curve = Self {
            corner: bounds.min,
            steps_per_unit: Self::MAX_STEP / bounds.size().max_element().max(1.0),
        };
        items.sort_by_cached_key(|item| curve.code(item));
        curve
    }

    fn code(self, item: &BvhItem) -> u32 {
        let steps = ((item.bounds.centre() - self.corner) * self.steps_per_unit).as_uvec3();
        spread_bits(steps.x) << 2 | spread_bits(steps.y) << 1 | spread_bits(steps.z)
    }

    /// Divides sorted items at the highest bit in which their codes differ.
    fn split_index(self, items: &[BvhItem]) -> usize {
        let differing_bits = self.code(&items[0]) ^ self.code(&items[items.len() - 1]);
        match differing_bits.checked_ilog2() {
            Some(bit) => items.partition_point(|item| self.code(item) >> bit & 1 == 0),
            None => items.len() / 2,
        }
    }
}

/// Puts two zeros before each of a number's ten lowest bits.
fn spread_bits(mut bits: u32) -> u32 {
    bits = (bits | bits << 16) & 0x0300_00FF;
    bits = (bits | bits << 8) & 0x0300_F00F;
    bits = (bits | bits << 4) & 0x030C_30C3;
    (bits | bits << 2) & 0x0924_9249
}

/// Splits the costliest group again and again, until there is one for each lane or for each item.
pub(super) fn split_into_groups(
    items: &mut [BvhItem],
    depth: usize,
    strategy: SplitStrategy,
) -> Vec<&mut [BvhItem]> {
    if items.len() <= WIDTH && matches!(strategy, SplitStrategy::ZOrder(_)) {
        return items.chunks_mut(1).collect();
    }
    let mut groups = vec![items];
    while groups.len() < WIDTH {
        groups.sort_by_cached_key(|group| match strategy {
            SplitStrategy::SurfaceArea if depth < MAX_HEURISTIC_DEPTH => search_cost(group) as u64,
            SplitStrategy::SurfaceArea | SplitStrategy::ZOrder(_) => group.len() as u64,
        });
        let Some(costliest) = groups.pop_if(|group| group.len() > 1) else {
            break;
        };
        let split_index = if depth < MAX_HEURISTIC_DEPTH {
            strategy.split_index(costliest)
        } else {
            costliest.len() / 2
        };
        let (first, second) = costliest.split_at_mut(split_index);
        groups.push(first);
        groups.push(second);
    }
    groups
}

/// Estimates how much of a search goes into a group. One item alone needs no search.
fn search_cost(group: &[BvhItem]) -> f32 {
    if group.len() == 1 {
        return 0.0;
    }
    exposed_area(bounds_of(group)) * group.len().ilog2() as f32
}

struct Split {
    cost: f32,
    axis: usize,
    index: usize,
}

/// Sorts `items` along the axis that has the cheapest split by the surface area heuristic, and
/// returns the index of that split.
fn sort_for_split(items: &mut [BvhItem]) -> usize {
    let mut best = Split {
        cost: f32::INFINITY,
        axis: 0,
        index: items.len() / 2,
    };
    let mut suffix_areas = vec![0.0; items.len()];
    for axis in 0..3 {
        sort_along(items, axis);
        let mut suffix = Aabb::EMPTY;
        for (index, item) in items.iter().enumerate().rev() {
            suffix = suffix.union(item.bounds);
            suffix_areas[index] = exposed_area(suffix);
        }
        let mut prefix = Aabb::EMPTY;
        for index in 1..items.len() {
            prefix = prefix.union(items[index - 1].bounds);
            let cost = exposed_area(prefix) * index as f32
                + suffix_areas[index] * (items.len() - index) as f32;
            if cost < best.cost {
                best = Split { cost, axis, index };
            }
        }
    }
    sort_along(items, best.axis);
    best.index
}

fn sort_along(items: &mut [BvhItem], axis: usize) {
    items.sort_unstable_by(|a, b| {
        a.bounds.centre()[axis]
            .total_cmp(&b.bounds.centre()[axis])
            .then(a.id.cmp(&b.id))
    });
}

/// Returns half the surface area that a box offers to a typical query.
fn exposed_area(bounds: Aabb) -> f32 {
    let size = bounds.size() + TYPICAL_QUERY_SIZE;
    size.x * size.y + size.y * size.z + size.z * size.x
}
