//! Which file a path stands for, whether or not that file exists yet.

use std::fs;
use std::path::{Path, PathBuf};

/// A longer chain of symbolic links is taken for a loop.
const MAX_LINK_DEPTH: usize = 40;

/// Tells whether writing to one path would change the file at the other, however the two are spelt
/// or linked.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    // This comparison opens both, which would block on a pipe.
    if first.is_file()
        && second.is_file()
        && same_file::is_same_file(first, second).unwrap_or(false)
    {
        return true;
    }
    let first = resolve(first);
    let second = resolve(second);
    // These systems usually ignore the case of a name.
    if cfg!(any(windows, target_os = "macos")) {
        return first.as_os_str().eq_ignore_ascii_case(second);
    }
    first == second
}

/// Follows symbolic links, even to a file that does not exist yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINK_DEPTH {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path = folder_of(&path).join(target);
    }
    match (folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}
