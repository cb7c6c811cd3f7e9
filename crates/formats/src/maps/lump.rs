//! The tables that compiled maps are made of. Every index into one is checked.

use std::ops::Range;

use fragmind_world::{Aabb, MAX_COORDINATE, Plane, Vec3};

use crate::binary::Record;
use crate::error::{BspError, LumpDamage};
use crate::limits;

const MAX_PLANE_DISTANCE: f32 = 2.0 * MAX_COORDINATE;

// In every format, a plane's record and a model's record start with these fields.
const PLANE_NORMAL: usize = 0;
const PLANE_DISTANCE: usize = 3;
const BOUNDS_MIN: usize = 0;
const BOUNDS_MAX: usize = 3;

/// Returns the first `size` bytes of the file.
pub(super) fn header(file: &[u8], size: usize) -> Result<Record<'_>, BspError> {
    file.get(..size)
        .map(Record)
        .ok_or(BspError::HeaderCutShort {
            file_size: file.len(),
        })
}

/// Returns the bytes of a lump whose start is in `field` of a directory, followed by its length.
pub(super) fn locate<'a>(
    file: &'a [u8],
    directory: Record<'_>,
    field: usize,
    name: &str,
) -> Result<&'a [u8], BspError> {
    let start = directory.unsigned_int(field) as usize;
    let length = directory.unsigned_int(field + 1) as usize;
    if length == 0 {
        return Ok(&[]);
    }
    let end = start.saturating_add(length);
    file.get(start..end).ok_or_else(|| BspError::LumpCutShort {
        lump: name.to_owned(),
        end,
        file_size: file.len(),
    })
}

/// Translates a file's bit field. Each of `meanings` pairs a mask with the flag that it stands for.
pub(super) fn translate_flags<T: Copy + FromIterator<T>>(bits: i32, meanings: &[(i32, T)]) -> T {
    meanings
        .iter()
        .filter(|(mask, _)| bits & mask != 0)
        .map(|&(_, flag)| flag)
        .collect()
}

/// Describes one of a format's lumps.
#[derive(Clone, Copy)]
pub(super) struct LumpLayout {
    /// The lump's index in the file's directory.
    pub number: usize,
    pub name: &'static str,
    pub record_size: usize,
}

impl LumpLayout {
    pub const fn new(number: usize, name: &'static str, record_size: usize) -> Self {
        Self {
            number,
            name,
            record_size,
        }
    }

    pub fn view(self, bytes: &[u8]) -> Lump<'_> {
        Lump {
            name: self.name,
            bytes,
            record_size: self.record_size,
        }
    }
}

/// A table of records of one size.
#[derive(Clone, Copy)]
pub(super) struct Lump<'a> {
    pub name: &'static str,
    pub bytes: &'a [u8],
    pub record_size: usize,
}

impl<'a> Lump<'a> {
    pub fn len(&self) -> usize {
        self.bytes.len() / self.record_size
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.bytes.chunks_exact(self.record_size).map(Record)
    }

    pub fn damaged(&self, damage: LumpDamage) -> BspError {
        BspError::DamagedLump {
            lump: self.name,
            damage,
        }
    }

    /// Returns the indices of `count` records from `first` on, if the lump has them all.
    pub fn range(&self, first: i32, count: i32) -> Result<Range<i32>, BspError> {
        if count == 0 {
            return Ok(0..0);
        }
        match first.checked_add(count) {
            Some(end) if first >= 0 && count > 0 && end as usize <= self.len() => Ok(first..end),
            _ => Err(self.damaged(LumpDamage::MissingRecords {
                available: self.len(),
                first,
                count,
            })),
        }
    }

    pub fn get(&self, index: i32) -> Result<Record<'a>, BspError> {
        self.range(index, 1)?;
        Ok(Record(&self.bytes[index as usize * self.record_size..]))
    }

    /// Reads the position that a record starts with.
    pub fn vertex(&self, index: i32) -> Result<Vec3, BspError> {
        let point = self.get(index)?.vector(0);
        if !limits::is_within_map(point) {
            return Err(self.damaged(LumpDamage::BadPoint { point }));
        }
        Ok(point)
    }

    /// Reads the plane that a record starts with.
    pub fn plane(&self, index: i32) -> Result<Plane, BspError> {
        let record = self.get(index)?;
        let plane = Plane {
            normal: record.vector(PLANE_NORMAL),
            distance: record.float(PLANE_DISTANCE),
        };
        let is_valid = plane.normal.is_normalized() && plane.distance.abs() <= MAX_PLANE_DISTANCE;
        if !is_valid {
            return Err(self.damaged(LumpDamage::BadPlane { index }));
        }
        Ok(plane)
    }
}

/// Reads the two corners that a record starts with. Compilers leave nonsense there for an empty
/// model, which becomes a point.
pub(super) fn read_bounds(record: Record<'_>) -> Aabb {
    let corners = [record.vector(BOUNDS_MIN), record.vector(BOUNDS_MAX)];
    if corners.into_iter().all(limits::is_within_map) {
        Aabb::around(corners)
    } else {
        Aabb::POINT
    }
}
