//! A `.pk3` file as a Quake III server knows it: by the checksums of its directory.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use fragmind_support::text;

use super::package::{Package, normalised_name};
use crate::binary::{Record, block_checksum};
use crate::error::{Cause, MapError};
use crate::map::Map;

// An entry of a zip file's central directory starts with a header of this layout.
const HEADER_BYTES: usize = 46;
const HEADER_TAG: &[u8] = b"PK\x01\x02";
const CRC_BYTES: Range<usize> = 16..20;
const UNPACKED_SIZE: usize = 6;
const NAME_LENGTH_SHORT: usize = 14;
const EXTRA_LENGTH_SHORT: usize = 15;
const COMMENT_LENGTH_SHORT: usize = 16;

/// The directory of a `.pk3` file.
#[derive(Clone, Debug)]
pub struct Archive {
    path: PathBuf,
    entry_names: Vec<String>,
    /// The CRCs of all entries that are not empty, as they are stored.
    crcs: Vec<u8>,
    checksum: i32,
}

impl Archive {
    /// Reads the directory without the zip reader, since that merges entries of the same name and a
    /// server does not.
    pub(crate) fn open(path: &Path) -> Option<Self> {
        let directory_start = Package::open(path).ok()?.zip_directory_start()?;
        let mut file = BufReader::new(File::open(path).ok()?);
        file.seek(SeekFrom::Start(directory_start)).ok()?;

        let mut entry_names = Vec::new();
        let mut crcs = Vec::new();
        while let Some(header_bytes) = read_entry_header(&mut file) {
            let header = Record(&header_bytes);
            let mut name = vec![0; header.short(NAME_LENGTH_SHORT) as usize];
            file.read_exact(&mut name).ok()?;
            entry_names.push(normalised_name(&text::decode(&name)));

            let unused_length =
                header.short(EXTRA_LENGTH_SHORT) + header.short(COMMENT_LENGTH_SHORT);
            file.seek_relative(unused_length.into()).ok()?;
            if header.int(UNPACKED_SIZE) != 0 {
                crcs.extend(&header_bytes[CRC_BYTES]);
            }
        }
        let checksum = block_checksum(&[], &crcs);
        Some(Self {
            path: path.to_owned(),
            entry_names,
            crcs,
            checksum,
        })
    }

    /// Returns the file's name without folder or extension.
    pub fn name(&self) -> &str {
        self.path
            .file_stem()
            .and_then(|name| name.to_str())
            .unwrap_or_default()
    }

    pub fn checksum(&self) -> i32 {
        self.checksum
    }

    /// Returns the checksum that proves to a pure server that the archive is here. The server
    /// chooses `feed`.
    pub fn pure_checksum(&self, feed: i32) -> i32 {
        block_checksum(&feed.to_le_bytes(), &self.crcs)
    }

    /// Returns whether the archive has this entry, whose name is in lower case.
    pub fn contains(&self, entry_name: &str) -> bool {
        self.entry_names.iter().any(|name| name == entry_name)
    }

    /// Loads a map, whose name is in lower case, with any waypoints that are found for it.
    ///
    /// # Errors
    /// Fails if the archive does not hold the map, or if either is damaged.
    pub fn load_map(&self, map_name: &str) -> Result<Map, MapError> {
        let mut package = Package::open(&self.path)?;
        match package.load_map(map_name) {
            Some(map) => Ok(map?.with_found_waypoints()),
            None => Err(MapError::new(
                self.path.display(),
                Cause::MapNotInArchive {
                    map_name: map_name.to_owned(),
                },
            )),
        }
    }
}

/// Returns `None` at the end of the directory.
fn read_entry_header(file: &mut impl Read) -> Option<[u8; HEADER_BYTES]> {
    let mut header = [0; HEADER_BYTES];
    file.read_exact(&mut header).ok()?;
    header.starts_with(HEADER_TAG).then_some(header)
}
