//! Checks the movement of QuakeWorld, Half-Life and Source against their known figures.

use fragmind_game::{Mode, MovementProfile};
use fragmind_movement::{Body, Command, Keys, Machinery, advance};
use fragmind_testkit::MapBuilder;
use fragmind_world::{Level, Vec3};

/// A QuakeWorld client at 77 frames a second sends commands of this length.
const COMMAND_SECONDS: f32 = 0.013;
/// After this many commands a player has landed, or has reached a steady speed.
const SETTLING_COMMANDS: usize = 40;

const NO_KEYS: Keys = Keys {
    forward: 0,
    right: 0,
    up: 0,
    duck: false,
};
const FORWARD: Keys = Keys {
    forward: Keys::FULL,
    ..NO_KEYS
};
const JUMP: Keys = Keys {
    up: Keys::FULL,
    ..NO_KEYS
};

/// A player who is alone in a level, and looks along the X axis.
struct Player {
    level: Level,
    profile: MovementProfile,
    body: Body,
}

impl Player {
    fn standing_in(sketch: MapBuilder) -> Self {
        let level = sketch
            .clone()
            .spawn_point([0, 0, 0])
            .level(Mode::Deathmatch);
        let body = Body::at(level.spawns[0].origin);
        let mut player = Self {
            level,
            profile: sketch.game().movement,
            body,
        };
        player.hold_until_settled(NO_KEYS);
        player
    }

    fn in_open_room(game: &'static str) -> Self {
        Self::standing_in(MapBuilder::room([-2048, -2048, 0], [2048, 2048, 512]).for_game(game))
    }

    /// Runs one command, and returns the body after it.
    fn press(&mut self, keys: Keys) -> Body {
        let command = Command {
            keys,
            ..Command::default()
        };
        let machinery = Machinery::new(&self.level, 0.0);
        advance(
            &mut self.body,
            &command,
            COMMAND_SECONDS,
            &self.profile,
            &machinery.scene(&self.level),
        );
        self.body
    }

    fn hold_until_settled(&mut self, keys: Keys) {
        for _ in 0..SETTLING_COMMANDS {
            self.press(keys);
        }
    }

    /// Returns the origin after each command until the landing, relative to the start.
    fn jump(&mut self, take_off_keys: Keys, air_keys: Keys) -> Vec<Vec3> {
        let start = self.body.origin;
        let mut path = vec![self.press(take_off_keys).origin - start];
        while self.body.ground.is_none() {
            path.push(self.press(air_keys).origin - start);
        }
        path
    }
}

fn peak_height(path: &[Vec3]) -> f32 {
    path.iter().map(|point| point.z).fold(0.0, f32::max)
}

#[test]
fn a_quakeworld_player_speeds_up_as_on_the_real_server() {
    let mut player = Player::in_open_room("quake");
    let mut speeds = Vec::new();
    for _ in 0..10 {
        let speed = player.press(FORWARD).velocity.x;
        speeds.push((speed + 0.01) as i32);
    }
    assert_eq!(speeds[..3], [41, 78, 114]);
    assert!(speeds[8] < 320);
    assert_eq!(speeds[9], 320);
}

#[test]
fn a_quakeworld_jump_rises_43_9_units_and_lasts_50_commands() {
    let path = Player::in_open_room("quake").jump(JUMP, JUMP);
    let height = peak_height(&path);
    assert!((height - 43.9).abs() < 0.1, "{height}");
    assert!(path.len().abs_diff(50) <= 1, "{}", path.len());
}

#[test]
fn in_the_air_a_quakeworld_player_gains_only_30_units_a_second() {
    let mut player = Player::in_open_room("quake");
    player.jump(JUMP, FORWARD);
    assert!((player.body.velocity.x - 30.0).abs() < 0.01);
}

#[test]
fn ducking_in_a_jump_draws_the_feet_up() {
    let jump_height =
        |game, air_keys| peak_height(&Player::in_open_room(game).jump(JUMP, air_keys)).round();
    let duck_jump = Keys { duck: true, ..JUMP };
    assert_eq!(jump_height("halflife", JUMP), 45.0);
    assert_eq!(jump_height("halflife", duck_jump), 63.0);
    assert_eq!(jump_height("source", JUMP), 21.0);
    assert_eq!(jump_height("source", duck_jump), 57.0);
}

#[test]
fn a_long_jump_takes_the_module_and_goes_twice_as_far() {
    let jump_length = |can_long_jump: bool| {
        let mut player = Player::in_open_room("halflife");
        player.hold_until_settled(FORWARD);
        player.body.can_long_jump = can_long_jump;
        let path = player.jump(
            Keys {
                up: Keys::FULL,
                duck: true,
                ..FORWARD
            },
            FORWARD,
        );
        path.last().unwrap().x
    };
    assert!((200.0..230.0).contains(&jump_length(false)));
    assert!((400.0..440.0).contains(&jump_length(true)));
}

#[test]
fn a_ladder_is_climbed_by_walking_into_it_and_left_by_jumping() {
    let room = MapBuilder::room([-256, -256, 0], [24, 256, 1024]).for_game("halflife");
    let mut player =
        Player::standing_in(room.brush_entity("func_ladder", [20, -16, 0], [24, 16, 1024], &[]));
    player.hold_until_settled(FORWARD);
    assert_eq!(player.body.velocity.z.round(), 200.0);

    let hanging = player.press(NO_KEYS);
    let still_hanging = player.press(NO_KEYS);
    assert_eq!(still_hanging.origin, hanging.origin);

    let jumping = player.press(JUMP);
    assert!(jumping.velocity.x < -250.0);
}
