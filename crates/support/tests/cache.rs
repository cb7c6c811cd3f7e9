//! The cache's limit, and what it leaves alone.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use fragmind_support::cache::{Cache, CacheError};

fn backdate(path: &Path, seconds: u64) {
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(seconds))
        .unwrap();
}

#[test]
fn what_was_used_longest_ago_is_dropped_first() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().to_owned(), 30);
    let paths = [
        cache.navigation_path(1),
        cache.download_path("dm4"),
        cache.navigation_path(3),
    ];
    for (path, age) in paths.iter().zip([300, 200, 100]) {
        cache.store(path, &[0; 10]).unwrap();
        backdate(path, age);
    }
    cache.mark_used(&paths[0]);
    cache.store(&cache.navigation_path(4), &[0; 10]).unwrap();
    assert_eq!(paths.map(|path| path.exists()), [true, false, true]);

    let refusal = cache.store(&cache.navigation_path(5), &[0; 31]);
    assert!(matches!(refusal, Err(CacheError::TooLarge { .. })));
    assert_eq!(cache.entries().unwrap().len(), 3);
}

#[test]
fn other_files_in_the_folder_are_neither_counted_nor_removed() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().to_owned(), 10);
    cache.store(&cache.download_path("dm4"), &[0; 10]).unwrap();
    let own_files =
        ["de_dust.nav", "mine.bsp", "downloads/dm4.waypoints"].map(|name| folder.path().join(name));
    for path in &own_files {
        fs::write(path, [0; 100]).unwrap();
    }
    cache.store(&cache.navigation_path(1), &[0; 10]).unwrap();
    assert_eq!(cache.clear().unwrap().len(), 1);
    assert!(cache.entries().unwrap().is_empty());
    assert!(own_files.iter().all(|path| path.exists()));
}
