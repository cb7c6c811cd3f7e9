//! Chooses at run time between AVX and the vector instructions that every processor has. Both give
//! the same results. This is the only file of the crate with `unsafe` code.
#![cfg_attr(
    target_arch = "x86_64",
    expect(
        unsafe_code,
        reason = "instructions that are chosen at run time can be called in no other way"
    )
)]

use super::bvh_node::{BoxRay, Node};
use super::cell_items::{ByteBox, ItemGroup};
use super::plane_group::{Clip, PlaneGroup};
use super::sweep::BoxPath;

/// The vector code handles this many boxes or planes at once.
pub(super) const WIDTH: usize = 8;

pub(super) type Lanes = [f32; WIDTH];

#[derive(Clone, Copy, Debug)]
pub(super) struct Simd {
    /// This is true only if the processor has been seen to have AVX.
    #[cfg(target_arch = "x86_64")]
    has_avx: bool,
}

impl Simd {
    pub const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        has_avx: false,
    };

    /// Chooses AVX if the processor has it, unless `FRAGMIND_NO_AVX` is set.
    pub fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx: is_x86_feature_detected!("avx")
                && std::env::var_os("FRAGMIND_NO_AVX").is_none(),
        }
    }

    /// Runs `query`, and all that is inlined into it, as code for the chosen instructions.
    #[inline(always)]
    pub fn run<T>(self, query: impl FnOnce(Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx {
            // SAFETY: The processor has AVX.
            return unsafe { run_with_avx(query) };
        }
        run_portably(query)
    }

    /// Returns a bit for each child that the box meets within `max_fraction` of its path.
    #[inline(always)]
    pub fn hit_lanes(self, node: &Node, ray: &BoxRay, max_fraction: f32) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx {
            // SAFETY: The processor has AVX.
            return unsafe { node.hit_lanes_avx(ray, max_fraction) };
        }
        node.hit_lanes(ray, max_fraction)
    }

    /// Does what [`ItemGroup::overlapping_lanes`] does.
    #[inline(always)]
    pub fn overlapping_lanes(self, group: &ItemGroup, bounds: ByteBox) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx {
            // SAFETY: The processor has AVX.
            return unsafe { group.overlapping_lanes_avx(bounds) };
        }
        group.overlapping_lanes(bounds)
    }

    /// Does what [`PlaneGroup::clip`] does.
    #[inline(always)]
    pub fn clip(self, planes: &PlaneGroup, path: &BoxPath, exit_margin: f32) -> Option<Clip> {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx {
            // SAFETY: The processor has AVX.
            return unsafe { planes.clip_avx(path, exit_margin) };
        }
        planes.clip(path, exit_margin)
    }
}

#[inline(never)]
fn run_portably<T>(query: impl FnOnce(Simd) -> T) -> T {
    query(Simd::PORTABLE)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx")]
fn run_with_avx<T>(query: impl FnOnce(Simd) -> T) -> T {
    query(Simd { has_avx: true })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx")]
#[inline]
pub(super) fn load_avx([a, b, c, d, e, f, g, h]: Lanes) -> std::arch::x86_64::__m256 {
    std::arch::x86_64::_mm256_setr_ps(a, b, c, d, e, f, g, h)
}

/// Lists the lanes whose bits are set, the lowest first.
#[inline(always)]
pub(super) fn set_lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        // The remainder lets the compiler drop bounds checks.
        let lane = bits.trailing_zeros() as usize % WIDTH;
        bits &= bits - 1;
        Some(lane)
    })
}
