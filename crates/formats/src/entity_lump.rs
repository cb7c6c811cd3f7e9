//! Writing entities: as text, and into a copy of a compiled map.

use fragmind_world::Entity;

use crate::error::Parsed;
use crate::lump::Record;
use crate::{quake_bsp, source_bsp};

pub(crate) fn source(entities: impl Iterator<Item = Entity>) -> String {
    // The games know no way to escape a quote.
    let quoted =
        |text: &str| format!("\"{}\"", if text.contains("\\\"") { text.to_owned() } else { text.replace('"', "'") });
    let block = |entity: Entity| {
        let pairs: String =
            entity.pairs.iter().map(|(key, value)| format!("{} {}\n", quoted(key), quoted(value))).collect();
        format!("{{\n{pairs}}}\n")
    };
    entities.map(block).collect()
}

/// `file`, which has been read before, with new entities after its last lump. All else stays as it is, but for BSPX
/// lumps, which are found by following the last lump and so move along.
pub(crate) fn replace(file: &[u8], entities: &[u8]) -> Parsed<Vec<u8>> {
    let (field, end) = match &file[..4] {
        b"VBSP" => (source_bsp::entity_field(Record(file)), file.len()),
        b"IBSP" => (2, file.len()),
        _ => quake_bsp::entity_field_and_end(file)?,
    };
    let (lumps, mut extension) = (&file[..end.min(file.len())], file.get(end..).unwrap_or_default().to_vec());
    let (old_start, old_length) = (Record(file).int(field) as usize, Record(file).int(field + 1) as usize);
    let is_last = (old_start + old_length).next_multiple_of(4) == end;
    let (start, length) = (if is_last { old_start } else { end.next_multiple_of(4) }, entities.len() + 1);
    let mut copy = lumps.to_vec();
    copy.resize(start, 0);
    copy.extend(entities);
    copy.resize((start + length).next_multiple_of(4), 0);
    let set =
        |bytes: &mut [u8], field: usize, value: usize| bytes.as_chunks_mut().0[field] = (value as u32).to_le_bytes();
    set(&mut copy, field, start);
    set(&mut copy, field + 1, length);
    if file.starts_with(b"VBSP") {
        // The size of the old lump when unpacked.
        set(&mut copy, 5, 0);
    }
    if let Some((header, entries)) =
        extension.split_first_chunk_mut::<8>().filter(|(header, _)| header.starts_with(b"BSPX"))
    {
        for entry in entries.chunks_exact_mut(32).take(Record(header).int(1) as usize) {
            let moved = Record(entry).int(6) as u32 as usize + copy.len() - end;
            set(entry, 6, moved);
        }
    }
    Ok([copy, extension].concat())
}
