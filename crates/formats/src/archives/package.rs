//! Lists and unpacks the maps in a `.pk3` or `.pak` file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use fragmind_support::text;
#[cfg(feature = "archives")]
use zip::ZipArchive;

use crate::binary::{Record, until_nul};
use crate::error::{Cause, MapError};
use crate::map::Map;
use crate::{disk, limits};

const EXTENSIONS: [&str; 2] = ["pk3", "pak"];
const ZIP_TAG: &[u8] = b"PK";
const PAK_TAG: &[u8] = b"PACK";

const PAK_HEADER_BYTES: usize = 12;
const PAK_HEADER_DIRECTORY_SPAN: usize = 1;
const PAK_ENTRY_BYTES: usize = 64;
const PAK_ENTRY_NAME_BYTES: usize = 56;
const PAK_ENTRY_SPAN: usize = 14;

/// An open archive.
pub(crate) struct Package {
    path: PathBuf,
    /// The names are in the form that [`normalised_name`] gives.
    entry_names: Vec<String>,
    storage: Storage,
}

enum Storage {
    #[cfg(feature = "archives")]
    Zip(ZipArchive<BufReader<File>>),
    Pak {
        file: File,
        entries: Vec<Span>,
    },
}

/// A range of bytes in a `.pak` file.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    length: u32,
}

/// Opens the archives in a folder, starting with the one that overrides all others.
pub(crate) fn packages_in(folder: &Path) -> impl Iterator<Item = Result<Package, MapError>> {
    disk::list_files(folder, &EXTENSIONS)
        .into_iter()
        .rev()
        .map(|path| Package::open(&path))
}

/// Returns an entry's name in lower case and with forward slashes.
pub(crate) fn normalised_name(name: &str) -> String {
    name.to_ascii_lowercase().replace('\\', "/")
}

impl Package {
    /// Returns whether the file starts as an archive does.
    pub fn is_package(path: &Path) -> bool {
        let mut tag = [0; PAK_TAG.len()];
        let outcome = File::open(path).and_then(|mut file| file.read_exact(&mut tag));
        outcome.is_ok() && (tag.starts_with(ZIP_TAG) || tag.starts_with(PAK_TAG))
    }

    pub fn open(path: &Path) -> Result<Self, MapError> {
        let mut file = File::open(path).map_err(|error| MapError::new(path.display(), error))?;
        let mut header = [0; PAK_HEADER_BYTES];
        let has_header = file.read_exact(&mut header).is_ok();
        let package = if has_header && header.starts_with(PAK_TAG) {
            Self::open_pak(path, file, Record(&header))
        } else {
            Self::open_zip(path, file)
        };
        package.map_err(|error| MapError::new(path.display(), Cause::DamagedArchive(error)))
    }

    #[cfg(not(feature = "archives"))]
    fn open_zip(_path: &Path, _file: File) -> io::Result<Self> {
        Err(io::Error::other(Cause::LeftOut {
            feature: "archives",
        }))
    }

    #[cfg(feature = "archives")]
    fn open_zip(path: &Path, file: File) -> io::Result<Self> {
        let archive = ZipArchive::new(BufReader::new(file))?;
        let mut entry_names = Vec::new();
        for index in 0..archive.len() {
            let name = archive
                .name_for_index(index)
                .and_then(Result::ok)
                .unwrap_or_default();
            entry_names.push(normalised_name(&name));
        }
        Ok(Self {
            path: path.to_owned(),
            entry_names,
            storage: Storage::Zip(archive),
        })
    }

    fn open_pak(path: &Path, mut file: File, header: Record<'_>) -> io::Result<Self> {
        let directory = Span::in_record(header, PAK_HEADER_DIRECTORY_SPAN).read(&mut file)?;
        let mut entry_names = Vec::new();
        let mut entries = Vec::new();
        for entry in directory.as_chunks::<PAK_ENTRY_BYTES>().0 {
            let name = text::decode(until_nul(&entry[..PAK_ENTRY_NAME_BYTES]));
            entry_names.push(normalised_name(&name));
            entries.push(Span::in_record(Record(entry), PAK_ENTRY_SPAN));
        }
        Ok(Self {
            path: path.to_owned(),
            entry_names,
            storage: Storage::Pak { file, entries },
        })
    }

    /// Lists the maps inside, in lower case. Quake keeps the models of its ammunition boxes among
    /// its maps, and those are left out.
    pub fn map_names(&self) -> impl Iterator<Item = &str> {
        let is_pak = self.is_pak();
        let names = self
            .entry_names
            .iter()
            .filter_map(|entry| entry.strip_prefix("maps/")?.strip_suffix(".bsp"));
        names.filter(move |name| !(is_pak && name.starts_with("b_")))
    }

    pub fn entry_names(&self) -> &[String] {
        &self.entry_names
    }

    pub fn is_pak(&self) -> bool {
        matches!(self.storage, Storage::Pak { .. })
    }

    /// Unpacks a file by its normalised name, if it is inside and sound.
    pub fn read(&mut self, name: &str) -> Option<Vec<u8>> {
        let index = self.entry_names.iter().position(|entry| entry == name)?;
        self.unpack(index).ok()
    }

    /// Returns the offset of a zip file's central directory.
    pub fn zip_directory_start(&self) -> Option<u64> {
        match &self.storage {
            #[cfg(feature = "archives")]
            Storage::Zip(archive) => Some(archive.central_directory_start()),
            Storage::Pak { .. } => None,
        }
    }

    /// Unpacks and parses a map, whose name is in lower case. Returns `None` if it is not inside.
    pub fn load_map(&mut self, name: &str) -> Option<Result<Map, MapError>> {
        let entry_name = format!("maps/{name}.bsp");
        let index = self
            .entry_names
            .iter()
            .position(|entry| *entry == entry_name)?;
        Some(self.load_entry(index))
    }

    fn load_entry(&mut self, index: usize) -> Result<Map, MapError> {
        let source = format!("{}:{}", self.path.display(), self.entry_names[index]);
        let bytes = self
            .unpack(index)
            .map_err(|error| MapError::new(&source, Cause::DamagedArchiveEntry(error)))?;
        let mut map = Map::parse(&source, &bytes)?;
        map.files = vec![self.path.clone()];
        map.waypoint_origin.searches_current_folder = true;
        Ok(map)
    }

    fn unpack(&mut self, index: usize) -> io::Result<Vec<u8>> {
        match &mut self.storage {
            #[cfg(feature = "archives")]
            Storage::Zip(archive) => {
                let entry = archive.by_index(index)?;
                let size = entry.size();
                // One byte more than declared lets the reader reach the end, where it checks the
                // CRC.
                read_exactly(entry.take(size.saturating_add(1)), size)
            }
            Storage::Pak { file, entries } => entries[index].read(file),
        }
    }
}

impl Span {
    fn in_record(record: Record<'_>, field: usize) -> Self {
        Self {
            start: record.unsigned_int(field),
            length: record.unsigned_int(field + 1),
        }
    }

    fn read(self, file: &mut File) -> io::Result<Vec<u8>> {
        file.seek(SeekFrom::Start(self.start.into()))?;
        read_exactly(file.take(self.length.into()), self.length.into())
    }
}

/// Reads to the end, and fails unless that gives `size` bytes.
fn read_exactly(mut reader: impl Read, size: u64) -> io::Result<Vec<u8>> {
    limits::check_file_size(size).map_err(io::Error::other)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    reader.read_to_end(&mut bytes)?;
    if bytes.len() as u64 != size {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(bytes)
}
