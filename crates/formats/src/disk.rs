//! Reads files, and finds them in a game's folders whatever the case of their names.

use std::fs;
use std::path::{Path, PathBuf};

use fragmind_world::FileVersion;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Cause, MapError};
use crate::limits;

/// A game keeps its maps in this subfolder.
pub(crate) const MAPS_FOLDER: &str = "maps";

/// A file that is not in an archive.
pub(crate) struct LooseFile {
    /// The file's name in lower case, without its extension.
    pub name: String,
    pub path: PathBuf,
}

/// Reads a whole file, unless it is too large for a map.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, MapError> {
    read_within_limit(path).map_err(|cause| MapError::new(path.display(), cause))
}

fn read_within_limit(path: &Path) -> Result<Vec<u8>, Cause> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Cause::NotAFile);
    }
    limits::check_file_size(metadata.len())?;
    Ok(fs::read(path)?)
}

/// Lists the files that have one of `extensions` in the game's order: by name, whatever the case.
pub(crate) fn list_files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut paths: Vec<PathBuf> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| has_extension(path, extensions))
        .collect();
    paths.sort_by_cached_key(|path| path.as_os_str().to_ascii_uppercase());
    paths
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(extension) = path.extension() else {
        return false;
    };
    extensions
        .iter()
        .any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

/// Lists the files in `folder` and its `maps` subfolder, in the order of `extensions`.
pub(crate) fn loose_files(folder: &Path, extensions: &[&str]) -> impl Iterator<Item = LooseFile> {
    let paths = extensions.iter().flat_map(|&extension| {
        let in_maps_folder = list_files(&folder.join(MAPS_FOLDER), &[extension]);
        let in_folder = list_files(folder, &[extension]);
        in_maps_folder.into_iter().chain(in_folder)
    });
    paths.filter_map(|path| {
        let name = path.file_stem()?.to_str()?.to_lowercase();
        Some(LooseFile { name, path })
    })
}

/// Returns the first of [`loose_files`] that is called `name`, which is in lower case.
pub(crate) fn find_loose_file(folder: &Path, name: &str, extensions: &[&str]) -> Option<PathBuf> {
    loose_files(folder, extensions)
        .find(|file| file.name == name)
        .map(|file| file.path)
}

/// Finds a file by a relative path that was written on Windows: in any case, with either slash.
pub(crate) fn find_in_any_case(folder: &Path, relative: &str) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in relative.split(['/', '\\']) {
        let exact = path.join(part);
        path = if exact.exists() {
            exact
        } else {
            let mut entries = fs::read_dir(&path).ok()?.flatten();
            entries
                .find(|entry| entry.file_name().eq_ignore_ascii_case(part))?
                .path()
        };
    }
    path.is_file().then_some(path)
}

pub(crate) fn file_version(path: &Path, bytes: &[u8]) -> FileVersion {
    FileVersion {
        path: path.to_owned(),
        digest: xxh3_64(bytes),
    }
}

/// Returns the path as messages name it: in full, because the viewer's user does not see the
/// current folder.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
