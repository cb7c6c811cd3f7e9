//! Tests which of several maps of one name is found, and what is said when none is.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use fragmind_formats::{MapError, SearchPath};
use fragmind_testkit::MapBuilder;

fn hall() -> String {
    MapBuilder::room([0; 3], [256; 3])
        .spawn_point([128, 128, 0])
        .to_string()
}

/// Writes a zip file whose only entry is a map.
fn write_pk3(path: &Path, entry_name: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut zip = zip::ZipWriter::new(File::create(path).unwrap());
    zip.start_file(entry_name, zip::write::SimpleFileOptions::default())
        .unwrap();
    zip.write_all(hall().as_bytes()).unwrap();
    zip.finish().unwrap();
}

/// Returns where the map of this name is loaded from.
fn find_source(folders: &[&Path], name: &str) -> Result<String, MapError> {
    let folders: Vec<PathBuf> = folders.iter().map(|&folder| folder.to_owned()).collect();
    Ok(SearchPath::new(&folders)?.load(name)?.source)
}

#[test]
fn a_later_archive_overrides_an_earlier_one_and_a_loose_file_overrides_both() {
    let game = tempfile::tempdir().unwrap();
    let base = game.path().join("baseoa");
    write_pk3(&base.join("pak0.pk3"), "maps/hall.bsp");
    write_pk3(&base.join("Z-patch.PK3"), "MAPS/Hall.BSP");
    assert!(
        find_source(&[game.path()], "HALL")
            .unwrap()
            .contains("Z-patch.PK3")
    );

    let loose_file = base.join("maps").join("hall.bsp");
    fs::create_dir(base.join("maps")).unwrap();
    fs::write(&loose_file, hall()).unwrap();
    assert_eq!(
        find_source(&[game.path()], "hall").unwrap(),
        loose_file.display().to_string()
    );
}

#[test]
fn an_earlier_folder_wins() {
    let first = tempfile::tempdir().unwrap();
    let second = tempfile::tempdir().unwrap();
    write_pk3(&first.path().join("a.pk3"), "maps/hall.bsp");
    write_pk3(&second.path().join("z.pk3"), "maps/hall.bsp");
    assert!(
        find_source(&[first.path(), second.path()], "hall")
            .unwrap()
            .contains("a.pk3")
    );
}

#[test]
fn a_missing_map_suggests_near_names_and_tells_of_archives_that_could_not_be_read() {
    let game = tempfile::tempdir().unwrap();
    write_pk3(&game.path().join("pak0.pk3"), "maps/aggressor.bsp");
    fs::write(game.path().join("torn.pk3"), b"PK\x03\x04").unwrap();
    let message = find_source(&[game.path()], "agressor")
        .unwrap_err()
        .to_string();
    assert!(message.contains("did you mean aggressor?"), "{message}");
    assert!(message.contains("torn.pk3"), "{message}");
    assert!(find_source(&[game.path()], "aggressor").is_ok());
}

#[test]
fn a_missing_map_is_named_as_it_was_typed() {
    let game = tempfile::tempdir().unwrap();
    write_pk3(&game.path().join("pak0.pk3"), "maps/aggressor.bsp");
    let message = find_source(&[game.path()], "Aggressor.map")
        .unwrap_err()
        .to_string();
    assert!(
        message.starts_with("Aggressor.map: no such map"),
        "{message}"
    );
}

#[test]
fn a_folder_that_does_not_exist_is_an_error() {
    let message = find_source(&[Path::new("no/such/folder")], "hall")
        .unwrap_err()
        .to_string();
    assert!(message.contains("not a usable folder"));
}
