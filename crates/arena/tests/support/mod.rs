//! What the tests share: levels, matches whose players they command, and arenas with a console.

#![allow(dead_code, unused_imports, reason = "each test binary uses a part")]

mod server;

use std::sync::Arc;

use fragmind::native::{Angles, Command, Mode};
use fragmind_arena::{Arena, DamageCause, Event, Limits, Match};
use fragmind_bot::Venue;
use fragmind_formats::Map;
use fragmind_game::{Game, ItemEffect};
use fragmind_nav::Nav;
use fragmind_testkit::MapBuilder;
use fragmind_world::{Level, PlayerId};

pub use self::server::Server;

pub const TICK_RATE: u32 = 40;
pub const TICK_SECONDS: f64 = 0.025;
/// A player who stands on a floor at 0 has their origin at this height.
pub const STANDING_Z: f32 = 24.125;

/// The keys and values of an entity.
pub type Keys<'a> = &'a [(&'a str, &'a str)];

/// Returns a room with spawn points at 0, 400 and 800 along X.
pub fn shooting_range() -> MapBuilder {
    MapBuilder::room([-512, -512, 0], [1536, 512, 1024])
        .spawn_point([0, 0, 0])
        .spawn_point([400, 0, 0])
        .spawn_point([800, 0, 0])
}

pub fn venue(sketch: &MapBuilder, mode: Mode) -> Arc<Venue> {
    build_venue(sketch.level(mode), sketch.game(), mode)
}

/// Loads one of the built-in maps, for its own game and mode.
pub fn built_in_venue(name: &str) -> Arc<Venue> {
    let map = fragmind_testkit::installed_map(name);
    let level = map.level(map.mode()).unwrap();
    let game = Game::load(map.game_name()).unwrap();
    build_venue(level, game, map.mode())
}

/// Loads a map from the `shared` folder, for its own game.
pub fn shared_venue(file: &str, mode: Mode) -> Arc<Venue> {
    let bytes = std::fs::read(fragmind_testkit::shared_file(file)).unwrap();
    let map = Map::parse(file, &bytes).unwrap();
    let game = Game::load(map.game_name()).unwrap();
    build_venue(map.level(mode).unwrap(), game, mode)
}

pub fn build_venue(level: Level, game: Game, mode: Mode) -> Arc<Venue> {
    let venue = Venue::build(level, game, mode, |level, game| {
        Nav::build(level, game, &|_| {})
    });
    Arc::new(venue.unwrap())
}

pub fn new_arena(venue: &Arc<Venue>, seed: u64) -> Arena {
    Arena::new(
        Arc::clone(&venue.playfield),
        &venue.into(),
        Limits::default(),
        seed,
        TICK_RATE,
    )
}

/// Starts a match with a player at each spawn point. All have landed, have lost their spawn
/// protection, and have 100 health.
pub fn start_match(sketch: &MapBuilder, mode: Mode, limits: Limits) -> Match {
    let venue = venue(sketch, mode);
    let mut state = Match::new(Arc::clone(&venue.playfield), &(&venue).into(), limits, 0);
    for spawn in 0..state.playfield().level.spawns.len() {
        state.join("player", None, Some(spawn));
    }
    run(&mut state, 1.0);
    for player in &mut state.players {
        player.inventory.health = 100;
    }
    state
}

pub fn deathmatch(sketch: &MapBuilder) -> Match {
    start_match(sketch, Mode::Deathmatch, Limits::default())
}

fn ticks_in(seconds: f64) -> usize {
    (seconds / TICK_SECONDS).round() as usize
}

pub fn run(state: &mut Match, seconds: f64) {
    for _ in 0..ticks_in(seconds) {
        state.step(TICK_SECONDS);
    }
}

/// Gives player 0 a weapon with 100 rounds, and has them raise it and fire for `seconds`.
pub fn fire(state: &mut Match, weapon_name: &str, pitch_degrees: f32, seconds: f64) {
    let game = state.playfield().game.clone();
    let weapon = game.weapon_id(weapon_name).unwrap();
    let view = Angles {
        pitch: pitch_degrees,
        yaw: 0.0,
    };
    state.players[0]
        .inventory
        .pick_up(&game, ItemEffect::Weapon(weapon), 100, true);
    state.players[0].command = Command {
        view,
        weapon: Some(weapon),
        ..Command::default()
    };
    run(state, 0.5);
    state.players[0].command.attack = true;
    run(state, seconds);
    state.players[0].command.attack = false;
}

pub fn healths(state: &Match) -> Vec<i32> {
    state
        .players
        .iter()
        .map(|player| player.inventory.health)
        .collect()
}

#[derive(Debug, PartialEq)]
pub struct Death {
    pub killer: Option<PlayerId>,
    pub victim: PlayerId,
    pub cause: DamageCause,
}

/// Drains a match's events, and returns the deaths among them.
pub fn drain_deaths(state: &mut Match) -> Vec<Death> {
    let mut deaths = Vec::new();
    for (_, event) in state.drain_events() {
        if let Event::Kill {
            killer,
            victim,
            cause,
        } = event
        {
            deaths.push(Death {
                killer,
                victim,
                cause,
            });
        }
    }
    deaths
}
