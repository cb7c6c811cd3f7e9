//! Checks what must hold for any commands, in every game.

use fragmind_game::{Game, Mode};
use fragmind_movement::{Body, Command, Keys, Machinery, advance};
use fragmind_support::Random;
use fragmind_testkit::installed_map;
use fragmind_world::{Angles, Collision, Contents, Vec3};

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
