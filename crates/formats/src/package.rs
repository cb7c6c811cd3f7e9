//! The archives that games keep their maps in: zip files (.pk3) and Quake's own (.pak).

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use crate::lump::Record;
use crate::{LARGEST_FILE, MapError};

pub(crate) const EXTENSIONS: [&str; 2] = ["pk3", "pak"];

pub(crate) struct Package {
    pub path: PathBuf,
    /// In lower case, with forward slashes.
    entries: Vec<String>,
    store: Store,
}

enum Store {
    Zip(ZipArchive<BufReader<File>>),
    /// With each entry's start and length.
    Pak(File, Vec<[u32; 2]>),
}

impl Package {
    pub fn is_one(start: &[u8]) -> bool {
        start.starts_with(b"PK") || start.starts_with(b"PACK")
    }

    pub fn open(path: &Path) -> Result<Self, MapError> {
        let mut file = File::open(path).map_err(|error| MapError::new(path.display(), error))?;
        let mut header = [0; 12];
        let opened = match file.read_exact(&mut header) {
            Ok(()) if header.starts_with(b"PACK") => open_pak(file, Record(&header)),
            _ => open_zip(file),
        };
        let (names, store) = opened
            .map_err(|error| MapError::new(path.display(), format!("the archive is damaged or cut short ({error})")))?;
        Ok(Self {
            path: path.to_owned(),
            entries: names.iter().map(|name| name.to_ascii_lowercase().replace('\\', "/")).collect(),
            store,
        })
    }

    /// The names of the maps inside, in lower case. Quake keeps its boxes of ammunition among them, which are left out.
    pub fn maps(&self) -> impl Iterator<Item = &str> {
        let names = self.entries.iter().filter_map(|entry| entry.strip_prefix("maps/")?.strip_suffix(".bsp"));
        names.filter(|name| !(name.starts_with("b_") && matches!(self.store, Store::Pak(..))))
    }

    /// Where a zip file's directory starts.
    pub fn directory_start(&self) -> Option<u64> {
        if let Store::Zip(archive) = &self.store { Some(archive.central_directory_start()) } else { None }
    }

    /// An entry's name for messages, and its bytes. `entry` is in lower case.
    pub fn read(&mut self, entry: &str) -> Option<Result<(String, Vec<u8>), MapError>> {
        let (at, source) =
            (self.entries.iter().position(|own| own == entry)?, format!("{}:{entry}", self.path.display()));
        let read = match &mut self.store {
            Store::Zip(archive) => archive.by_index(at).map_err(io::Error::from).and_then(|file| {
                // One byte more than declared lets the reader reach the end, where it checks the CRC.
                let size = file.size();
                read_sized(file.take(size.saturating_add(1)), size)
            }),
            Store::Pak(file, places) => read_at(file, places[at]),
        };
        Some(
            read.map(|bytes| (source.clone(), bytes))
                .map_err(|error| MapError::new(&source, format!("cannot be unpacked ({error})"))),
        )
    }
}

fn read_sized(mut reader: impl Read, size: u64) -> io::Result<Vec<u8>> {
    if size > LARGEST_FILE {
        return Err(io::Error::other(format!(
            "{} MiB is too large for a map; the limit is {}",
            size >> 20,
            LARGEST_FILE >> 20
        )));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    reader.read_to_end(&mut bytes)?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

fn read_at(file: &mut File, [start, length]: [u32; 2]) -> io::Result<Vec<u8>> {
    file.seek(SeekFrom::Start(start.into()))?;
    read_sized(file.take(length.into()), length.into())
}

fn open_zip(file: File) -> io::Result<(Vec<String>, Store)> {
    let archive = ZipArchive::new(BufReader::new(file))?;
    let name = |at: usize| archive.name_for_index(at).and_then(Result::ok).unwrap_or_default().into_owned();
    Ok(((0..archive.len()).map(name).collect(), Store::Zip(archive)))
}

fn open_pak(mut file: File, header: Record<'_>) -> io::Result<(Vec<String>, Store)> {
    let directory = read_at(&mut file, [1, 2].map(|field| header.int(field) as u32))?;
    let entry = |entry: &[u8]| {
        let name = entry[..56].split(|&byte| byte == 0).next().unwrap_or_default();
        (String::from_utf8_lossy(name).into_owned(), [14, 15].map(|field| Record(entry).int(field) as u32))
    };
    let (names, places) = directory.chunks_exact(64).map(entry).unzip();
    Ok((names, Store::Pak(file, places)))
}
