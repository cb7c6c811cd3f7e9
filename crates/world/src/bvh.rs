//! A four-wide bounding volume hierarchy: one vector operation tests all the children of a node.

use glam::{Vec3, Vec4};

use crate::Aabb;

/// Set in a child that is an item, not a node.
const LEAF: u32 = 1 << 31;
/// Below this depth groups are halved, which bounds the depth, and so the traversal stack, for any input.
const FREE_DEPTH: usize = 10;
const STACK: usize = 3 * (FREE_DEPTH + 16) + 1;

#[derive(Debug)]
struct Node {
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; 4],
    /// One bit for each child in use.
    used: u32,
}

#[derive(Debug)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
}

type Item = (u32, Aabb);

impl Bvh {
    pub fn new(mut items: Vec<Item>) -> Self {
        let mut bvh = Self { nodes: Vec::with_capacity(items.len() / 2) };
        if !items.is_empty() {
            bvh.add_node(&mut items, 0);
        }
        bvh
    }

    fn add_node(&mut self, items: &mut [Item], depth: usize) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node { min: [Vec4::ZERO; 3], max: [Vec4::ZERO; 3], children: [0; 4], used: 0 });
        let mut groups = vec![items];
        while groups.len() < 4 {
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
    pub fn along(&self, from: Vec3, to: Vec3, extent: Vec3, mut visit: impl FnMut(u32) -> f32) {
        if self.nodes.is_empty() {
            return;
        }
        // A finite stand-in for 1/0 keeps NaN out of the slab test.
        let inverse = (to - from).recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20)).to_array().map(Vec4::splat);
        let leading = (from + extent).to_array().map(Vec4::splat);
        let trailing = (from - extent).to_array().map(Vec4::splat);
        let (mut stack, mut top, mut limit) = ([0_u32; STACK], 1, 1.0);
        while top > 0 {
            top -= 1;
            let node = &self.nodes[stack[top] as usize];
            let (mut enter, mut leave) = (Vec4::ZERO, Vec4::splat(limit));
            for axis in 0..3 {
                let low = (node.min[axis] - leading[axis]) * inverse[axis];
                let high = (node.max[axis] - trailing[axis]) * inverse[axis];
                enter = enter.max(low.min(high));
                leave = leave.min(low.max(high));
            }
            let mut lanes = enter.cmple(leave).bitmask() & node.used;
            while lanes != 0 {
                let child = node.children[lanes.trailing_zeros() as usize & 3];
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
