//! What this crate's tests share.

use fragmind::native::Mode;
use fragmind_bot::Venue;
use fragmind_nav::Nav;
use fragmind_testkit::MapBuilder;

/// Loads a level for deathmatch and builds its navigation.
pub fn load(map: &MapBuilder) -> Venue {
    let level = map.level(Mode::Deathmatch);
    let game = map.game();
    let nav = Nav::build(&level, &game, &|_| {}).unwrap();
    Venue::new(level, game, Mode::Deathmatch, nav)
}
