//! Numbered backups. The first is `NAME.old`, and later ones are `NAME.old.2`, `NAME.old.3` and so
//! on.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::WriteError;
use super::draft::Draft;
use super::paths::folder_of;

const FIRST: u64 = 1;
/// This many of the newest backups are kept, besides the first.
const RECENT_BACKUPS_KEPT: u64 = 20;
/// A higher number is taken for a date, on a copy that the user has made.
const MAX_NUMBER: u64 = 99_999;

/// Copies the file at `path` to its next backup, and returns the path of that.
pub(super) fn create(path: &Path) -> Result<PathBuf, WriteError> {
    let existing = existing_numbers(path).map_err(|cause| WriteError::io(path, cause))?;
    let number = match existing.iter().max() {
        Some(newest) if existing.contains(&FIRST) => newest + 1,
        _ => FIRST,
    };
    let backup = numbered(path, number);
    let copy = || Draft::write(path, File::open(path)?)?.create_new(&backup);
    copy().map_err(|cause| WriteError::io(&backup, cause))?;

    // The first backup holds the original, so it is never dropped.
    let stale = number.saturating_sub(RECENT_BACKUPS_KEPT);
    if stale > FIRST {
        // A backup too many does no harm.
        let _ = fs::remove_file(numbered(path, stale));
    }
    Ok(backup)
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    let first = path.with_added_extension("old");
    if number == FIRST {
        first
    } else {
        first.with_added_extension(number.to_string())
    }
}

/// Lists the numbers of a file's backups.
fn existing_numbers(path: &Path) -> io::Result<Vec<u64>> {
    let mut numbers = Vec::new();
    for entry in fs::read_dir(folder_of(path))? {
        let found = entry?.path();
        let number = found
            .extension()
            .and_then(|ending| ending.to_str()?.parse().ok())
            .unwrap_or(FIRST);
        if number <= MAX_NUMBER && numbered(path, number).file_name() == found.file_name() {
            numbers.push(number);
        }
    }
    Ok(numbers)
}
