//! Keeps unsaved edits on disk as they are made, so that they outlast the program however it ends.
//!
//! They go to `MAP.waypoints.unsaved`, or to `MAP.waypoints.unsaved.2` and so on if that is taken.
//! A viewer holds a lock for as long as it writes to one, which tells other viewers that the file
//! is not abandoned.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use fragmind_formats::{SaveError, WaypointFormat};
use fragmind_support::files::{Destination, WriteError};
use fragmind_team::Bots;
use fragmind_world::Waypoints;

const EXTENSION: &str = "unsaved";
const FIRST_NUMBER: u32 = 1;

/// This viewer's file of unsaved edits. It has none while everything is saved.
#[derive(Default)]
pub(super) struct Autosave {
    claim: Option<Claim>,
}

impl Autosave {
    pub fn path(&self) -> Option<&Path> {
        self.claim.as_ref().map(|claim| claim.path.as_path())
    }

    /// Writes the waypoints beside `native_file`, in fragmind's own format.
    pub fn write(&mut self, native_file: &Path, waypoints: &Waypoints) -> Result<(), SaveError> {
        let claim = match &mut self.claim {
            Some(claim) => claim,
            none => none.insert(Claim::first_free(native_file)?),
        };
        let written = WaypointFormat::Native.write(waypoints, None, "");
        let bytes = written.map_err(|problem| SaveError::Format {
            path: claim.path.clone(),
            problem,
        })?;
        Destination::disposable(&claim.path).save(bytes)?;
        Ok(())
    }

    pub fn remove(&mut self) {
        if let Some(claim) = self.claim.take() {
            // A file that stays behind is only offered once too often.
            let _ = fs::remove_file(&claim.path);
        }
    }
}

/// Keeps waypoints that the console has edited and not saved, for the next viewer to offer. Returns
/// the file that they are in, if there were any.
pub fn keep_unsaved_waypoints(bots: &Bots) -> Result<Option<PathBuf>, SaveError> {
    let waypoints = &bots.venue().level.waypoints;
    if waypoints.points() == bots.waypoint_file.saved().points() {
        return Ok(None);
    }
    let mut autosave = Autosave::default();
    autosave.write(&bots.waypoint_file.native_places()[0], waypoints)?;
    Ok(autosave.path().map(Path::to_owned))
}

/// The right to write one autosave. The lock is on a second file, because each write replaces the
/// first.
struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn first_free(native_file: &Path) -> Result<Self, WriteError> {
        let mut number = FIRST_NUMBER;
        loop {
            let path = numbered(native_file, number);
            let claim = Self::try_take(&path).map_err(|cause| WriteError::io(&path, cause))?;
            if let Some(claim) = claim {
                return Ok(claim);
            }
            number += 1;
        }
    }

    fn try_take(path: &Path) -> io::Result<Option<Self>> {
        if path.exists() {
            return Ok(None);
        }
        let lock = File::options()
            .append(true)
            .create(true)
            .open(lock_path(path))?;
        if is_held_elsewhere(&lock) {
            return Ok(None);
        }
        let claim = Self {
            path: path.to_owned(),
            _lock: lock,
        };
        // Another viewer may have written the file and ended since the first look.
        if path.exists() {
            return Ok(None);
        }
        Ok(Some(claim))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        remove_lock(&self.path);
    }
}

/// Lists the autosaves beside `native_file` that no running viewer is writing to.
pub(super) fn find_abandoned(native_file: &Path) -> Vec<PathBuf> {
    let folder = native_file.parent().unwrap_or(Path::new("."));
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let is_autosave = |path: &PathBuf| {
        let number = path
            .extension()
            .and_then(|extension| extension.to_str()?.parse().ok());
        let expected = numbered(native_file, number.unwrap_or(FIRST_NUMBER));
        path.as_os_str().eq_ignore_ascii_case(expected)
    };
    entries
        .flatten()
        .map(|entry| entry.path())
        .filter(is_autosave)
        .filter(|path| !is_in_use(path))
        .collect()
}

pub(super) fn is_in_use(autosave: &Path) -> bool {
    File::open(lock_path(autosave)).is_ok_and(|lock| is_held_elsewhere(&lock))
}

pub(super) fn remove_lock(autosave: &Path) {
    // A lock file that nobody holds means nothing, so it does no harm if it stays.
    let _ = fs::remove_file(lock_path(autosave));
}

/// Takes the lock if it is free. On a file system without locks, only the names keep viewers apart.
fn is_held_elsewhere(lock: &File) -> bool {
    matches!(lock.try_lock(), Err(TryLockError::WouldBlock))
}

fn numbered(native_file: &Path, number: u32) -> PathBuf {
    let first = native_file.with_added_extension(EXTENSION);
    if number == FIRST_NUMBER {
        first
    } else {
        first.with_added_extension(number.to_string())
    }
}

fn lock_path(autosave: &Path) -> PathBuf {
    let name = autosave.file_name().unwrap_or_default().to_string_lossy();
    autosave.with_file_name(format!(".{name}.lock"))
}
