//! A folder of files that can be made again, kept within a size by dropping those that were used
//! longest ago.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bytesize::ByteSize;

use crate::files::{Destination, WriteError};

const NAVIGATION_EXTENSION: &str = "nav";
const MAP_EXTENSION: &str = "bsp";
const DOWNLOADS_FOLDER: &str = "downloads";
/// A navigation file is named by its 64-bit key, in hexadecimal.
const KEY_DIGITS: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum CacheError {
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("its {} are more than the cache's limit of {}", ByteSize(*bytes), ByteSize(*limit))]
    TooLarge { bytes: u64, limit: u64 },
    #[error("cannot read {}: {cause}", path.display())]
    List { path: PathBuf, cause: io::Error },
    #[error("cannot remove {}: {cause}", path.display())]
    Remove { path: PathBuf, cause: io::Error },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    Navigation,
    /// A map that a server has sent.
    Download,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub kind: EntryKind,
    pub bytes: u64,
    pub last_used: SystemTime,
}

/// The cache. Its folder may hold other files too, which it neither counts nor removes.
#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    limit: u64,
}

impl Cache {
    pub const DEFAULT_LIMIT: u64 = 1 << 30;

    /// The `limit` is in bytes. The folder is made when the first file is stored.
    pub fn new(folder: PathBuf, limit: u64) -> Self {
        Self { folder, limit }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub fn navigation_path(&self, key: u64) -> PathBuf {
        self.folder
            .join(format!("{key:0KEY_DIGITS$x}.{NAVIGATION_EXTENSION}"))
    }

    pub fn downloads_folder(&self) -> PathBuf {
        self.folder.join(DOWNLOADS_FOLDER)
    }

    pub fn download_path(&self, map: &str) -> PathBuf {
        self.downloads_folder()
            .join(format!("{map}.{MAP_EXTENSION}"))
    }

    /// Makes an entry the last to be dropped, and drops others if the cache is over its limit. The
    /// entry's modification time is set, since many systems keep no access time.
    pub fn mark_used(&self, path: &Path) {
        // A cache that is only for reading still serves.
        let _ = File::options()
            .write(true)
            .open(path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        // The limit may have been lowered since the last entry was stored.
        let bytes = fs::metadata(path).map_or(0, |file| file.len());
        if let Err(error) = self.make_room(path, self.limit.saturating_sub(bytes)) {
            tracing::info!("the cache stays over its limit: {error}");
        }
    }

    /// Stores an entry at one of the paths that this cache gives out, after making room for it.
    pub fn store(&self, path: &Path, contents: &[u8]) -> Result<(), CacheError> {
        let bytes = contents.len() as u64;
        let Some(room_for_others) = self.limit.checked_sub(bytes) else {
            return Err(CacheError::TooLarge {
                bytes,
                limit: self.limit,
            });
        };
        let folder = path.parent().unwrap_or(&self.folder);
        fs::create_dir_all(folder).map_err(|cause| WriteError::io(folder, cause))?;

        self.make_room(path, room_for_others)?;
        Destination::disposable(path).save(contents)?;
        Ok(())
    }

    /// Drops the entries that were used longest ago, until those other than `kept` fit into `room`.
    fn make_room(&self, kept: &Path, room: u64) -> Result<(), CacheError> {
        let mut others = self.entries()?;
        others.retain(|entry| entry.path != kept);
        let mut used: u64 = others.iter().map(|entry| entry.bytes).sum();
        for oldest in others {
            if used <= room {
                break;
            }
            remove(&oldest)?;
            used -= oldest.bytes;
        }
        Ok(())
    }

    /// Lists the entries, starting with the one that was used longest ago.
    pub fn entries(&self) -> Result<Vec<Entry>, CacheError> {
        let mut entries = entries_in(&self.folder, EntryKind::Navigation)?;
        entries.extend(entries_in(&self.downloads_folder(), EntryKind::Download)?);
        entries.sort_by(|a, b| (a.last_used, &a.path).cmp(&(b.last_used, &b.path)));
        Ok(entries)
    }

    /// Removes all entries, and returns them.
    pub fn clear(&self) -> Result<Vec<Entry>, CacheError> {
        let entries = self.entries()?;
        entries.iter().try_for_each(remove)?;
        Ok(entries)
    }
}

impl EntryKind {
    fn is_kind_of(self, path: &Path) -> bool {
        let has_ending = |ending: &str| path.extension().is_some_and(|own| own == ending);
        match self {
            Self::Navigation => {
                let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
                has_ending(NAVIGATION_EXTENSION)
                    && stem.len() == KEY_DIGITS
                    && stem.iter().all(u8::is_ascii_hexdigit)
            }
            Self::Download => has_ending(MAP_EXTENSION),
        }
    }
}

fn entries_in(folder: &Path, kind: EntryKind) -> Result<Vec<Entry>, CacheError> {
    let listing = match fs::read_dir(folder) {
        Ok(listing) => listing,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        Err(cause) => {
            return Err(CacheError::List {
                path: folder.to_owned(),
                cause,
            });
        }
    };
    let mut entries = Vec::new();
    for found in listing.flatten() {
        let path = found.path();
        // Another run may have dropped it meanwhile.
        let Ok(file) = found.metadata() else { continue };
        if file.is_file() && kind.is_kind_of(&path) {
            let last_used = file.modified().unwrap_or(SystemTime::UNIX_EPOCH);
            entries.push(Entry {
                path,
                kind,
                bytes: file.len(),
                last_used,
            });
        }
    }
    Ok(entries)
}

fn remove(entry: &Entry) -> Result<(), CacheError> {
    match fs::remove_file(&entry.path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(CacheError::Remove {
            path: entry.path.clone(),
            cause,
        }),
        _ => Ok(()),
    }
}
