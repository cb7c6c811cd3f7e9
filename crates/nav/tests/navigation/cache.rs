//! Navigation that is stored on disk and loaded again.

use fragmind_game::{Game, Mode};
use fragmind_nav::Nav;
use fragmind_support::cache::Cache;

use crate::harness::Harness;
use crate::levels::{flat_corridor, ledge};

#[test]
fn the_cache_returns_what_was_stored_and_only_for_that_level_and_movement() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().to_owned(), Cache::DEFAULT_LIMIT);
    let Harness {
        level,
        mut game,
        nav,
        ..
    } = Harness::new(&ledge(), 40);
    nav.store(&cache, &level, &game).unwrap();
    let loaded = Nav::load(&cache, &level, &game).unwrap();
    assert_eq!(
        format!("{:?}", loaded.links().collect::<Vec<_>>()),
        format!("{:?}", nav.links().collect::<Vec<_>>())
    );

    let other_level = flat_corridor().level(Mode::Deathmatch);
    assert!(Nav::load(&cache, &other_level, &game).is_none());

    game.movement.jump_speed += 1.0;
    assert!(Nav::load(&cache, &level, &game).is_none());

    let file = std::fs::read_dir(folder.path())
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let mut damaged = std::fs::read(&file).unwrap();
    damaged[100] ^= 1;
    std::fs::write(&file, damaged).unwrap();
    assert!(Nav::load(&cache, &level, &Game::openarena()).is_none());
}
