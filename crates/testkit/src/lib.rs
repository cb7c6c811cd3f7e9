//! What the tests of several crates share: tiny levels drawn in code, and the way to the real files.

mod sketch;

use std::path::{Path, PathBuf};

use fragmind_formats::{Map, SearchPath};

pub use sketch::{Point, Sketch};

/// A file in the `shared` folder beside the project. Tests that use one have names that start with `shared_`.
pub fn shared(file: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(file);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// A map from OpenArena's own archives.
pub fn installed_map(name: &str) -> Map {
    SearchPath::default().with_installed_games().load(name).unwrap_or_else(|error| panic!("{error}"))
}
