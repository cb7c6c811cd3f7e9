//! One node of the bounding volume hierarchy, and the slab test of a moving box against its children.

use glam::{Vec3, Vec3A, Vec4};

use super::simd::{Lanes, WIDTH, set_lanes};
use super::sweep::BoxPath;
use crate::Aabb;

/// This finite stand-in for 1/0 keeps NaN out of the slab test.
const MAX_INVERSE_TRAVEL: f32 = 1e20;

#[derive(Debug, Default)]
#[repr(align(64))]
pub(super) struct Node {
    /// The children's bounds are stored by axis, and then by child.
    min: [Lanes; 3],
    max: [Lanes; 3],
    children: [u32; WIDTH],
    /// One bit is set for each child in use.
    used_lanes: u32,
}

/// A moving box, in the form that the slab test needs.
pub(super) struct BoxRay {
    start_max: Vec3A,
    start_min: Vec3A,
    inverse_travel: Vec3A,
}

impl BoxRay {
    #[inline(always)]
    pub fn new(path: &BoxPath) -> Self {
        let limit = Vec3A::splat(MAX_INVERSE_TRAVEL);
        Self {
            start_max: path.from + path.half_size,
            start_min: path.from - path.half_size,
            inverse_travel: (path.to - path.from).recip().clamp(-limit, limit),
        }
    }
}

impl Node {
    pub fn add_child(&mut self, child: u32, bounds: Aabb) {
        let lane = self.used_lanes.count_ones() as usize;
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
        self.children[lane] = child;
        self.used_lanes |= 1 << lane;
    }

    /// Lists each child with its bounds.
    pub fn children(&self) -> impl Iterator<Item = (u32, Aabb)> {
        set_lanes(self.used_lanes).map(|lane| {
            let corner = |[x, y, z]: &[Lanes; 3]| Vec3::new(x[lane], y[lane], z[lane]);
            let bounds = Aabb::new(corner(&self.min), corner(&self.max));
            (self.children[lane], bounds)
        })
    }

    /// Lists the children whose bits are set in `lanes`.
    #[inline(always)]
    pub fn children_in(&self, lanes: u32) -> impl Iterator<Item = u32> {
        set_lanes(lanes & self.used_lanes).map(|lane| self.children[lane])
    }

    /// Returns a bit for each child that the box meets within `max_fraction` of its path.
    #[inline(always)]
    pub fn hit_lanes(&self, ray: &BoxRay, max_fraction: f32) -> u32 {
        let test_four = |first_lane: usize| {
            let mut enter = Vec4::ZERO;
            let mut leave = Vec4::splat(max_fraction);
            for axis in 0..3 {
                let min = Vec4::from_slice(&self.min[axis][first_lane..]);
                let max = Vec4::from_slice(&self.max[axis][first_lane..]);
                let at_min = (min - ray.start_max[axis]) * ray.inverse_travel[axis];
                let at_max = (max - ray.start_min[axis]) * ray.inverse_travel[axis];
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
    pub fn hit_lanes_avx(&self, ray: &BoxRay, max_fraction: f32) -> u32 {
        use std::arch::x86_64::*;

        use super::simd::load_avx;

        let mut enter = _mm256_setzero_ps();
        let mut leave = _mm256_set1_ps(max_fraction);
        for axis in 0..3 {
            let crossing_fractions = |sides: Lanes, start: f32| {
                let distances = _mm256_sub_ps(load_avx(sides), _mm256_set1_ps(start));
                _mm256_mul_ps(distances, _mm256_set1_ps(ray.inverse_travel[axis]))
            };
            let at_min = crossing_fractions(self.min[axis], ray.start_max[axis]);
            let at_max = crossing_fractions(self.max[axis], ray.start_min[axis]);
            enter = _mm256_max_ps(enter, _mm256_min_ps(at_min, at_max));
            leave = _mm256_min_ps(leave, _mm256_max_ps(at_min, at_max));
        }
        _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LE_OQ>(enter, leave)) as u32
    }
}
