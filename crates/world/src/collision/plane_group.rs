//! Eight planes of a brush side by side, and clipping the path of a box against them.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use glam::{Vec3, Vec4};

use super::simd::{Lanes, WIDTH, set_lanes};
use super::sweep::BoxPath;
use super::{Face, Sweep};
use crate::Plane;

/// An unused lane has every point behind it.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct PlaneGroup {
    /// These hold the X, Y and Z components of the normals.
    normal: [Lanes; 3],
    distance: Lanes,
}

/// The part of a path that lies behind some planes.
#[derive(Clone, Copy)]
pub(super) struct Clip {
    /// This is negative if the box starts behind every plane.
    pub enter_fraction: f32,
    /// The box crosses this plane at `enter_fraction`.
    pub entered_plane: usize,
    pub leave_fraction: f32,
    /// The box starts behind one of the planes, and ends in front of it.
    pub gets_out: bool,
}

impl Clip {
    pub const WHOLE_PATH: Self = Self {
        enter_fraction: -1.0,
        entered_plane: 0,
        leave_fraction: 1.0,
        gets_out: false,
    };

    /// Keeps only what is also in `other`, whose planes are numbered from `first_plane`.
    #[inline(always)]
    pub fn intersect(&mut self, other: Self, first_plane: usize) {
        if other.enter_fraction > self.enter_fraction {
            self.enter_fraction = other.enter_fraction;
            self.entered_plane = first_plane + other.entered_plane;
        }
        if other.leave_fraction < self.leave_fraction {
            self.leave_fraction = other.leave_fraction;
        }
        self.gets_out |= other.gets_out;
    }
}

impl PlaneGroup {
    pub fn new(faces: &[Face]) -> Self {
        let mut group = Self {
            normal: [[0.0; WIDTH]; 3],
            distance: [1.0; WIDTH],
        };
        for (lane, face) in faces.iter().enumerate() {
            for axis in 0..3 {
                group.normal[axis][lane] = face.plane.normal[axis];
            }
            group.distance[lane] = face.plane.distance;
        }
        group
    }

    #[inline]
    pub fn plane(&self, lane: usize) -> Plane {
        let [x, y, z] = &self.normal;
        Plane {
            normal: Vec3::new(x[lane], y[lane], z[lane]),
            distance: self.distance[lane],
        }
    }

    /// Clips the path against each plane, pushed out by the size of the box. The box leaves
    /// `exit_margin` before it is through a plane. Returns `None` if it stays in front of one.
    #[inline(always)]
    pub fn clip(&self, path: &BoxPath, exit_margin: f32) -> Option<Clip> {
        let mut clip = Clip::WHOLE_PATH;
        for first_lane in [0, 4] {
            let load = |lanes: &Lanes| Vec4::from_slice(&lanes[first_lane..]);
            let [x, y, z] = self.normal.each_ref().map(load);
            let size = path.half_size;
            let pushed_out =
                load(&self.distance) + x.abs() * size.x + y.abs() * size.y + z.abs() * size.z;
            let starts = x * path.from.x + y * path.from.y + z * path.from.z - pushed_out;
            let ends = x * path.to.x + y * path.to.y + z * path.to.z - pushed_out;
            let starts_in_front = starts.cmpgt(Vec4::ZERO);
            let ends_clear = ends.cmpge(Vec4::splat(Sweep::SKIN)) | ends.cmpge(starts);
            if (starts_in_front & ends_clear).any() {
                return None;
            }
            for lane in set_lanes((starts_in_front | ends.cmpgt(Vec4::ZERO)).bitmask()) {
                let crossing = clip_at_plane(starts[lane], ends[lane], exit_margin);
                clip.intersect(crossing, first_lane + lane);
            }
        }
        Some(clip)
    }

