//! The items near one cell of the grid, sixteen to a group. Their bounds are rounded to
//! bytes, so that a group is tested with a few instructions and takes little of the cache.

use glam::Vec3A;

use super::bvh::BvhItem;

const GROUP_SIZE: usize = 16;
/// Adding this rounds a small number to a whole one, which is left in the lowest bits.
const ROUNDING_BIAS: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;

type Bytes = [u8; GROUP_SIZE];

/// A box in whole units from the lowest corner of the region that a cell covers.
#[derive(Clone, Copy)]
pub(super) struct ByteBox {
    min: [u8; 3],
    max: [u8; 3],
}

impl ByteBox {
    /// Rounds the box between two offsets from that corner. Two boxes that overlap still do afterwards.
    #[inline(always)]
    pub fn rounded(min: Vec3A, max: Vec3A) -> Self {
        let to_bytes = |offset: Vec3A| {
            let clamped = offset.clamp(Vec3A::ZERO, Vec3A::splat(u8::MAX.into())) + ROUNDING_BIAS;
            clamped.to_array().map(|value| value.to_bits() as u8)
        };
        Self {
            min: to_bytes(min),
            max: to_bytes(max),
        }
    }
}

#[derive(Debug)]
#[repr(align(32))]
pub(super) struct ItemGroup {
    /// The bounds are stored by axis, and then by item. An unused lane overlaps nothing.
    min: [Bytes; 3],
    max: [Bytes; 3],
    ids: [u32; GROUP_SIZE],
}

impl ItemGroup {
    /// Packs items in their order. `corner` is the lowest of the cell's region.
    pub fn pack(items: &[BvhItem], corner: Vec3A) -> Box<[Self]> {
        let groups = items.chunks(GROUP_SIZE);
        groups.map(|items| Self::new(items, corner)).collect()
    }

    fn new(items: &[BvhItem], corner: Vec3A) -> Self {
        let mut group = Self {
            min: [[u8::MAX; GROUP_SIZE]; 3],
            max: [[0; GROUP_SIZE]; 3],
            ids: [0; GROUP_SIZE],
        };
        for (lane, item) in items.iter().enumerate() {
            let bounds = ByteBox::rounded(
                Vec3A::from(item.bounds.min) - corner,
                Vec3A::from(item.bounds.max) - corner,
            );
            for axis in 0..3 {
                group.min[axis][lane] = bounds.min[axis];
                group.max[axis][lane] = bounds.max[axis];
            }
            group.ids[lane] = item.id;
        }
        group
    }

    /// Lists the items whose bits are set in `lanes`, the lowest first.
    #[inline(always)]
    pub fn ids_in(&self, mut lanes: u32) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let &id = self.ids.get(lanes.trailing_zeros() as usize)?;
            lanes &= lanes - 1;
            Some(id)
        })
    }

    /// Returns a bit for each item whose bounds overlap `bounds`.
    #[inline(always)]
    pub fn overlapping_lanes(&self, bounds: ByteBox) -> u32 {
        let mut lanes = 0;
        for lane in 0..GROUP_SIZE {
            let overlaps = (0..3).all(|axis| {
                self.min[axis][lane] <= bounds.max[axis] && bounds.min[axis] <= self.max[axis][lane]
            });
            lanes |= u32::from(overlaps) << lane;
        }
        lanes
    }

    /// Does what [`Self::overlapping_lanes`] does, on all lanes at once.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx")]
    #[inline]
    pub fn overlapping_lanes_avx(&self, bounds: ByteBox) -> u32 {
        use std::arch::x86_64::*;

        let load = |bytes: Bytes| {
            let bits = u128::from_le_bytes(bytes);
            _mm_set_epi64x((bits >> u64::BITS) as i64, bits as i64)
        };
        let splat = |byte: u8| _mm_set1_epi8(byte as i8);
        // These subtractions stop at 0, so they give the gap between two boxes.
        let mut gaps = _mm_setzero_si128();
        for axis in 0..3 {
            let above = _mm_subs_epu8(load(self.min[axis]), splat(bounds.max[axis]));
            let below = _mm_subs_epu8(splat(bounds.min[axis]), load(self.max[axis]));
            gaps = _mm_or_si128(gaps, _mm_or_si128(above, below));
        }
        _mm_movemask_epi8(_mm_cmpeq_epi8(gaps, _mm_setzero_si128())) as u32
    }
}
