//! An eight-wide bounding volume hierarchy: a few vector operations test all the children of a node.

use glam::{Vec3, Vec4};

use crate::Aabb;

const WIDTH: usize = 8;
/// Set in a child that is an item, not a node.
const LEAF: u32 = 1 << 31;
/// Below this depth groups are halved, which bounds the depth, and so the traversal stack, for any input.
const FREE_DEPTH: usize = 7;
const STACK: usize = (WIDTH - 1) * (FREE_DEPTH + 11) + 1;

type Lanes = [f32; WIDTH];

#[derive(Debug, Default)]
#[repr(align(32))]
struct Node {
    min: [Lanes; 3],
    max: [Lanes; 3],
    children: [u32; WIDTH],
    /// One bit for each child in use.
    used: u32,
}

#[derive(Debug)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    has_avx: bool,
}

type Item = (u32, Aabb);

/// A box on its way, as the slab test needs it.
struct Ray {
    leading: Vec3,
    trailing: Vec3,
    inverse: Vec3,
}

impl Ray {
    /// A bit for each child that is met within `limit`.
    #[inline(always)]
    fn meets(&self, node: &Node, limit: f32) -> u32 {
        let half = |first: usize| {
            let (mut enter, mut leave) = (Vec4::ZERO, Vec4::splat(limit));
            for axis in 0..3 {
                let low = (Vec4::from_slice(&node.min[axis][first..]) - self.leading[axis]) * self.inverse[axis];
                let high = (Vec4::from_slice(&node.max[axis][first..]) - self.trailing[axis]) * self.inverse[axis];
                (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
            }
            enter.cmple(leave).bitmask() << first
        };
        half(0) | half(4)
    }

    /// The same operations on all eight at once, and so the same answer.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx")]
    #[inline]
    fn meets_with_avx(&self, node: &Node, limit: f32) -> u32 {
        use std::arch::x86_64::*;
        let slab = |[a, b, c, d, e, f, g, h]: Lanes, from: f32, inverse: f32| {
            _mm256_mul_ps(
                _mm256_sub_ps(_mm256_setr_ps(a, b, c, d, e, f, g, h), _mm256_set1_ps(from)),
                _mm256_set1_ps(inverse),
            )
        };
        let (mut enter, mut leave) = (_mm256_setzero_ps(), _mm256_set1_ps(limit));
        for axis in 0..3 {
            let low = slab(node.min[axis], self.leading[axis], self.inverse[axis]);
            let high = slab(node.max[axis], self.trailing[axis], self.inverse[axis]);
            (enter, leave) =
                (_mm256_max_ps(enter, _mm256_min_ps(low, high)), _mm256_min_ps(leave, _mm256_max_ps(low, high)));
        }
        _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LE_OQ>(enter, leave)) as u32
    }
}

/// Setting `FRAGMIND_NO_AVX` shows that results do not depend on it.
fn has_avx() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx") && std::env::var_os("FRAGMIND_NO_AVX").is_none();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

impl Bvh {
    pub fn new(mut items: Vec<Item>) -> Self {
        let mut bvh = Self { nodes: Vec::new(), has_avx: has_avx() };
        if !items.is_empty() {
            bvh.add_node(&mut items, 0);
        }
        bvh
    }

    fn add_node(&mut self, items: &mut [Item], depth: usize) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        let mut groups = vec![items];
        while groups.len() < WIDTH {
            groups.sort_by_key(|group| group.len());
            let Some(largest) = groups.pop_if(|group| group.len() > 1) else { break };
            let at = if depth < FREE_DEPTH { sort_for_split(largest) } else { largest.len() / 2 };
            groups.extend(<[_; 2]>::from(largest.split_at_mut(at)));
        }
        for (lane, group) in groups.into_iter().enumerate() {
            let bounds = group.iter().fold(Aabb::EMPTY, |bounds, item| bounds.union(item.1));
            let child = if let [(item, _)] = group { *item | LEAF } else { self.add_node(group, depth + 1) };
            let node = &mut self.nodes[index];
            for axis in 0..3 {
                node.min[axis][lane] = bounds.min[axis];
                node.max[axis][lane] = bounds.max[axis];
            }
            node.children[lane] = child;
            node.used |= 1 << lane;
        }
        index as u32
    }

    /// Visits the items that a box of half size `extent` may touch on its way from `from` to `to`.
    /// `visit` answers with the share of the way that is still of interest; a negative one ends the search.
    #[inline]
    pub fn along(&self, from: Vec3, to: Vec3, extent: Vec3, visit: impl FnMut(u32) -> f32) {
        if self.nodes.is_empty() {
            return;
        }
        // A finite stand-in for 1/0 keeps NaN out of the slab test.
        let inverse = (to - from).recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20));
        let ray = Ray { leading: from + extent, trailing: from - extent, inverse };
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code, reason = "instructions that are chosen at run time can be called in no other way")]
        if self.has_avx {
            // SAFETY: the processor has been seen to have AVX.
            return unsafe { self.descend_with_avx(&ray, visit) };
        }
        self.descend(|node, limit| ray.meets(node, limit), visit);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx")]
    fn descend_with_avx(&self, ray: &Ray, visit: impl FnMut(u32) -> f32) {
        self.descend(|node, limit| ray.meets_with_avx(node, limit), visit);
    }

    #[inline(always)]
    fn descend(&self, meets: impl Fn(&Node, f32) -> u32, mut visit: impl FnMut(u32) -> f32) {
        let (mut stack, mut top, mut limit) = ([0_u32; STACK], 1, 1.0);
        while top > 0 {
            top -= 1;
            let node = &self.nodes[stack[top] as usize];
            let mut lanes = meets(node, limit) & node.used;
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize % WIDTH];
                lanes &= lanes - 1;
                if child & LEAF == 0 {
                    stack[top] = child;
                    top += 1;
                } else {
                    limit = visit(child & !LEAF);
                    if limit < 0.0 {
                        return;
                    }
                }
            }
        }
    }
}

/// Orders `items` along the axis with the cheapest split by the surface area heuristic, and returns that split.
fn sort_for_split(items: &mut [Item]) -> usize {
    let sort = |items: &mut [Item], axis: usize| {
        items.sort_unstable_by(|a, b| a.1.centre()[axis].total_cmp(&b.1.centre()[axis]).then(a.0.cmp(&b.0)));
    };
    // Most queries are a player's box, which makes every item that much larger.
    let area = |bounds: Aabb| {
        let size = bounds.size() + 32.0;
        size.x * size.y + size.y * size.z + size.z * size.x
    };
    let mut best = (f32::INFINITY, 0, items.len() / 2);
    let mut area_from = vec![0.0; items.len()];
    for axis in 0..3 {
        sort(items, axis);
        let (mut before, mut after) = (Aabb::EMPTY, Aabb::EMPTY);
        for (at, item) in items.iter().enumerate().rev() {
            after = after.union(item.1);
            area_from[at] = area(after);
        }
        for at in 1..items.len() {
            before = before.union(items[at - 1].1);
            let cost = area(before) * at as f32 + area_from[at] * (items.len() - at) as f32;
            if cost < best.0 {
                best = (cost, axis, at);
            }
        }
    }
    sort(items, best.1);
    best.2
}
