//! What holds for any commands, in every game.

use fragmind_game::{Game, Mode};
use fragmind_movement::{Body, Command, Keys, Machinery, advance};
use fragmind_support::Random;
use fragmind_testkit::installed_map;
use fragmind_world::{Angles, Collision, Contents, Vec3};

#[test]
fn a_body_stays_finite_and_out_of_solids_whatever_is_pressed() {
    let level = installed_map("cistern").level(Mode::Deathmatch).unwrap();
    let (machinery, mut random) = (Machinery::new(&level, 0.0), Random::new(5, 5));
    let world = machinery.scene(&level);
    for (game, spawn) in ["openarena", "quake", "halflife", "source"]
        .into_iter()
        .flat_map(|game| level.spawns.iter().map(move |spawn| (game, spawn)))
    {
        let (profile, mut body) = (Game::load(game).unwrap().on(&level).movement, Body::at(spawn.origin));
        for _ in 0..300 {
            let [forward, right, up] = [(); 3].map(|()| random.below(256) as i8);
            let view = Angles { pitch: random.either_way(400.0), yaw: random.either_way(1e4) };
            let command =
                Command { view, keys: Keys { forward, right, up, duck: random.chance(0.2) }, ..Command::default() };
            if random.chance(0.05) {
                body.knock_back(random.heading() * 3000.0 + Vec3::Z * random.either_way(2000.0));
            }
            advance(&mut body, &command, random.unit().powi(4), &profile, &world);
            assert!(body.origin.is_finite() && body.velocity.is_finite(), "{game}: {body:?}");
            assert!(!world.overlaps(body.origin, body.hull(&profile), Contents::STOPS_PLAYERS), "{game}: {body:?}");
        }
    }
}
