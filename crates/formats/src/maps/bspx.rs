//! BSPX, the extra lumps that modern compilers put after the last lump of a Quake map. A map
//! without clip hulls has its collision there, as a list of brushes.

use fragmind_world::{Brush, Face, Surface};

use super::lump::{self, Lump};
use super::quake_directory::translate_contents;
use crate::binary::{Record, set_int};
use crate::error::{BspError, LumpDamage};
use crate::map_data::Shape;

const TAG: &[u8] = b"BSPX";
const HEADER_BYTES: usize = 8;
const HEADER_ENTRY_COUNT: usize = 1;
const ENTRY_BYTES: usize = 32;
const ENTRY_START: usize = 6;

const BRUSH_LIST_TAG: &[u8] = b"BRUSHLIST\0";
const BRUSH_LIST_NAME: &str = "brush list";
const MODEL_HEADER_BYTES: usize = 16;
const MODEL_NUMBER: usize = 1;
const MODEL_BRUSH_COUNT: usize = 2;
const BRUSH_HEADER_BYTES: usize = 28;
const BRUSH_CONTENTS_SHORT: usize = 12;
const BRUSH_PLANE_COUNT_SHORT: usize = 13;
const PLANE_BYTES: usize = 16;
const MAX_BRUSH_PLANES: i32 = 256;

/// Reads the brushes of each model. The BSPX header is at `bspx_start`.
pub(super) fn read_brush_list(
    file: &[u8],
    bspx_start: usize,
    model_count: usize,
) -> Result<Vec<Shape>, BspError> {
    let entry = find_entry(file, bspx_start, BRUSH_LIST_TAG).ok_or(BspError::NoCollision)?;
    let mut reader = BrushListReader {
        remaining: lump::locate(file, entry, ENTRY_START, BRUSH_LIST_NAME)?,
    };
    let mut models = vec![Vec::new(); model_count];
    while !reader.remaining.is_empty() {
        let header = Record(reader.take(MODEL_HEADER_BYTES)?);
        let model = header.int(MODEL_NUMBER) as usize;
        let Some(brushes) = models.get_mut(model) else {
            return Err(damaged(LumpDamage::UnknownModel {
                model,
                count: model_count,
            }));
        };
        for index in 0..header.int(MODEL_BRUSH_COUNT) {
            brushes.extend(reader.read_brush(index)?);
        }
    }
    Ok(models
        .into_iter()
        .map(|brushes| Shape::Brushes(brushes.into()))
        .collect())
}

/// Corrects the offsets in BSPX data that moves within its file. Other bytes are left alone.
pub(super) fn relocate(bspx: &mut [u8], old_start: usize, new_start: usize) {
    let Some(count) = entry_count(bspx) else {
        return;
    };
    let (entries, _) = bspx[HEADER_BYTES..].as_chunks_mut::<ENTRY_BYTES>();
    for entry in entries.iter_mut().take(count) {
        let lump_start = Record(entry).unsigned_int(ENTRY_START) as usize;
        set_int(entry, ENTRY_START, lump_start + new_start - old_start);
    }
}

/// Returns `None` unless the bytes start with a BSPX header.
fn entry_count(bspx: &[u8]) -> Option<usize> {
    let header = Record(bspx.get(..HEADER_BYTES)?);
    header
        .starts_with(TAG)
        .then(|| header.unsigned_int(HEADER_ENTRY_COUNT) as usize)
}

fn find_entry<'a>(file: &'a [u8], bspx_start: usize, tag: &[u8]) -> Option<Record<'a>> {
    let bspx = file.get(bspx_start..)?;
    let count = entry_count(bspx)?;
    let (entries, _) = bspx[HEADER_BYTES..].as_chunks::<ENTRY_BYTES>();
    let entry = entries
        .iter()
        .take(count)
        .find(|entry| entry.starts_with(tag))?;
    Some(Record(entry))
}

fn damaged(damage: LumpDamage) -> BspError {
    BspError::DamagedLump {
        lump: BRUSH_LIST_NAME,
        damage,
    }
}

struct BrushListReader<'a> {
    remaining: &'a [u8],
}

impl<'a> BrushListReader<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8], BspError> {
        self.remaining
            .split_off(..length)
            .ok_or_else(|| damaged(LumpDamage::BrushCutShort))
    }

    /// Returns `None` for a brush that encloses nothing.
    fn read_brush(&mut self, brush: i32) -> Result<Option<Brush>, BspError> {
        let header = Record(self.take(BRUSH_HEADER_BYTES)?);
        let plane_count = header.short(BRUSH_PLANE_COUNT_SHORT);
        if plane_count > MAX_BRUSH_PLANES {
            let count = plane_count as usize;
            return Err(damaged(LumpDamage::TooManySides { brush, count }));
        }
        let plane_bytes = self.take(PLANE_BYTES * plane_count as usize)?;
        let listed_planes = Lump {
            name: BRUSH_LIST_NAME,
            bytes: plane_bytes,
            record_size: PLANE_BYTES,
        };

        // The list leaves out the planes of the brush's bounds.
        let face = |plane| Face {
            plane,
            surface: Surface::empty(),
        };
        let mut faces: Vec<Face> = lump::read_bounds(header).planes().map(face).collect();
        for index in 0..plane_count {
            faces.push(face(listed_planes.plane(index)?));
        }
        let contents = translate_contents(header.signed_short(BRUSH_CONTENTS_SHORT).into());
        Ok(Brush::new(&faces, contents))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brush_with_too_many_planes_is_refused_and_not_read_in_part() {
        let mut bytes = vec![0; BRUSH_HEADER_BYTES + 300 * PLANE_BYTES];
        bytes[2 * BRUSH_PLANE_COUNT_SHORT..][..2].copy_from_slice(&300_u16.to_le_bytes());
        let mut reader = BrushListReader { remaining: &bytes };
        let error = reader.read_brush(7).err().unwrap();
        assert!(error.to_string().contains("brush 7 has 300 sides"));
    }
}
