//! What saving, saving under another name and exporting have in common: when a file may be
//! replaced, and what is said.

use std::fmt;
use std::path::{Path, PathBuf};

use fragmind_support::files::WriteError;
use fragmind_world::FileVersion;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::disk::{self, absolute};
use crate::error::{MapError, WaypointWriteError};

/// Whether a file that something else has written may be replaced. What is replaced gets a numbered
/// backup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Never,
    /// The user has answered a [`SaveError::Conflict`] that had this `version`.
    Version(String),
    Always,
}

/// Why waypoints were not saved, exported or loaded back. No file has changed.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// The file holds what this run has neither loaded nor written. `version` identifies the file
    /// and those contents.
    #[error("{} {}", absolute(path).display(), if *has_changed { "has changed on disk" } else { "exists already" })]
    Conflict {
        path: PathBuf,
        version: String,
        has_changed: bool,
    },
    #[error("{} is more than a waypoint file, so it is never replaced; choose another name", absolute(path).display())]
    MoreThanWaypoints { path: PathBuf },
    #[error("{} holds the map or its waypoints, so nothing is exported into it", absolute(folder).display())]
    ExportFolderInUse { folder: PathBuf },
    #[error("{}: {problem}", absolute(path).display())]
    Format {
        path: PathBuf,
        problem: WaypointWriteError,
    },
    #[error(transparent)]
    Read(#[from] MapError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// What a save or an export has done. It displays as the file's path, and then a sentence for each
/// thing to know.
#[derive(Clone, Debug, Default)]
pub struct SaveReport {
    pub path: PathBuf,
    pub backup: Option<PathBuf>,
    /// The file's format has no place for these.
    pub losses: Vec<&'static str>,
    /// These sentences say why this file was chosen, and whether the next start loads it.
    pub remarks: Vec<String>,
}

impl fmt::Display for SaveReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", absolute(&self.path).display())?;
        if let Some(backup) = &self.backup {
            write!(f, " The old file is kept as {}.", file_name(backup))?;
        }
        if !self.losses.is_empty() {
            write!(
                f,
                " This format has no place for {}.",
                self.losses.join("; ")
            )?;
        }
        self.remarks
            .iter()
            .try_for_each(|remark| write!(f, " {remark}"))
    }
}

/// What a file holds just before it is replaced.
pub(super) struct ExistingFile<'a> {
    pub path: &'a Path,
    pub bytes: Vec<u8>,
}

impl<'a> ExistingFile<'a> {
    /// Returns `None` if the file is missing or empty, so that there is nothing to lose.
    pub fn read(path: &'a Path) -> Result<Option<Self>, MapError> {
        if !path.is_file() {
            return Ok(None);
        }
        let bytes = disk::read_file(path)?;
        Ok((!bytes.is_empty()).then_some(Self { path, bytes }))
    }

    pub fn is_unchanged_since(&self, known: Option<&FileVersion>) -> bool {
        known.is_some_and(|known| known.digest == xxh3_64(&self.bytes))
    }

    /// Fails with a conflict unless `overwrite` covers these very contents.
    pub fn check_consent(&self, overwrite: &Overwrite, has_changed: bool) -> Result<(), SaveError> {
        let path_digest = xxh3_64(self.path.as_os_str().as_encoded_bytes());
        let version = format!("{:x}", xxh3_64_with_seed(&self.bytes, path_digest));
        match overwrite {
            Overwrite::Always => Ok(()),
            Overwrite::Version(agreed) if *agreed == version => Ok(()),
            Overwrite::Version(_) | Overwrite::Never => Err(SaveError::Conflict {
                path: self.path.to_owned(),
                version,
                has_changed,
            }),
        }
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
