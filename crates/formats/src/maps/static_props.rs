//! Counts the static props in a Source map's game lump. Their models are in other files.

use super::source_directory::decompress;
use crate::binary::Record;

const COUNT_BYTES: usize = 4;
const ENTRY_BYTES: usize = 16;
const ENTRY_START: usize = 2;
const ENTRY_UNPACKED_SIZE: usize = 3;
const STATIC_PROPS_TAG: &[u8] = b"prps";
const MODEL_NAME_BYTES: usize = 128;
const LEAF_INDEX_BYTES: usize = 2;
/// This byte of a prop is 0 if the prop is not solid.
const PROP_SOLIDITY_BYTE: usize = 30;

/// Returns `None` if the list is missing or unreadable. That is no error, since props are only
/// counted.
pub(super) fn count_solid(file: &[u8], game_lump: &[u8]) -> Option<usize> {
    let (entries, _) = game_lump.get(COUNT_BYTES..)?.as_chunks::<ENTRY_BYTES>();
    let entry = Record(
        entries
            .iter()
            .find(|entry| entry.starts_with(STATIC_PROPS_TAG))?,
    );
    let stored = file.get(entry.int(ENTRY_START) as usize..)?;
    let unpacked = decompress(stored, "static props").ok()?;

    let mut remaining = unpacked.get(..entry.int(ENTRY_UNPACKED_SIZE) as usize)?;
    skip_table(&mut remaining, MODEL_NAME_BYTES)?;
    skip_table(&mut remaining, LEAF_INDEX_BYTES)?;
    let prop_count = take_count(&mut remaining)?;

    // A prop's size depends on the game, but the props fill the rest of the list.
    let prop_size = remaining.len().checked_div(prop_count)?;
    if prop_size <= PROP_SOLIDITY_BYTE {
        return None;
    }
    Some(
        remaining
            .chunks_exact(prop_size)
            .filter(|prop| prop[PROP_SOLIDITY_BYTE] != 0)
            .count(),
    )
}

fn take_count(remaining: &mut &[u8]) -> Option<usize> {
    Some(Record(remaining.split_off(..COUNT_BYTES)?).int(0) as usize)
}

/// Skips a count and that many records.
fn skip_table(remaining: &mut &[u8], record_size: usize) -> Option<()> {
    let count = take_count(remaining)?;
    remaining.split_off(..count.checked_mul(record_size)?)?;
    Some(())
}
