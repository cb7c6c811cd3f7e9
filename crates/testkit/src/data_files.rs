//! Finding the real maps and recordings that tests read.

use std::path::{Path, PathBuf};

use fragmind_formats::{Map, SearchPath};

/// Returns the path of a file in the `shared` folder beside the project. The names of the tests
/// that use one start with `shared_`.
///
/// # Panics
/// Panics if the file is missing.
pub fn shared_file(file: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared")
        .join(file);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// Returns the path of one of the project's recordings of a real OpenArena server, or of a table
/// about its maps.
pub fn openarena_data(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("data/openarena")
        .join(file)
}

/// Loads a built-in map, or one from the archives of an installed game such as OpenArena.
///
/// # Panics
/// Panics if there is no such map.
pub fn installed_map(name: &str) -> Map {
    let search_path = SearchPath::default().with_installed_games();
    search_path
        .load(name)
        .unwrap_or_else(|error| panic!("{error}"))
}
