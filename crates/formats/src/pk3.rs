//! Quake III's archives, which are zip files.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::{LARGEST_FILE, Map, MapError};

pub(crate) struct Pk3 {
    path: PathBuf,
    archive: ZipArchive<BufReader<File>>,
}

impl Pk3 {
    pub fn open(path: &Path) -> Result<Self, MapError> {
        let file = File::open(path).map_err(|error| MapError::new(path.display(), error))?;
        let archive = ZipArchive::new(BufReader::new(file))
            .map_err(|error| MapError::new(path.display(), format!("the archive is damaged or cut short ({error})")))?;
        Ok(Self { path: path.to_owned(), archive })
    }

    /// The maps inside: each one's name in lower case, and its entry.
    pub fn maps(&self) -> Vec<(String, usize)> {
        let map = |entry: usize| {
            let path = self.archive.name_for_index(entry)?.ok()?.to_ascii_lowercase().replace('\\', "/");
            Some((path.strip_prefix("maps/")?.strip_suffix(".bsp")?.to_owned(), entry))
        };
        (0..self.archive.len()).filter_map(map).collect()
    }

    pub fn directory_start(&self) -> u64 {
        self.archive.central_directory_start()
    }

    /// The map of this name, which is in lower case.
    pub fn find(&mut self, name: &str) -> Option<Result<Map, MapError>> {
        self.maps().into_iter().find(|(found, _)| found == name).map(|(_, entry)| self.load(name, entry))
    }

    pub fn load(&mut self, name: &str, entry: usize) -> Result<Map, MapError> {
        let source = format!("{}:maps/{name}.bsp", self.path.display());
        let damaged = |error: &dyn std::error::Error| MapError::new(&source, format!("cannot be unpacked ({error})"));
        let file = self.archive.by_index(entry).map_err(|error| damaged(&error))?;
        let size = file.size();
        if size > LARGEST_FILE {
            return Err(MapError::new(&source, format!("unpacks to {} MiB, which is too large for a map", size >> 20)));
        }
        let mut bytes = Vec::with_capacity(size as usize);
        // One byte more than declared lets the reader reach the end, where it checks the CRC.
        file.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        Map::parse(&source, &bytes)
    }
}
