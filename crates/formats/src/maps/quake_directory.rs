//! The lump directory of Quake's and Half-Life's compiled maps, and the values of their leaves.

use fragmind_world::Contents;

use super::lump::{self, Lump};
use crate::binary::{Record, block_checksum};
use crate::error::BspError;

pub(super) const ENTITIES: usize = 0;
pub(super) const PLANES: usize = 1;
pub(super) const VISIBILITY: usize = 4;
pub(super) const NODES: usize = 5;
pub(super) const CLIP_NODES: usize = 9;
pub(super) const LEAVES: usize = 10;
pub(super) const MODELS: usize = 14;

const LUMP_NAMES: [&str; 15] = [
    "entities",
    "planes",
    "textures",
    "vertices",
    "visibility",
    "nodes",
    "texture info",
    "faces",
    "lighting",
    "clip nodes",
    "leaves",
    "leaf faces",
    "edges",
    "face edges",
    "models",
];
/// The header is a version, and then a start and a length for each lump.
const HEADER_BYTES: usize = 4 + 8 * LUMP_NAMES.len();
const LUMP_ALIGNMENT: usize = 4;
const VISIBILITY_LUMPS: [usize; 3] = [VISIBILITY, NODES, LEAVES];

pub(super) const CONTENTS_EMPTY: i32 = -1;
const CONTENTS_SOLID: i32 = -2;
const CONTENTS_WATER: i32 = -3;
const CONTENTS_SLIME: i32 = -4;
const CONTENTS_LAVA: i32 = -5;
pub(super) const CONTENTS_SKY: i32 = -6;
const CONTENTS_CLIP: i32 = -8;
const CONTENTS_CURRENT_0: i32 = -9;
const CONTENTS_CURRENT_DOWN: i32 = -14;

pub(super) struct QuakeDirectory<'a> {
    header: Record<'a>,
    /// The lumps are in the order of the header.
    lumps: Vec<&'a [u8]>,
}

impl<'a> QuakeDirectory<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, BspError> {
        let header = lump::header(file, HEADER_BYTES)?;
        let mut lumps = Vec::new();
        for (number, name) in LUMP_NAMES.iter().enumerate() {
            lumps.push(lump::locate(file, header, start_field(number), name)?);
        }
        Ok(Self { header, lumps })
    }

    pub fn bytes(&self, number: usize) -> &'a [u8] {
        self.lumps[self.stored_index(number)]
    }

    pub fn table(&self, number: usize, record_size: usize) -> Lump<'a> {
        Lump {
            name: LUMP_NAMES[number],
            bytes: self.bytes(number),
            record_size,
        }
    }

    /// Returns the field of the header that holds the start of the entities.
    pub fn entities_field(&self) -> usize {
        start_field(self.stored_index(ENTITIES))
    }

    /// Returns the aligned end of the last lump.
    pub fn lumps_end(&self) -> usize {
        let filled_lumps = self
            .lumps
            .iter()
            .enumerate()
            .filter(|(_, bytes)| !bytes.is_empty());
        let ends = filled_lumps
            .map(|(index, bytes)| self.header.int(start_field(index)) as usize + bytes.len());
        ends.max().unwrap_or(0).next_multiple_of(LUMP_ALIGNMENT)
    }

    /// Returns where a lump is in the header. Blue Shift swaps the entities and the planes.
    fn stored_index(&self, number: usize) -> usize {
        let is_swapped = self.lumps[PLANES].starts_with(b"{")
            && !self.lumps[ENTITIES].trim_ascii_start().starts_with(b"{");
        match number {
            ENTITIES if is_swapped => PLANES,
            PLANES if is_swapped => ENTITIES,
            _ => number,
        }
    }
}

fn start_field(index: usize) -> usize {
    1 + 2 * index
}

/// The two checksums by which a QuakeWorld server knows a map. It lets in a client that has either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuakeWorldChecksums {
    /// This covers all but the entities.
    pub whole: i32,
    /// This also leaves out the lumps that computing the visibility changes.
    pub geometry: i32,
}

pub(crate) fn checksums(file: &[u8]) -> Result<QuakeWorldChecksums, BspError> {
    let mut checksums = QuakeWorldChecksums::default();
    for (index, bytes) in QuakeDirectory::read(file)?.lumps.into_iter().enumerate() {
        if index == ENTITIES {
            continue;
        }
        let checksum = block_checksum(&[], bytes);
        checksums.whole ^= checksum;
        if !VISIBILITY_LUMPS.contains(&index) {
            checksums.geometry ^= checksum;
        }
    }
    Ok(checksums)
}

/// Translates the contents of a leaf or a brush.
pub(super) fn translate_contents(value: i32) -> Contents {
    match value {
        CONTENTS_SOLID | CONTENTS_SKY => Contents::SOLID,
        CONTENTS_WATER | CONTENTS_CURRENT_DOWN..=CONTENTS_CURRENT_0 => Contents::WATER,
        CONTENTS_SLIME => Contents::SLIME,
        CONTENTS_LAVA => Contents::LAVA,
        CONTENTS_CLIP => Contents::PLAYER_CLIP,
        _ => Contents::empty(),
    }
}
