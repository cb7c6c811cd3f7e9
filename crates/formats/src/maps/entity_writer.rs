//! Writes entities as text, and into a copy of a compiled map.

use fragmind_world::Entity;

use super::quake_directory::QuakeDirectory;
use super::{bspx, quake3_bsp, source_directory};
use crate::binary::{Record, set_int};
use crate::error::BspError;

const LUMP_ALIGNMENT: usize = 4;

pub(crate) fn to_text(entities: impl IntoIterator<Item = Entity>) -> String {
    let mut text = String::new();
    for entity in entities {
        text += "{\n";
        for (key, value) in &entity.pairs {
            text += &format!("{} {}\n", quoted(key), quoted(value));
        }
        text += "}\n";
    }
    text
}

/// Quotes a key or a value. The games know no way to escape a quote, so one becomes an apostrophe
/// unless an editor has escaped it.
fn quoted(text: &str) -> String {
    if text.contains("\\\"") {
        format!("\"{text}\"")
    } else {
        format!("\"{}\"", text.replace('"', "'"))
    }
}

/// Copies a compiled map that has been read before, with new entities after its last lump. All else
/// stays in place, except for BSPX lumps, which must follow the last lump and so move along.
pub(crate) fn copy_with_entities(file: &[u8], entity_text: &[u8]) -> Result<Vec<u8>, BspError> {
    let FileLayout {
        entities_field,
        lumps_end,
    } = FileLayout::of(file)?;
    let old_start = Record(file).int(entities_field) as usize;
    let old_length = Record(file).int(entities_field + 1) as usize;
    let was_last_lump = (old_start + old_length).next_multiple_of(LUMP_ALIGNMENT) == lumps_end;
    let start = if was_last_lump {
        old_start
    } else {
        lumps_end.next_multiple_of(LUMP_ALIGNMENT)
    };
    let length_with_terminator = entity_text.len() + 1;

    let mut copy = file[..lumps_end.min(file.len())].to_vec();
    copy.resize(start, 0);
    copy.extend(entity_text);
    copy.resize(
        (start + length_with_terminator).next_multiple_of(LUMP_ALIGNMENT),
        0,
    );
    set_int(&mut copy, entities_field, start);
    set_int(&mut copy, entities_field + 1, length_with_terminator);
    if file.starts_with(b"VBSP") {
        // The new lump is not compressed, even if the old one was.
        set_int(&mut copy, source_directory::ENTITIES_UNPACKED_SIZE_FIELD, 0);
    }

    let mut trailer = file.get(lumps_end..).unwrap_or_default().to_vec();
    bspx::relocate(&mut trailer, lumps_end, copy.len());
    copy.extend(trailer);
    Ok(copy)
}

struct FileLayout {
    /// This field of the header holds the start of the entity lump, and the next holds its length.
    entities_field: usize,
    lumps_end: usize,
}

impl FileLayout {
    fn of(file: &[u8]) -> Result<Self, BspError> {
        if file.starts_with(b"VBSP") {
            Ok(Self {
                entities_field: source_directory::first_start_field(Record(file)),
                lumps_end: file.len(),
            })
        } else if file.starts_with(b"IBSP") {
            Ok(Self {
                entities_field: quake3_bsp::FIRST_START_FIELD,
                lumps_end: file.len(),
            })
        } else {
            let directory = QuakeDirectory::read(file)?;
            Ok(Self {
                entities_field: directory.entities_field(),
                lumps_end: directory.lumps_end(),
            })
        }
    }
}
