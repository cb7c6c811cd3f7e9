//! Checks what must hold for any commands, in every game.

use fragmind_game::{Game, Mode};
use fragmind_movement::{Body, Command, Keys, Machinery, advance, advance_near};
use fragmind_support::Random;
use fragmind_testkit::{MapBuilder, installed_map};
use fragmind_world::{Aabb, Angles, Collision, Contents, Vec3};

const COMMANDS_PER_SPAWN: usize = 300;
const KNOCKBACK_CHANCE: f32 = 0.05;

/// Returns any keys at all, with view angles far outside their usual ranges.
fn random_command(random: &mut Random) -> Command {
    let forward = random.below(256) as i8;
    let right = random.below(256) as i8;
    let up = random.below(256) as i8;
    let view = Angles {
        pitch: random.plus_or_minus(400.0),
        yaw: random.plus_or_minus(1e4),
    };
    let keys = Keys {
        forward,
        right,
        up,
        duck: random.chance(0.2),
    };
    Command {
        view,
        keys,
        ..Command::default()
    }
}

#[test]
fn a_body_stays_finite_and_out_of_solids_whatever_is_pressed() {
    let level = installed_map("cistern").level(Mode::Deathmatch).unwrap();
    let machinery = Machinery::new(&level, 0.0);
    let world = machinery.scene(&level);
    let mut random = Random::new(5, 5);
    for game in ["openarena", "quake", "halflife", "source"] {
        let profile = Game::load(game).unwrap().adapted_to(&level).movement;
        for spawn in &level.spawns {
            let mut body = Body::at(spawn.origin);
            for _ in 0..COMMANDS_PER_SPAWN {
                let command = random_command(&mut random);
                if random.chance(KNOCKBACK_CHANCE) {
                    body.knock_back(
                        random.horizontal_direction() * 3000.0
                            + Vec3::Z * random.plus_or_minus(2000.0),
                    );
                }
                // Most commands are short, but a few last up to a second.
                let seconds = random.fraction().powi(4);
                advance(&mut body, &command, seconds, &profile, &world);

                assert!(
                    body.origin.is_finite() && body.velocity.is_finite(),
                    "{game}: {body:?}"
                );
                let is_in_solid =
                    world.overlaps(body.origin, body.hull(&profile), Contents::STOPS_PLAYERS);
                assert!(!is_in_solid, "{game}: {body:?}");
            }
        }
    }
}

/// Returns a room with a shut door in its eastern half, which can be passed on either side.
fn room_with_door() -> MapBuilder {
    MapBuilder::room([-192, -192, 0], [192, 192, 256])
        .brush_entity("func_door", [96, -96, 0], [112, 96, 256], &[])
        .spawn_point([0, 0, 0])
}

#[test]
fn advancing_through_what_is_near_gives_the_same_body_as_the_plain_advance() {
    const TICK_SECONDS: f32 = 0.025;
    const TICKS_PER_COMMAND: usize = 12;

    let pillar = Aabb::new(Vec3::new(-128.0, 64.0, 0.0), Vec3::new(-96.0, 96.0, 256.0));
    let boxes = [pillar];
    let mut random = Random::new(6, 6);
    let mut has_met_door = false;
    let mut has_met_player = false;
    for game in ["openarena", "quake", "halflife", "source"] {
        let sketch = room_with_door().for_game(game);
        let level = sketch.level(Mode::Deathmatch);
        let profile = sketch.game().movement;
        let machinery = Machinery::new(&level, 0.0);
        let start = level.spawns[0].origin;
        let bystanders = [Body::at(start - Vec3::Y * 96.0)];
        let world = machinery
            .scene(&level)
            .with_players(&bystanders, &profile, None)
            .with_boxes(&boxes);

        let mut body = Body::at(start);
        let mut probe = None;
        for _ in 0..COMMANDS_PER_SPAWN {
            let command = random_command(&mut random);
            if random.chance(KNOCKBACK_CHANCE) {
                body.knock_back(random.horizontal_direction() * 1000.0);
            }
            for _ in 0..TICKS_PER_COMMAND {
                let mut expected_body = body;
                let expected_outcome =
                    advance(&mut expected_body, &command, TICK_SECONDS, &profile, &world);
                let outcome = advance_near(
                    &mut body,
                    &command,
                    TICK_SECONDS,
                    &profile,
                    world,
                    &mut probe,
                );

                assert_eq!(body, expected_body, "{game}");
                assert_eq!(outcome, expected_outcome, "{game}");
                has_met_door |= outcome.bumped_mover.is_some();
                has_met_player |= outcome.bumped_player.is_some();
            }
        }
    }
    assert!(has_met_door && has_met_player);
}

#[test]
fn a_box_that_is_well_below_a_ledge_still_spares_a_body_the_edge_friction() {
    const TICK_SECONDS: f32 = 0.008;

    let sketch = MapBuilder::room([-192, -192, -256], [192, 192, 256])
        .solid([-192, -192, -256], [0, 192, 0])
        .spawn_point([8, 0, 0])
        .for_game("quake");
    let level = sketch.level(Mode::Deathmatch);
    let profile = sketch.game().movement;
    let machinery = Machinery::new(&level, 0.0);
    let speed_left = |boxes: &[Aabb]| {
        let world = machinery.scene(&level).with_boxes(boxes);
        let idle = Command::default();
        let mut body = Body::at(level.spawns[0].origin);
        for _ in 0..100 {
            advance(&mut body, &idle, TICK_SECONDS, &profile, &world);
        }
        body.velocity.x = 200.0;
        advance_near(&mut body, &idle, TICK_SECONDS, &profile, world, &mut None);
        body.velocity.x
    };
    let below = Aabb::new(Vec3::new(0.0, -64.0, -256.0), Vec3::new(64.0, 64.0, -50.0));
    assert!(speed_left(&[below]) > speed_left(&[]));
}

#[test]
fn a_line_to_either_of_two_points_agrees_with_two_single_lines_past_a_door() {
    let level = room_with_door()
        .solid([-112, -96, 0], [-96, 96, 256])
        .level(Mode::Deathmatch);
    let machinery = Machinery::new(&level, 0.0);
    let world = machinery.scene(&level);
    let mut random = Random::new(7, 7);
    let mut random_point = || {
        let x = random.plus_or_minus(190.0);
        let y = random.plus_or_minus(190.0);
        Vec3::new(x, y, random.between(2.0, 254.0))
    };
    for _ in 0..2000 {
        let from = random_point();
        let first = random_point();
        let second = random_point();

        let expected = world.line_of_sight(from, first) || world.line_of_sight(from, second);
        assert_eq!(
            world.has_line_to_either(from, [first, second]),
            expected,
            "from {from} to {first} or {second}"
        );
    }
}
