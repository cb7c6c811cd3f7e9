//! What the tests of several crates share: tiny levels drawn in code, and the way to the real files.

mod quake_bsp;
mod quake_maps;
mod quake_server;
mod sketch;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use fragmind_formats::{Map, SearchPath};

pub use quake_maps::quake_map;
pub use quake_server::QuakeServer;
pub use sketch::{Point, Sketch};

/// A file in the `shared` folder beside the project. Tests that use one have names that start with `shared_`.
pub fn shared(file: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(file);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// Returns the path of one of the project's recordings of a real OpenArena server, or of a table about its maps.
pub fn openarena_data(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data/openarena").join(file)
}

/// A map from OpenArena's own archives.
pub fn installed_map(name: &str) -> Map {
    SearchPath::default().with_installed_games().load(name).unwrap_or_else(|error| panic!("{error}"))
}

/// Polls until `is_done`. The deadline is only there to end a test that has failed.
#[track_caller]
pub fn eventually(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(150);
    while !is_done() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}
