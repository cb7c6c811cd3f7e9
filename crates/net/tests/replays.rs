//! Replays what real servers sent during a second or two of play, both whole and damaged.

use std::sync::Arc;

use fragmind::native::Mode;
use fragmind_bot::Venue;
use fragmind_formats::{DEFAULT_MAP, SearchPath};
use fragmind_game::Game;
use fragmind_nav::Nav;
use fragmind_net::{Protocol, replay};
use fragmind_support::Random;

const DAMAGED_COPIES: usize = 300;
const DAMAGED_BYTES_PER_COPY: usize = 4;

#[test]
fn a_bot_plays_through_the_openarena_sample_and_no_damage_to_it_gives_a_panic() {
    check_sample(
        Protocol::OpenArena,
        "openarena",
        include_bytes!("samples/openarena.datagrams"),
    );
}

#[test]
fn a_bot_plays_through_the_quakeworld_sample_and_no_damage_to_it_gives_a_panic() {
    check_sample(
        Protocol::QuakeWorld,
        "quake",
        include_bytes!("samples/quakeworld.datagrams"),
    );
}

fn check_sample(protocol: Protocol, game_name: &str, sample: &[u8]) {
    let venue = default_venue(game_name);
    let times_played =
        |recording: &[u8]| replay(protocol, &venue.playfield, &(&venue).into(), recording);
    assert!(times_played(sample) > 20);

    let mut random = Random::new(1, 1);
    let mut playable_copies = 0;
    for _ in 0..DAMAGED_COPIES {
        let copy = damaged_copy(sample, &mut random);
        if times_played(&copy) > 0 {
            playable_copies += 1;
        }
    }
    assert!(playable_copies > 30);
}

fn default_venue(game_name: &str) -> Arc<Venue> {
    let level = SearchPath::default()
        .load(DEFAULT_MAP)
        .unwrap()
        .level(Mode::Deathmatch)
        .unwrap();
    let game = Game::load(game_name).unwrap().adapted_to(&level);
    let nav = Nav::build(&level, &game, &|_| {}).unwrap();
    Arc::new(Venue::new(level, game, Mode::Deathmatch, nav))
}

fn damaged_copy(sample: &[u8], random: &mut Random) -> Vec<u8> {
    let mut copy = sample.to_vec();
    for _ in 0..DAMAGED_BYTES_PER_COPY {
        let byte = random.below(256) as u8;
        let index = random.below(sample.len());
        copy[index] = byte;
    }
    copy
}
