//! A map's script, seen in running matches.

mod classes;
mod commands;
mod generators;
mod logic;
#[path = "../support/mod.rs"]
mod support;

use fragmind::native::{Mode, Team};
use fragmind_arena::Event;
use fragmind_testkit::Sketch;
use support::{Server, venue};

type Keys<'a> = &'a [(&'a str, &'a str)];

/// Red spawns in the west and blue in the east.
fn yard() -> Sketch {
    let room = Sketch::room([-1536, -768, 0], [1536, 768, 256]).of("fortress");
    room.point("info_player_teamspawn", [-1400, 600, 24], &[("TeamNum", "2")]).point(
        "info_player_teamspawn",
        [1400, 600, 24],
        &[("TeamNum", "3")],
    )
}

/// `gen`, at the origin, for one red soldier unless `keys` say otherwise.
fn with_generator(sketch: Sketch, keys: Keys<'_>) -> Sketch {
    let usual = [
        ("targetname", "gen"),
        ("team", "red"),
        ("class", "soldier"),
        ("count", "1"),
        ("maxActive", "1"),
        ("difficulty", "3"),
    ];
    sketch.point("bot_generator", [0, 0, 8], &[&usual, keys].concat())
}

fn with_point(sketch: Sketch, name: &str, [x, y]: [i32; 2], keys: Keys<'_>) -> Sketch {
    sketch.point("bot_action_point", [x, y, 8], &[&[("targetname", name)], keys].concat())
}

/// A generator whose bot stays where it appears, on the action point `post`.
fn with_sentinel(sketch: Sketch, keys: Keys<'_>) -> Sketch {
    let posted = [("action_point", "post"), ("initial_command", "goto action point")];
    with_point(
        with_generator(sketch, &[&posted, keys].concat()),
        "post",
        [0, 0],
        &[("stay_time", "999"), ("desired_distance", "300")],
    )
}

/// With the round under way, and then `script` typed.
fn play(sketch: &Sketch, script: &str) -> Server {
    let mut server = Server::new(venue(sketch, Mode::Training), 0, "bot_brain fortress");
    server.run(3.1);
    let warnings = server.said.clone();
    server.say(script);
    server.said.insert_str(0, &warnings);
    server
}

impl Server {
    /// The times at which it has fired.
    fn fired(&self, entity: &str, wanted: &str) -> Vec<f64> {
        let devices = &self.arena.state.playfield().level.devices;
        let is_it = |event: &Event| matches!(*event, Event::Output { device, output } if devices[device].name == entity && output == wanted);
        self.events.iter().filter(|(_, event)| is_it(event)).map(|&(time, _)| time).collect()
    }

    fn present(&self) -> usize {
        self.arena.state.players.iter().filter(|player| !player.has_left).count()
    }

    fn health(&self, id: u16) -> i32 {
        self.arena.state.players[usize::from(id)].inventory.health
    }

    /// By dropping them out of the world.
    fn slay(&mut self, id: u16) {
        self.arena.state.bodies[usize::from(id)].origin.z = -9000.0;
        self.run(0.1);
    }

    /// A blue puppet of a class, with health to spare.
    fn dummy(&mut self, class: &str, x: f32, y: f32) -> u16 {
        let id = self.puppet(Team::Blue, x, y);
        let class = self.arena.state.playfield().game.class_id(class).ok();
        let inventory = &mut self.arena.state.players[usize::from(id)].inventory;
        (inventory.class, inventory.health) = (class, 5000);
        id
    }

    /// Whether a dummy is shot at within some seconds. Its spare health wears off slowly by itself.
    fn is_attacked(&mut self, id: u16) -> bool {
        let before = self.health(id);
        self.run(4.0);
        self.health(id) < before - 10
    }

    fn class_of(&self, id: u16) -> &str {
        &self.arena.state.playfield().game.class(self.arena.state.players[usize::from(id)].class).unwrap().name
    }
}

#[test]
fn the_range_plays_rounds_with_every_command_and_no_warning() {
    let mut server = Server::new(support::built_in("range"), 0, "bot_brain fortress");
    server.run(300.0);
    assert_eq!(server.said, "");
    assert!(server.arena.state.team_score(Team::Red) + server.arena.state.team_score(Team::Blue) >= 2);
    for behaviour in ["goto action point", "build sentry", "attack sentry", "taunt", "use teleporter", "heal"] {
        assert!(!server.entries(behaviour).is_empty(), "{behaviour}");
    }
    assert!(server.arena.state.players.len() < 20, "the waves take the places of the fallen");
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_tr_complex_spawns_and_removes_its_bot_and_its_proxies_walk_their_action_points() {
    let path = fragmind_testkit::shared("data/source/tr_complex.vmf");
    let map = fragmind_formats::Map::parse("tr_complex.vmf", &std::fs::read(path).unwrap()).unwrap();
    let (level, game) = (map.level(Mode::Training).unwrap(), fragmind_game::Game::load(map.game()).unwrap());
    let nav = fragmind_nav::Nav::build(&level, &game, &|_| {}).unwrap();
    let mut server = Server::new(
        fragmind_bot::Venue::new(level, game, Mode::Training, nav).into(),
        0,
        "ent_fire mge_bot_spawner SpawnBot",
    );
    server.run(1.0);
    assert_eq!(server.present(), 1);
    server.say("ent_fire mge_bot_spawner RemoveBots; ent_fire bot_walk_test_seq Trigger \"\" 3");
    assert_eq!(server.present(), 0);
    server.run(150.0);
    for (point, bots) in [("nest_spot", 1), ("hill_objective", 1), ("jump_objective", 3), ("objective", 7)] {
        assert_eq!(server.fired(&format!("walk_bot_{point}"), "OnBotReached").len(), bots, "{point}");
    }
}
