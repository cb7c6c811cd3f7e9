//! A .pk3 as a server knows it: by the checksums of its directory.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use md4::{Digest, Md4};

use crate::package::Package;
use crate::{Map, MapError, search};

#[derive(Clone, Debug)]
pub struct Archive {
    path: PathBuf,
    /// In lower case.
    entries: Vec<String>,
    /// The CRC of each entry that is not empty, as stored.
    crcs: Vec<u8>,
    checksum: i32,
}

impl Archive {
    /// Reads the directory itself, since the zip reader merges entries of one name and a server does not.
    pub(crate) fn open(path: &Path) -> Option<Self> {
        let start = Package::open(path).ok()?.directory_start()?;
        let mut file = BufReader::new(File::open(path).ok()?);
        file.seek(SeekFrom::Start(start)).ok()?;
        let (mut entries, mut crcs, mut header) = (Vec::new(), Vec::new(), [0; 46]);
        while file.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
            let [name, extra, comment] = [28, 30, 32].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
            let mut entry = vec![0; name.into()];
            file.read_exact(&mut entry).ok()?;
            file.seek_relative(i64::from(extra) + i64::from(comment)).ok()?;
            entries.push(String::from_utf8_lossy(&entry).to_ascii_lowercase().replace('\\', "/"));
            if header[24..28] != [0; 4] {
                crcs.extend(&header[16..20]);
            }
        }
        Some(Self { path: path.to_owned(), entries, checksum: folded_md4(&[], &crcs), crcs })
    }

    /// Without folder or extension.
    pub fn name(&self) -> &str {
        self.path.file_stem().and_then(|name| name.to_str()).unwrap_or_default()
    }

    pub fn checksum(&self) -> i32 {
        self.checksum
    }

    /// Proves to a pure server that the archive is here, since the server chooses `feed`.
    pub fn pure_checksum(&self, feed: i32) -> i32 {
        folded_md4(&feed.to_le_bytes(), &self.crcs)
    }

    /// `entry` is in lower case.
    pub fn holds(&self, entry: &str) -> bool {
        self.entries.iter().any(|own| own == entry)
    }

    pub fn load(&self, map: &str) -> Result<Map, MapError> {
        let unpacked = search::unpack(&mut Package::open(&self.path)?, map);
        let missing = || MapError::new(self.path.display(), format!("it holds no map {map}"));
        Ok(unpacked.ok_or_else(missing)??.with_found_waypoints())
    }
}

pub(crate) fn folded_md4(first: &[u8], then: &[u8]) -> i32 {
    let digest = Md4::new().chain_update(first).chain_update(then).finalize();
    digest.as_chunks().0.iter().fold(0, |folded, &word| folded ^ i32::from_le_bytes(word))
}
