//! What the real servers sent in a second or two of play, whole and damaged.

use std::sync::Arc;

use fragmind::native::Mode;
use fragmind_bot::Venue;
use fragmind_formats::{DEFAULT_MAP, SearchPath};
use fragmind_game::Game;
use fragmind_nav::Nav;
use fragmind_net::{Protocol, replay};
use fragmind_support::Random;

const SAMPLES: [(Protocol, &str, &[u8]); 2] = [
    (Protocol::OpenArena, "openarena", include_bytes!("samples/openarena.datagrams")),
    (Protocol::QuakeWorld, "quake", include_bytes!("samples/quakeworld.datagrams")),
];

#[test]
fn a_bot_plays_through_each_sample_and_no_damage_to_it_gives_a_panic() {
    for (protocol, game, sample) in SAMPLES {
        let level = SearchPath::default().load(DEFAULT_MAP).unwrap().level(Mode::Deathmatch).unwrap();
        let game = Game::load(game).unwrap().on(&level);
        let nav = Nav::build(&level, &game, &|_| {}).unwrap();
        let (venue, mut random) = (Arc::new(Venue::new(level, game, Mode::Deathmatch, nav)), Random::new(1, 1));
        let replay = |bytes: &[u8]| replay(protocol, &venue.playfield, &(&venue).into(), bytes);
        assert!(replay(sample) > 20, "{protocol:?}");
        let mut damaged = || {
            let mut bytes = sample.to_vec();
            (0..4).for_each(|_| bytes[random.below(sample.len())] = random.below(256) as u8);
            replay(&bytes)
        };
        assert!((0..300).filter(|_| damaged() > 0).count() > 30, "{protocol:?}");
    }
}
