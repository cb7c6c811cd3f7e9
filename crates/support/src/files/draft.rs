//! A new file that is written under a temporary name, and renamed once it is whole.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use tempfile::NamedTempFile;

use super::paths::folder_of;

const PREFIX: &str = ".fragmind-";
const SUFFIX: &str = ".part";

/// A whole file that is not in its place yet. Dropping it removes it.
pub(super) struct Draft(NamedTempFile);

impl Draft {
    /// Writes `contents` beside `target` and with its permissions, and waits until they are on the
    /// disk.
    pub fn write(target: &Path, mut contents: impl Read) -> io::Result<Self> {
        let folder = folder_of(target);
        remove_abandoned(folder);

        // The crate's own constructor would make the file private to its owner.
        let mut draft = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        let file = draft.as_file_mut();
        // The lock tells other runs that the draft is in use. Where a file system has no locks,
        // they leave it alone too.
        let _ = file.lock();
        if let Ok(old) = fs::metadata(target) {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(old.permissions());
        }
        io::copy(&mut contents, file)?;
        file.sync_all()?;
        Ok(Self(draft))
    }

    pub fn replace(self, target: &Path) -> io::Result<()> {
        self.0.persist(target)?;
        Ok(())
    }

    /// Like [`Self::replace`], but fails if `target` exists.
    pub fn create_new(self, target: &Path) -> io::Result<()> {
        self.0.persist_noclobber(target)?;
        Ok(())
    }
}

/// Removes the drafts of runs that were killed while they wrote.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        // A draft is locked before its first byte, so an empty one may still have a writer.
        let has_contents = || {
            entry
                .metadata()
                .is_ok_and(|file| file.is_file() && file.len() > 0)
        };
        let is_unlocked = || File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if is_draft && has_contents() && is_unlocked() {
            // Another run may have removed it first.
            let _ = fs::remove_file(entry.path());
        }
    }
}
