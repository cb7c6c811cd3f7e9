//! The tables that compiled maps are made of. Every index into one is checked.

use std::ops::Range;

use fragmind_world::{Aabb, Plane, Vec3};

use crate::LARGEST_COORDINATE;
use crate::error::Parsed;

/// The bytes of a lump, from its place in the header.
pub(crate) fn slice<'a>(file: &'a [u8], start: i32, length: i32, name: &str) -> Parsed<&'a [u8]> {
    let (start, length) = (start as u32 as usize, length as u32 as usize);
    let end = start.saturating_add(length);
    file.get(start..end).or((length == 0).then_some(&[])).ok_or_else(|| {
        format!("the file is cut short: the {name} lump ends at byte {end} of {}; copy it again", file.len())
    })
}

pub(crate) fn header(file: &[u8], size: usize) -> Parsed<Record<'_>> {
    let cut_short = || format!("the file is cut short: its {} bytes do not hold a header; copy it again", file.len());
    file.get(..size).map(Record).ok_or_else(cut_short)
}

/// A table of records of one size.
#[derive(Clone, Copy)]
pub(crate) struct Lump<'a> {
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

    pub fn damaged(&self, problem: impl std::fmt::Display) -> String {
        format!("the {} lump is damaged: {problem}; copy or compile the map again", self.name)
    }

    pub fn span(&self, first: i32, count: i32) -> Parsed<Range<i32>> {
        match first.checked_add(count) {
            _ if count == 0 => Ok(0..0),
            Some(end) if first >= 0 && count > 0 && end as usize <= self.len() => Ok(first..end),
            _ => {
                Err(self
                    .damaged(format!("it has {} records, but {count} from number {first} are asked for", self.len())))
            }
        }
    }

    pub fn get(&self, index: i32) -> Parsed<Record<'a>> {
        self.span(index, 1).map(|_| Record(&self.bytes[index as usize * self.record_size..]))
    }

    pub fn point(&self, record: Record<'_>, field: usize) -> Parsed<Vec3> {
        let point = record.vector(field);
        let is_sane = point.is_finite() && point.abs().max_element() <= LARGEST_COORDINATE;
        if is_sane { Ok(point) } else { Err(self.damaged(format!("{point} is not a place in a map"))) }
    }

    /// The two corners that a model's record starts with. Compilers leave nonsense there for one that is empty.
    pub fn bounds(&self, model: Record<'_>) -> Aabb {
        self.point(model, 0).and_then(|min| Ok(Aabb::around([min, self.point(model, 3)?]))).unwrap_or(Aabb::POINT)
    }

    /// From a record that starts with a normal and a distance.
    pub fn plane(&self, index: i32) -> Parsed<Plane> {
        let plane = self.get(index).map(|record| Plane { normal: record.vector(0), distance: record.float(3) })?;
        let is_sane = plane.normal.is_normalized() && plane.distance.abs() <= 2.0 * LARGEST_COORDINATE;
        if is_sane { Ok(plane) } else { Err(self.damaged(format!("plane {index} is not a plane"))) }
    }
}

/// Little-endian fields, each counted in its own size.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a>(pub &'a [u8]);

impl Record<'_> {
    pub fn int(self, field: usize) -> i32 {
        i32::from_le_bytes(self.0.as_chunks().0[field])
    }

    pub fn short(self, field: usize) -> i32 {
        u16::from_le_bytes(self.0.as_chunks().0[field]).into()
    }

    pub fn float(self, field: usize) -> f32 {
        f32::from_bits(self.int(field) as u32)
    }

    pub fn vector(self, field: usize) -> Vec3 {
        Vec3::new(self.float(field), self.float(field + 1), self.float(field + 2))
    }
}

/// The flags whose bits are set.
pub(crate) fn flags<T: Copy + FromIterator<T>>(bits: i32, meanings: &[(i32, T)]) -> T {
    meanings.iter().filter(|(bit, _)| bits & bit != 0).map(|&(_, flag)| flag).collect()
}
