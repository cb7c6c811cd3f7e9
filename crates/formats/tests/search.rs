use std::fs;
use std::io::Write;
use std::path::Path;

use fragmind_formats::SearchPath;
use fragmind_testkit::Sketch;

fn hall() -> String {
    Sketch::room([0; 3], [256; 3]).spawn([128, 128, 0]).to_string()
}

fn pack(archive: &Path, entry: &str) {
    fs::create_dir_all(archive.parent().unwrap()).unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(archive).unwrap());
    zip.start_file(entry, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(hall().as_bytes()).unwrap();
    zip.finish().unwrap();
}

fn find(folders: &[&Path], name: &str) -> Result<String, String> {
    let path = SearchPath::new(&Vec::from_iter(folders.iter().map(|&folder| folder.to_owned())));
    path.and_then(|path| path.load(name)).map(|map| map.source).map_err(|error| error.to_string())
}

#[test]
fn a_later_archive_overrides_an_earlier_one_and_a_loose_file_overrides_both() {
    let game = tempfile::tempdir().unwrap();
    let base = game.path().join("baseoa");
    pack(&base.join("pak0.pk3"), "maps/hall.bsp");
    pack(&base.join("Z-patch.PK3"), "MAPS/Hall.BSP");
    assert!(find(&[game.path()], "HALL").unwrap().contains("Z-patch.PK3"));
    fs::create_dir(base.join("maps")).unwrap();
    fs::write(base.join("maps/hall.bsp"), hall()).unwrap();
    assert_eq!(find(&[game.path()], "hall").unwrap(), base.join("maps").join("hall.bsp").display().to_string());
}

#[test]
fn an_earlier_folder_wins() {
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    pack(&first.path().join("a.pk3"), "maps/hall.bsp");
    pack(&second.path().join("z.pk3"), "maps/hall.bsp");
    assert!(find(&[first.path(), second.path()], "hall").unwrap().contains("a.pk3"));
}

#[test]
fn a_missing_map_suggests_near_names_and_tells_of_archives_that_could_not_be_read() {
    let game = tempfile::tempdir().unwrap();
    pack(&game.path().join("pak0.pk3"), "maps/aggressor.bsp");
    fs::write(game.path().join("torn.pk3"), b"PK\x03\x04").unwrap();
    let error = find(&[game.path()], "agressor").unwrap_err();
    assert!(error.contains("did you mean aggressor?") && error.contains("torn.pk3"), "{error}");
    assert!(find(&[game.path()], "aggressor").is_ok());
}

#[test]
fn a_folder_that_does_not_exist_is_an_error() {
    assert!(find(&[Path::new("no/such/folder")], "hall").unwrap_err().contains("not a usable folder"));
}
