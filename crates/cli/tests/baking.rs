//! `nav --out`, and what the library makes of its file.

mod support;

use fragmind::{Game, Level, Space, Venue};
use support::{json, run};

#[test]
fn the_library_takes_what_nav_has_baked_for_that_map_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cistern.nav");
    json(&format!("nav cistern --out {}", path.display()));
    let baked = std::fs::read(&path).unwrap();

    let game = Game::load("openarena", Space::METRES_Y_UP).unwrap();
    let build = |map: &str| Venue::build(&game, &Level::from_file(map).with_baked(baked.clone()));
    assert_eq!(build("cistern").unwrap().bake(), baked);
    let refusal = build("range").err().unwrap().to_string();
    assert!(refusal.contains("bake it again"), "{refusal}");
}

#[test]
fn baking_replaces_an_earlier_bake_and_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.nav");
    let bake = || {
        run(&format!("nav range --out {}", path.display()))
            .status
            .code()
    };
    assert_eq!([bake(), bake()], [Some(0); 2]);

    std::fs::write(&path, "my notes").unwrap();
    assert_eq!(bake(), Some(2));
    assert_eq!(std::fs::read(&path).unwrap(), b"my notes");
}
