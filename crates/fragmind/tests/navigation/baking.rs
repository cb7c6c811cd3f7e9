//! Navigation, levels and games as bytes.

use fragmind::*;

use crate::harness::*;

fn room_with_wall() -> Level {
    let wall = cuboid([-0.2, 0.0, -12.0], [0.2, 4.0, 3.0]);
    level([floor(), wall].concat(), WEST)
}

fn baked() -> Vec<u8> {
    Venue::build(&game(), &room_with_wall()).unwrap().bake()
}

fn refusal(game: &Game, level: Level, bytes: Vec<u8>) -> String {
    let Err(Error::File(message)) = Venue::build(game, &level.with_baked(bytes)) else {
        panic!("the bytes were taken");
    };
    message
}

#[test]
fn a_bot_plays_on_baked_navigation_exactly_as_on_what_was_built() {
    let tracks = [room_with_wall(), room_with_wall().with_baked(baked())].map(|level| {
        let mut host = Host::in_venue(&Venue::build(&game(), &level).unwrap());
        assert!(host.reaches(EAST));
        let crate_ = Barrier::new([[-2.0, 0.0, 3.0], [-1.0, 3.0, 4.0]], BarrierState::Blocked);
        host.bots.add_barrier(&crate_).unwrap();
        assert!(host.reaches(WEST));
        host.track
    });
    assert_eq!(tracks[0], tracks[1]);
}

#[test]
fn bytes_for_another_level_or_other_movement_are_refused() {
    let message = refusal(&game(), level(floor(), WEST), baked());
    assert!(message.contains("level"), "{message}");

    let mut jumpier = game();
    let mut movement = jumpier.movement();
    movement.jump_height += 0.5;
    jumpier.set_movement(movement).unwrap();
    let message = refusal(&jumpier, room_with_wall(), baked());
    assert!(message.contains("move differently"), "{message}");
}

#[test]
fn bytes_that_are_cut_short_or_changed_are_refused() {
    let whole = baked();
    for position in (whole.len() / 10..whole.len()).step_by(whole.len() / 20) {
        refusal(&game(), room_with_wall(), whole[..position].to_vec());
        let mut changed = whole.clone();
        changed[position] ^= 1;
        refusal(&game(), room_with_wall(), changed);
    }
    refusal(&game(), room_with_wall(), Vec::new());
}

#[test]
fn a_level_and_a_game_are_read_from_bytes() {
    let mesh = b"v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 4 3 2 1\n";
    let level = Level::from_bytes("floor.obj", &mesh[..]).with_spawns([WEST]);
    let rules = include_bytes!("../../../game/games/quake.toml");
    let game = Game::from_bytes("rules.toml", rules, Space::METRES_Y_UP).unwrap();
    assert!(Host::in_venue(&Venue::build(&game, &level).unwrap()).reaches(EAST));

    let refused = Game::from_bytes("rules.toml", b"[movement", Space::METRES_Y_UP);
    assert!(refused.is_err_and(|error| error.to_string().contains("rules.toml")));
}

#[test]
fn bytes_of_another_version_are_built_again_with_a_warning() {
    const VERSION_OFFSET: usize = 8;

    let mut bytes = baked();
    bytes[VERSION_OFFSET] += 1;
    let venue = Venue::build(&game(), &room_with_wall().with_baked(bytes)).unwrap();
    assert!(venue.warnings()[0].contains("bake it again"));
    assert_eq!(venue.bake(), baked());
}
