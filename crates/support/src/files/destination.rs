//! The rule for what a new file may replace.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::{OutputStream, WriteError, backup, paths};

#[derive(Clone, Copy, Debug)]
enum FileKind {
    Edited,
    Generated { is_own: fn(&Path) -> bool },
    Disposable,
}

/// A path to write to, with the rule for whatever is there already.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    kind: FileKind,
    is_forced: bool,
}

impl Destination {
    /// A file that people edit, such as waypoints. An existing one is replaced only by force, and
    /// then has a backup.
    pub fn edited(path: impl AsRef<Path>) -> Self {
        Self::new(path.as_ref(), FileKind::Edited)
    }

    /// Output that a rerun replaces, such as a report. `is_own` recognises an earlier run's. Any
    /// other file is treated as one that people edit.
    pub fn generated(path: impl AsRef<Path>, is_own: fn(&Path) -> bool) -> Self {
        Self::new(path.as_ref(), FileKind::Generated { is_own })
    }

    /// A file whose name fragmind has chosen for its own use, such as a cache entry. It is always
    /// replaced.
    pub fn disposable(path: impl AsRef<Path>) -> Self {
        Self::new(path.as_ref(), FileKind::Disposable)
    }

    fn new(path: &Path, kind: FileKind) -> Self {
        Self {
            path: path.to_owned(),
            kind,
            is_forced: false,
        }
    }

    /// Allows someone's work to be replaced, once it has been copied to a numbered backup.
    #[must_use]
    pub fn forced(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Finds out, without writing, whether a write would be refused. Call it before long work.
    ///
    /// # Errors
    /// [`WriteError::Exists`] if someone's work is in the way, and another error if the path cannot
    /// be written.
    pub fn check(&self) -> Result<(), WriteError> {
        if self.path.is_dir() {
            return Err(self.failure(io::ErrorKind::IsADirectory.into()));
        }
        if self.is_device() {
            return Ok(());
        }
        if !self.is_forced && self.holds_someones_work() {
            return Err(WriteError::Exists {
                path: self.path.clone(),
            });
        }
        if fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(WriteError::ReadOnly {
                path: self.path.clone(),
            });
        }
        self.nameless_file().map(drop)
    }

    /// Writes the file whole or not at all. Returns the path of the backup, if one was made.
    ///
    /// # Errors
    /// As for [`Self::check`], or if the write fails. The old file is then unchanged.
    pub fn save(&self, contents: impl AsRef<[u8]>) -> Result<Option<PathBuf>, WriteError> {
        let contents = contents.as_ref();
        if self.holds_exactly(contents) {
            return Ok(None);
        }
        self.check()?;
        if self.is_device() {
            self.open_in_place()?
                .write_all(contents)
                .map_err(|cause| self.failure(cause))?;
            return Ok(None);
        }
        self.replace_with(contents)
    }

    /// Opens the file for writing bit by bit. With no old file to keep safe, it can be read while
    /// it grows.
    pub fn stream(&self) -> Result<OutputStream, WriteError> {
        self.check()?;
        if self.has_contents() {
            Ok(OutputStream::deferred(self.clone(), self.nameless_file()?))
        } else {
            Ok(OutputStream::in_place(self.clone(), self.open_in_place()?))
        }
    }

    /// Puts `contents` in the old file's place in one step, after backing that up if it is
    /// someone's work.
    pub(super) fn replace_with(&self, contents: impl Read) -> Result<Option<PathBuf>, WriteError> {
        // A symbolic link is written through, not replaced.
        let target = paths::resolve(&self.path);
        let draft = Draft::write(&target, contents).map_err(|cause| self.failure(cause))?;
        let mut backup = None;
        if self.holds_someones_work() {
            backup = Some(backup::create(&self.path)?);
        }
        draft
            .replace(&target)
            .map_err(|cause| self.failure(cause))?;
        Ok(backup)
    }

    pub(super) fn failure(&self, cause: io::Error) -> WriteError {
        WriteError::io(&self.path, cause)
    }

    fn holds_someones_work(&self) -> bool {
        match self.kind {
            FileKind::Edited => self.has_contents(),
            FileKind::Generated { is_own } => self.has_contents() && !is_own(&self.path),
            FileKind::Disposable => false,
        }
    }

    fn has_contents(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() > 0)
    }

    /// Only a file that people edit is left untouched by an equal write, since the others' times
    /// tell of their last run.
    fn holds_exactly(&self, contents: &[u8]) -> bool {
        let is_as_long = fs::metadata(&self.path)
            .is_ok_and(|file| file.is_file() && file.len() == contents.len() as u64);
        matches!(self.kind, FileKind::Edited)
            && is_as_long
            && fs::read(&self.path).is_ok_and(|old| old == contents)
    }

    /// A pipe or a device cannot be replaced, only written to.
    fn is_device(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|file| !file.is_file() && !file.is_dir())
    }

    fn open_in_place(&self) -> Result<File, WriteError> {
        let mut options = File::options();
        // A file may have to be read back. A pipe that is opened for both never waits for its
        // reader.
        options
            .write(true)
            .read(!self.is_device())
            .create(true)
            .truncate(true);
        options
            .open(&self.path)
            .map_err(|cause| self.failure(cause))
    }

    /// Opens a file in the destination's folder, which the system removes however the process ends.
    fn nameless_file(&self) -> Result<File, WriteError> {
        let target = paths::resolve(&self.path);
        let folder = paths::folder_of(&target);
        // Listing the folder first gives a missing one an error that does not name a temporary
        // file.
        fs::read_dir(folder)
            .and_then(|_| tempfile::tempfile_in(folder))
            .map_err(|cause| self.failure(cause))
    }
}
