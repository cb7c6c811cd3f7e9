//! The level, the entities and the questions that the tests of scripts share.

use fragmind::native::{Mode, Team};
use fragmind_arena::{BuildingAction, Event};
use fragmind_testkit::MapBuilder;
use fragmind_world::PlayerId;

use crate::support::{Keys, Server, venue};

/// The first round is running after this long.
const ROUND_START_SECONDS: f64 = 3.1;

/// Returns a room in which red spawns in the west and blue in the east.
pub fn yard() -> MapBuilder {
    MapBuilder::room([-1536, -768, 0], [1536, 768, 256])
        .for_game("fortress")
        .point_entity(
            "info_player_teamspawn",
            [-1400, 600, 24],
            &[("TeamNum", "2")],
        )
        .point_entity(
            "info_player_teamspawn",
            [1400, 600, 24],
            &[("TeamNum", "3")],
        )
}

/// Adds scripted entities to a sketch.
pub trait ScriptedSketch {
    /// Adds the generator `gen` at the origin. It makes one red soldier unless `keys` say
    /// otherwise.
    fn generator(self, keys: Keys<'_>) -> Self;

    /// Adds the generator `gen`, whose bot stays where it appears, on the action point `post`.
    fn guard_generator(self, keys: Keys<'_>) -> Self;

    fn action_point(self, name: &str, x: i32, y: i32, keys: Keys<'_>) -> Self;

    /// Adds an entity whose place does not matter.
    fn logic(self, classname: &str, name: &str, keys: Keys<'_>) -> Self;
}

impl ScriptedSketch for MapBuilder {
    fn generator(self, keys: Keys<'_>) -> Self {
        let defaults = [
            ("targetname", "gen"),
            ("team", "red"),
            ("class", "soldier"),
            ("count", "1"),
            ("maxActive", "1"),
            ("difficulty", "3"),
        ];
        self.point_entity("bot_generator", [0, 0, 8], &[&defaults, keys].concat())
    }

    fn guard_generator(self, keys: Keys<'_>) -> Self {
        let orders = [
            ("action_point", "post"),
            ("initial_command", "goto action point"),
        ];
        let post = [("stay_time", "999"), ("desired_distance", "300")];
        self.generator(&[&orders, keys].concat())
            .action_point("post", 0, 0, &post)
    }

    fn action_point(self, name: &str, x: i32, y: i32, keys: Keys<'_>) -> Self {
        self.point_entity(
            "bot_action_point",
            [x, y, 8],
            &[&[("targetname", name)], keys].concat(),
        )
    }

    fn logic(self, classname: &str, name: &str, keys: Keys<'_>) -> Self {
        self.point_entity(
            classname,
            [0, 0, 128],
            &[&[("targetname", name)], keys].concat(),
        )
    }
}

/// Plays until the round is under way, and then types `commands`. The server's output begins with
/// the warnings that came before them.
pub fn start_round(sketch: &MapBuilder, commands: &str) -> Server {
    let mut server = Server::new(&venue(sketch, Mode::Training), 0, "bot_brain fortress");
    server.run(ROUND_START_SECONDS);
    let warnings = server.output.clone();
    server.execute(commands);
    server.output.insert_str(0, &warnings);
    server
}

/// Starts a round in the yard, and enables a generator with these keys.
pub fn enabled_generator(keys: Keys<'_>) -> Server {
    start_round(&yard().generator(keys), "ent_fire gen Enable")
}

impl Server {
    /// Returns the times at which an entity has fired an output.
    pub fn fire_times(&self, entity: &str, output_name: &str) -> Vec<f64> {
        let entities = &self.arena.state.playfield().level.logic_entities;
        self.event_times(|event| {
            let Event::Output {
                logic_entity,
                output,
            } = *event
            else {
                return false;
            };
            entities[logic_entity].name == entity && output == output_name
        })
    }

    pub fn fire_count(&self, entity: &str, output_name: &str) -> usize {
        self.fire_times(entity, output_name).len()
    }

    pub fn count_building_actions(&self, wanted: BuildingAction) -> usize {
        self.count_events(
            |event| matches!(event, Event::Building { action, .. } if *action == wanted),
        )
    }

    /// Counts the players who have not left.
    pub fn player_count(&self) -> usize {
        self.arena
            .state
            .players
            .iter()
            .filter(|player| !player.has_left)
            .count()
    }

    pub fn health(&self, id: PlayerId) -> i32 {
        self.player(id).inventory.health
    }

    pub fn class_of(&self, id: PlayerId) -> &str {
        &self.game().class(self.player(id).class).unwrap().name
    }

    /// Kills a player by dropping them out of the world.
    pub fn kill(&mut self, id: PlayerId) {
        self.body_mut(id).origin.z = -9000.0;
        self.run(0.1);
    }

    /// Adds an idle blue player of a class, with health to spare.
    pub fn add_target(&mut self, class_name: &str, x: f32, y: f32) -> PlayerId {
        let id = self.add_idle_player(Team::Blue, x, y);
        let class = self.game().class_id(class_name).ok();
        let inventory = &mut self.player_mut(id).inventory;
        inventory.class = class;
        inventory.health = 5000;
        id
    }

    /// Plays for a few seconds, and tells whether a target was hurt in them.
    pub fn gets_hurt(&mut self, target: PlayerId) -> bool {
        // Spare health wears off slowly by itself.
        const MAX_DECAY: i32 = 10;

        let health_before = self.health(target);
        self.run(4.0);
        self.health(target) < health_before - MAX_DECAY
    }
}
