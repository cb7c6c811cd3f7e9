//! An eight-wide bounding volume hierarchy. A few vector operations test all children of a node.

use glam::{Vec3, Vec4};

use super::bvh_split::{SplitStrategy, ZOrderCurve, split_into_groups};
use crate::Aabb;

/// A visitor returns this to go on searching the whole path.
pub(super) const WHOLE_PATH: f32 = 1.0;
/// A visitor returns this to end the search.
pub(super) const STOP_SEARCH: f32 = -1.0;

pub(super) const WIDTH: usize = 8;
/// This bit is set in a child that is an item's id and not a node's index.
const LEAF_BIT: u32 = 1 << 31;
/// From this depth on, groups are simply halved. That bounds the depth, and so the traversal stack,
/// for any input.
pub(super) const MAX_HEURISTIC_DEPTH: usize = 7;
/// This many levels of eight even parts divide any number of items that an id can count.
const MAX_HALVING_DEPTH: usize = 11;
const STACK_SIZE: usize = (WIDTH - 1) * (MAX_HEURISTIC_DEPTH + MAX_HALVING_DEPTH) + 1;
/// This finite stand-in for 1/0 keeps NaN out of the slab test.
const MAX_INVERSE_TRAVEL: f32 = 1e20;
/// A larger mesh gets a tree that is quicker to build, and a little slower to search.
const MAX_CAREFUL_MESH_ITEMS: usize = 4096;

type Lanes = [f32; WIDTH];

#[derive(Debug, Default)]
#[repr(align(32))]
struct Node {
    /// The children's bounds are stored by axis, and then by child.
    min: [Lanes; 3],
    max: [Lanes; 3],
    children: [u32; WIDTH],
    /// One bit is set for each child in use.
    used_lanes: u32,
}

#[derive(Debug)]
pub(super) struct Bvh {
    nodes: Vec<Node>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    has_avx: bool,
}

pub(super) struct BvhItem {
    pub id: u32,
    pub bounds: Aabb,
}

/// A moving box, in the form that the slab test needs.
struct BoxRay {
    start_max: Vec3,
    start_min: Vec3,
    inverse_travel: Vec3,
}

impl BoxRay {
    /// Returns a bit for each child that the box meets within `max_fraction` of its path.
    #[inline(always)]
    fn hit_lanes(&self, node: &Node, max_fraction: f32) -> u32 {
        let test_four = |first_lane: usize| {
            let mut enter = Vec4::ZERO;
            let mut leave = Vec4::splat(max_fraction);
            for axis in 0..3 {
                let min = Vec4::from_slice(&node.min[axis][first_lane..]);
                let max = Vec4::from_slice(&node.max[axis][first_lane..]);
                let at_min = (min - self.start_max[axis]) * self.inverse_travel[axis];
                let at_max = (max - self.start_min[axis]) * self.inverse_travel[axis];
                enter = enter.max(at_min.min(at_max));
                leave = leave.min(at_min.max(at_max));
            }
            enter.cmple(leave).bitmask() << first_lane
        };
        test_four(0) | test_four(4)
    }

    /// Does the operations of [`Self::hit_lanes`] on all eight lanes at once, with the same result.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx")]
    #[inline]
    fn hit_lanes_avx(&self, node: &Node, max_fraction: f32) -> u32 {
        use std::arch::x86_64::*;
        let crossing_fractions =
            |[a, b, c, d, e, f, g, h]: Lanes, start: f32, inverse_travel: f32| {
                let distances = _mm256_sub_ps(
                    _mm256_setr_ps(a, b, c, d, e, f, g, h),
                    _mm256_set1_ps(start),
                );
                _mm256_mul_ps(distances, _mm256_set1_ps(inverse_travel))
            };
        let mut enter = _mm256_setzero_ps();
        let mut leave = _mm256_set1_ps(max_fraction);
        for axis in 0..3 {
            let at_min = crossing_fractions(
                node.min[axis],
                self.start_max[axis],
                self.inverse_travel[axis],
            );
            let at_max = crossing_fractions(
                node.max[axis],
                self.start_min[axis],
                self.inverse_travel[axis],
            );
            enter = _mm256_max_ps(enter, _mm256_min_ps(at_min, at_max));
            leave = _mm256_min_ps(leave, _mm256_max_ps(at_min, at_max));
        }
        _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LE_OQ>(enter, leave)) as u32
    }
}

