//! The other games' movement against the figures that are known of them.

use fragmind_game::{Mode, MovementProfile};
use fragmind_movement::{Body, Command, Keys, Machinery, advance};
use fragmind_testkit::Sketch;
use fragmind_world::{Angles, Level, Vec3};

/// Of a QuakeWorld client at 77 frames a second.
const COMMAND: f32 = 0.013;
const FORWARD: Keys = Keys { forward: Keys::FULL, right: 0, up: 0, duck: false };
const JUMP: Keys = Keys { forward: 0, right: 0, up: Keys::FULL, duck: false };

struct Player {
    level: Level,
    profile: MovementProfile,
    body: Body,
}

impl Player {
    fn standing_in(sketch: Sketch) -> Self {
        let level = sketch.clone().spawn([0, 0, 0]).level(Mode::Deathmatch);
        let mut player = Self { body: Body::at(level.spawns[0].origin), profile: sketch.game().movement, level };
        (0..40).for_each(|_| _ = player.press(Keys::default(), Angles::default()));
        player
    }

    fn of(game: &'static str) -> Self {
        Self::standing_in(Sketch::room([-2048, -2048, 0], [2048, 2048, 512]).of(game))
    }

    fn press(&mut self, keys: Keys, view: Angles) -> Body {
        let (command, machinery) = (Command { keys, view, ..Command::default() }, Machinery::new(&self.level, 0.0));
        advance(&mut self.body, &command, COMMAND, &self.profile, &machinery.scene(&self.level));
        self.body
    }

    /// The places passed, relative to the start, from the first command until the landing.
    fn jump(&mut self, first: Keys, then: Keys) -> Vec<Vec3> {
        let start = self.body.origin;
        let mut way = vec![self.press(first, Angles::default()).origin - start];
        while self.body.ground.is_none() {
            way.push(self.press(then, Angles::default()).origin - start);
        }
        way
    }
}

fn height(way: &[Vec3]) -> f32 {
    way.iter().map(|place| place.z).fold(0.0, f32::max)
}

#[test]
fn a_quakeworld_player_speeds_up_as_on_the_real_server() {
    let mut player = Player::of("quake");
    let speeds: Vec<i32> =
        (0..10).map(|_| (player.press(FORWARD, Angles::default()).velocity.x + 0.01) as i32).collect();
    assert_eq!((&speeds[..3], speeds[9]), (&[41, 78, 114][..], 320));
    assert!(speeds[8] < 320);
}

#[test]
fn a_quakeworld_jump_rises_43_9_units_and_lasts_50_commands() {
    let way = Player::of("quake").jump(JUMP, JUMP);
    assert!((height(&way) - 43.9).abs() < 0.1 && way.len().abs_diff(50) <= 1, "{} in {}", height(&way), way.len());
}

#[test]
fn in_the_air_a_quakeworld_player_gains_only_30_units_a_second() {
    let mut player = Player::of("quake");
    player.jump(JUMP, FORWARD);
    assert!((player.body.velocity.x - 30.0).abs() < 0.01);
}

#[test]
fn ducking_in_a_jump_draws_the_feet_up() {
    for (game, plain, ducked) in [("halflife", 45.0, 63.0), ("source", 21.0, 57.0)] {
        let heights = [false, true].map(|duck| height(&Player::of(game).jump(JUMP, Keys { duck, ..JUMP })).round());
        assert_eq!(heights, [plain, ducked], "{game}");
    }
}

#[test]
fn a_long_jump_takes_the_module_and_goes_twice_as_far() {
    let length = |can_long_jump: bool| {
        let mut player = Player::of("halflife");
        (0..40).for_each(|_| _ = player.press(FORWARD, Angles::default()));
        player.body.can_long_jump = can_long_jump;
        player.jump(Keys { up: Keys::FULL, duck: true, ..FORWARD }, FORWARD).last().unwrap().x
    };
    assert!((200.0..230.0).contains(&length(false)) && (400.0..440.0).contains(&length(true)));
}

#[test]
fn a_ladder_is_climbed_by_walking_into_it_and_left_by_jumping() {
    let room = Sketch::room([-256, -256, 0], [24, 256, 1024]).of("halflife");
    let mut player = Player::standing_in(room.volume("func_ladder", [20, -16, 0], [24, 16, 1024], &[]));
    (0..40).for_each(|_| _ = player.press(FORWARD, Angles::default()));
    assert_eq!(player.body.velocity.z.round(), 200.0);
    let hanging = player.press(Keys::default(), Angles::default());
    assert_eq!(player.press(Keys::default(), Angles::default()).origin, hanging.origin);
    assert!(player.press(JUMP, Angles::default()).velocity.x < -250.0);
}
