//! The lump directory of Source's compiled maps, and the compression of their lumps.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::lump::{self, LumpLayout};
use crate::binary::Record;
use crate::error::BspError;
use crate::limits::BYTES_PER_MIB;

const SUPPORTED_VERSIONS: RangeInclusive<i32> = 19..=21;
const LEFT_4_DEAD_2_VERSION: i32 = 21;
const LUMP_COUNT: usize = 64;
/// Each lump has a start, a length, a version and an unpacked size.
const FIELDS_PER_LUMP: usize = 4;
const HEADER_BYTES: usize = 8 + 4 * FIELDS_PER_LUMP * LUMP_COUNT;
const VERSION_FIELD: usize = 1;
const FIRST_LUMP_FIELD: usize = 2;
pub(super) const ENTITIES_UNPACKED_SIZE_FIELD: usize = FIRST_LUMP_FIELD + 3;

const LZMA_TAG: &[u8] = b"LZMA";
/// Valve's LZMA header is the tag, the unpacked size, the packed size and five bytes of properties.
const LZMA_HEADER_BYTES: usize = 17;
const LZMA_UNPACKED_SIZE_FIELD: usize = 1;
const LZMA_PROPERTIES_OFFSET: usize = 12;
/// No lump of a real map unpacks to more.
const MAX_LUMP_BYTES: usize = 64 * BYTES_PER_MIB;

pub(super) struct SourceDirectory<'a> {
    file: &'a [u8],
    header: Record<'a>,
    pub version: i32,
    first_start_field: usize,
}

impl<'a> SourceDirectory<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, BspError> {
        let header = lump::header(file, HEADER_BYTES)?;
        let version = header.int(VERSION_FIELD);
        if !SUPPORTED_VERSIONS.contains(&version) {
            return Err(BspError::UnsupportedSourceVersion { version });
        }
        Ok(Self {
            file,
            header,
            version,
            first_start_field: first_start_field(header),
        })
    }

    pub fn unpack(&self, layout: LumpLayout) -> Result<Cow<'a, [u8]>, BspError> {
        decompress(self.stored_bytes(layout.number, layout.name)?, layout.name)
    }

    pub fn lump_version(&self, layout: LumpLayout) -> i32 {
        let is_version_first = self.first_start_field != FIRST_LUMP_FIELD;
        let first_version_field = if is_version_first {
            FIRST_LUMP_FIELD
        } else {
            FIRST_LUMP_FIELD + 2
        };
        self.header
            .int(first_version_field + FIELDS_PER_LUMP * layout.number)
    }

    /// Counts the compressed lumps, and fails unless every lump lies within the file.
    pub fn count_compressed_lumps(&self) -> Result<usize, BspError> {
        let mut count = 0;
        for number in 0..LUMP_COUNT {
            let bytes = self.stored_bytes(number, &format!("number {number}"))?;
            count += usize::from(bytes.starts_with(LZMA_TAG));
        }
        Ok(count)
    }

    fn stored_bytes(&self, number: usize, name: &str) -> Result<&'a [u8], BspError> {
        lump::locate(
            self.file,
            self.header,
            self.first_start_field + FIELDS_PER_LUMP * number,
            name,
        )
    }
}

/// Returns the field of the header that holds the start of the first lump, which is the entities.
///
/// Left 4 Dead 2 puts each lump's version first. The other games have the lump's start there, which
/// lies past the header.
pub(super) fn first_start_field(header: Record<'_>) -> usize {
    let starts_with_version = |number: usize| {
        (header.int(FIRST_LUMP_FIELD + FIELDS_PER_LUMP * number) as usize) < HEADER_BYTES
    };
    let is_version_first = header.int(VERSION_FIELD) == LEFT_4_DEAD_2_VERSION
        && (0..LUMP_COUNT).all(starts_with_version);
    if is_version_first {
        FIRST_LUMP_FIELD + 1
    } else {
        FIRST_LUMP_FIELD
    }
}

/// Decompresses a lump, or returns it as it is if it is not compressed.
pub(super) fn decompress<'a>(
    bytes: &'a [u8],
    lump: &'static str,
) -> Result<Cow<'a, [u8]>, BspError> {
    if !bytes.starts_with(LZMA_TAG) || bytes.len() < LZMA_HEADER_BYTES {
        return Ok(bytes.into());
    }
    let (header, packed) = bytes.split_at(LZMA_HEADER_BYTES);
    let size = Record(header).unsigned_int(LZMA_UNPACKED_SIZE_FIELD) as usize;
    if size > MAX_LUMP_BYTES {
        return Err(BspError::LumpTooLarge {
            lump,
            size_mib: size.div_ceil(BYTES_PER_MIB),
        });
    }

    // The decoder expects the standard header, which is the properties and a 64-bit size.
    let standard_stream = [
        &header[LZMA_PROPERTIES_OFFSET..],
        &(size as u64).to_le_bytes(),
        packed,
    ]
    .concat();
    let options = lzma_rs::decompress::Options {
        memlimit: Some(MAX_LUMP_BYTES),
        ..Default::default()
    };
    let mut unpacked = Vec::new();
    lzma_rs::lzma_decompress_with_options(&mut &standard_stream[..], &mut unpacked, &options)
        .map_err(|cause| BspError::DamagedCompression { lump, cause })?;
    Ok(unpacked.into())
}