/// Returns whether to use AVX. Setting `FRAGMIND_NO_AVX` shows that results do not depend on it.
fn has_avx() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx") && std::env::var_os("FRAGMIND_NO_AVX").is_none();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

impl Bvh {
    pub fn new(items: Vec<BvhItem>) -> Self {
        Self::build(items, SplitStrategy::SurfaceArea)
    }

    /// Builds a tree over what may be millions of items.
    pub fn for_mesh(mut items: Vec<BvhItem>) -> Self {
        if items.len() <= MAX_CAREFUL_MESH_ITEMS {
            return Self::new(items);
        }
        let curve = ZOrderCurve::sort(&mut items);
        Self::build(items, SplitStrategy::ZOrder(curve))
    }

    fn build(mut items: Vec<BvhItem>, strategy: SplitStrategy) -> Self {
        let mut bvh = Self {
            nodes: Vec::new(),
            has_avx: has_avx(),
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
        for (lane, group) in split_into_groups(items, depth, strategy)
            .into_iter()
            .enumerate()
        {
            let bounds = group
                .iter()
                .fold(Aabb::EMPTY, |bounds, item| bounds.union(item.bounds));
            let child = if let [item] = group {
                item.id | LEAF_BIT
            } else {
                self.add_node(group, depth + 1, strategy)
            };
            let node = &mut self.nodes[index];
            for axis in 0..3 {
                node.min[axis][lane] = bounds.min[axis];
                node.max[axis][lane] = bounds.max[axis];
            }
            node.children[lane] = child;
            node.used_lanes |= 1 << lane;
        }
        index as u32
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
        if self.nodes.is_empty() {
            return;
        }
        let limit = Vec3::splat(MAX_INVERSE_TRAVEL);
        let inverse_travel = (to - from).recip().clamp(-limit, limit);
        let ray = BoxRay {
            start_max: from + half_size,
            start_min: from - half_size,
            inverse_travel,
        };
        #[cfg(target_arch = "x86_64")]
        #[expect(
            unsafe_code,
            reason = "instructions that are chosen at run time can be called in no other way"
        )]
        if self.has_avx {
            // SAFETY: `has_avx` is set only if the processor has been seen to have AVX.
            return unsafe { self.traverse_avx(&ray, visit) };
        }
        self.traverse(
            |node, max_fraction| ray.hit_lanes(node, max_fraction),
            visit,
        );
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx")]
    fn traverse_avx(&self, ray: &BoxRay, visit: impl FnMut(u32) -> f32) {
        self.traverse(
            |node, max_fraction| ray.hit_lanes_avx(node, max_fraction),
            visit,
        );
    }

    #[inline(always)]
    fn traverse(&self, hit_lanes: impl Fn(&Node, f32) -> u32, mut visit: impl FnMut(u32) -> f32) {
        // The stack starts with the root, which is node 0.
        let mut stack = [0_u32; STACK_SIZE];
        let mut stack_len = 1;
        let mut max_fraction = WHOLE_PATH;
        while stack_len > 0 {
            stack_len -= 1;
            let node = &self.nodes[stack[stack_len] as usize];
            let mut lanes = hit_lanes(node, max_fraction) & node.used_lanes;
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize % WIDTH];
                lanes &= lanes - 1;
                if child & LEAF_BIT == 0 {
                    stack[stack_len] = child;
                    stack_len += 1;
                } else {
                    max_fraction = visit(child & !LEAF_BIT);
                    if max_fraction < 0.0 {
                        return;
                    }
                }
            }
        }
    }
}