    /// Does the operations of [`Self::clip`] on all eight lanes at once, with the same result.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx")]
    #[inline]
    pub fn clip_avx(&self, path: &BoxPath, exit_margin: f32) -> Option<Clip> {
        use super::simd::load_avx;

        let splat = |value: f32| _mm256_set1_ps(value);
        let sign_bit = splat(-0.0);
        let zero = _mm256_setzero_ps();
        let mut pushed_out = load_avx(self.distance);
        // Adding to -0.0 changes no bit, so these sums equal the portable ones.
        let mut starts = splat(-0.0);
        let mut ends = splat(-0.0);
        for axis in 0..3 {
            let normal = load_avx(self.normal[axis]);
            let magnitude = _mm256_andnot_ps(sign_bit, normal);
            let reach = _mm256_mul_ps(magnitude, splat(path.half_size[axis]));
            pushed_out = _mm256_add_ps(pushed_out, reach);
            starts = _mm256_add_ps(starts, _mm256_mul_ps(normal, splat(path.from[axis])));
            ends = _mm256_add_ps(ends, _mm256_mul_ps(normal, splat(path.to[axis])));
        }
        let starts = _mm256_sub_ps(starts, pushed_out);
        let ends = _mm256_sub_ps(ends, pushed_out);
        let enters = _mm256_cmp_ps::<_CMP_GT_OQ>(starts, zero);
        let ends_clear =
            _mm256_cmp_ps::<_CMP_GE_OQ>(ends, _mm256_min_ps(starts, splat(Sweep::SKIN)));
        if _mm256_movemask_ps(_mm256_and_ps(enters, ends_clear)) != 0 {
            return None;
        }

        let leaves = _mm256_andnot_ps(enters, _mm256_cmp_ps::<_CMP_GT_OQ>(ends, zero));
        let margins = _mm256_blendv_ps(splat(exit_margin), splat(-Sweep::SKIN), enters);
        let fractions = _mm256_div_ps(_mm256_add_ps(starts, margins), _mm256_sub_ps(starts, ends));
        let entries = _mm256_blendv_ps(splat(-1.0), _mm256_max_ps(fractions, zero), enters);
        let exits = _mm256_blendv_ps(splat(1.0), fractions, leaves);
        let last_entry = fold_lanes_avx(entries, |a, b| _mm256_max_ps(a, b));
        let first_exit = fold_lanes_avx(exits, |a, b| _mm256_min_ps(a, b));
        let entered_lanes = _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_EQ_OQ>(entries, last_entry));
        Some(Clip {
            enter_fraction: _mm256_cvtss_f32(last_entry),
            entered_plane: entered_lanes.trailing_zeros() as usize % WIDTH,
            leave_fraction: _mm256_cvtss_f32(first_exit),
            gets_out: _mm256_movemask_ps(leaves) != 0,
        })
    }
}

/// `start` and `end` are the box's heights over a plane, of which at least one is positive.
#[inline(always)]
fn clip_at_plane(start: f32, end: f32, exit_margin: f32) -> Clip {
    if start > 0.0 {
        Clip {
            enter_fraction: ((start - Sweep::SKIN) / (start - end)).max(0.0),
            ..Clip::WHOLE_PATH
        }
    } else {
        Clip {
            leave_fraction: (start + exit_margin) / (start - end),
            gets_out: true,
            ..Clip::WHOLE_PATH
        }
    }
}

/// Combines all eight lanes, and returns the result in each.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx")]
#[inline]
fn fold_lanes_avx(lanes: __m256, combine: impl Fn(__m256, __m256) -> __m256) -> __m256 {
    const SWAP_HALVES: i32 = 1;
    const SWAP_PAIRS: i32 = 0b01_00_11_10;
    const SWAP_NEIGHBOURS: i32 = 0b10_11_00_01;

    let lanes = combine(lanes, _mm256_permute2f128_ps::<SWAP_HALVES>(lanes, lanes));
    let lanes = combine(lanes, _mm256_permute_ps::<SWAP_PAIRS>(lanes));
    combine(lanes, _mm256_permute_ps::<SWAP_NEIGHBOURS>(lanes))
}
