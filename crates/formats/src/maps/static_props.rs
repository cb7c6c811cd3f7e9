//! Finds the static props in a Source map's game lump. Their models are in other files.

use fragmind_support::text;
use fragmind_world::{Unmodelled, Vec3};

use super::source_directory::decompress;
use crate::binary::{Record, until_nul};
use crate::map_data::UNLOADED_PROP;

const COUNT_BYTES: usize = 4;
const ENTRY_BYTES: usize = 16;
const ENTRY_START: usize = 2;
const ENTRY_UNPACKED_SIZE: usize = 3;
const STATIC_PROPS_TAG: &[u8] = b"prps";
const MODEL_NAME_BYTES: usize = 128;
const LEAF_INDEX_BYTES: usize = 2;
/// A prop starts with its origin, and has the index of its model's name at this byte.
const PROP_MODEL_BYTE: usize = 24;
/// This byte of a prop is 0 if the prop is not solid.
const PROP_SOLIDITY_BYTE: usize = 30;

/// Returns `None` if the list is missing or unreadable. That is no error, since props are only
/// reported.
pub(super) fn find_solid(file: &[u8], game_lump: &[u8]) -> Option<Vec<Unmodelled>> {
    let (entries, _) = game_lump.get(COUNT_BYTES..)?.as_chunks::<ENTRY_BYTES>();
    let entry = Record(
        entries
            .iter()
            .find(|entry| entry.starts_with(STATIC_PROPS_TAG))?,
    );
    let stored = file.get(entry.int(ENTRY_START) as usize..)?;
    let unpacked = decompress(stored, "static props").ok()?;

    let mut remaining = unpacked.get(..entry.int(ENTRY_UNPACKED_SIZE) as usize)?;
    let (names, _) = take_table(&mut remaining, MODEL_NAME_BYTES)?.as_chunks::<MODEL_NAME_BYTES>();
    take_table(&mut remaining, LEAF_INDEX_BYTES)?;
    let prop_count = take_count(&mut remaining)?;

    // A prop's size depends on the game, but the props fill the rest of the list.
    let prop_size = remaining.len().checked_div(prop_count)?;
    if prop_size <= PROP_SOLIDITY_BYTE {
        return None;
    }
    let describe = |prop: &[u8]| {
        let model = u16::from_le_bytes([prop[PROP_MODEL_BYTE], prop[PROP_MODEL_BYTE + 1]]);
        let name = names
            .get(usize::from(model))
            .map(|name| text::decode(until_nul(name)));
        Unmodelled {
            origin: Vec3::from_array(std::array::from_fn(|axis| {
                f32::from_bits(Record(prop).unsigned_int(axis))
            })),
            what: format!("the prop {}", name.unwrap_or_default()),
            consequence: UNLOADED_PROP,
        }
    };
    let props = remaining.chunks_exact(prop_size);
    Some(
        props
            .filter(|prop| prop[PROP_SOLIDITY_BYTE] != 0)
            .map(describe)
            .collect(),
    )
}

fn take_count(remaining: &mut &[u8]) -> Option<usize> {
    Some(Record(remaining.split_off(..COUNT_BYTES)?).int(0) as usize)
}

/// Takes a count, and returns that many records.
fn take_table<'a>(remaining: &mut &'a [u8], record_size: usize) -> Option<&'a [u8]> {
    let count = take_count(remaining)?;
    remaining.split_off(..count.checked_mul(record_size)?)
}
