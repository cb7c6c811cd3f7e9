//! Walking, jumping, crouching, swimming and dodging, in levels where nothing moves.

use fragmind_nav::{Goal, LinkKind, Progress, Trick};
use fragmind_support::Random;
use fragmind_testkit::MapBuilder;
use fragmind_world::Vec3;

use crate::harness::*;
use crate::levels::*;

#[test]
fn a_walk_round_a_pillar_is_nearly_straight() {
    let sketch = flat_corridor().solid([-32, -48, 0], [32, 48, 640]);
    assert_crossed_by(LinkKind::Walk, &sketch);
    let straight_seconds = (896.0 - 50.0) / 320.0;
    let seconds = Harness::new(&sketch, 40).fetch_pickups();
    assert!(seconds < 1.12 * straight_seconds);
}

#[test]
fn stairs_are_climbed() {
    let mut floors = vec![floor(-512, 512, 0)];
    floors.extend((0..8).map(|stair| floor(stair * 24 - 96, 512, stair * 16 + 16)));
    let sketch = corridor(&floors);
    assert_crossed_by(LinkKind::Step, &sketch);
    assert_crossed_in_every_game_by(LinkKind::Walk, &sketch);
}

#[test]
fn a_ledge_is_dropped_from() {
    assert_crossed_in_every_game_by(LinkKind::Drop, &ledge());
}

#[test]
fn a_gap_over_lava_is_jumped() {
    for game in GAMES {
        let half_width = if game == "source" { 50 } else { 100 };
        assert_crossed_by(LinkKind::Jump, &lava_pit(half_width).for_game(game));
    }
}

#[test]
fn a_gap_that_is_too_wide_is_not_tried() {
    let mut harness = Harness::new(&lava_pit(200), 40);
    assert_eq!(harness.nav.trick_needed(0), Some(Trick::RocketJump));
    for _ in 0..80 {
        harness.tick_towards(Goal::Pickup(0));
    }
    assert_eq!(harness.followers[0].progress(), Progress::NoRoute);
}

#[test]
fn a_crate_is_jumped_onto() {
    assert_crossed_by(
        LinkKind::Jump,
        &corridor(&[floor(-512, 0, 0), floor(0, 512, 44)]),
    );
}

#[test]
fn a_high_crate_takes_a_duck_jump_which_quake_lacks() {
    let sketch = corridor(&[floor(-512, 0, 0), floor(0, 512, 54)]);
    assert_crossed_by(LinkKind::Jump, &sketch.clone().for_game("halflife"));
    assert_crossed_by(LinkKind::Jump, &sketch.clone().for_game("source"));
    let in_quake = Harness::new(&sketch.for_game("quake"), 40);
    assert_eq!(in_quake.nav.trick_needed(0), Some(Trick::RocketJump));
}

#[test]
fn a_low_tunnel_is_crouched_through_where_players_can_crouch() {
    let sketch = flat_corridor().solid([-64, -128, 44], [64, 128, 640]);
    for game in ["openarena", "halflife", "source"] {
        assert_crossed_by(LinkKind::Crouch, &sketch.clone().for_game(game));
    }
    assert!(
        Harness::new(&sketch.for_game("quake"), 40)
            .nav
            .unreachable_reason(0)
            .is_some()
    );
}

#[test]
fn a_small_blocker_leaves_the_rest_of_a_large_room_usable() {
    let stops = [
        [-40, 0],
        [40, 0],
        [0, 40],
        [0, -40],
        [900, 900],
        [-900, 900],
        [900, -900],
    ];
    let room = MapBuilder::room([-1024, -1024, 0], [1024, 1024, 256]).spawn_point([-900, -900, 0]);
    let min = [-8, -8, 0];
    let max = [8, 8, 96];
    let with_pillar = room.clone().solid(min, max);
    let with_locked_door = room.brush_entity(
        "func_door",
        min,
        max,
        &[("targetname", "never"), ("angle", "-1")],
    );
    for sketch in [with_pillar, with_locked_door] {
        let mut harness = Harness::new(&sketch, 40);
        let usable_areas = harness
            .nav
            .areas()
            .filter(|area| area.is_reachable && area.is_plain());
        let usable_floor: f32 = usable_areas
            .map(|area| area.floor().size().truncate().element_product())
            .sum();
        assert!(usable_floor > 0.99 * 2000.0 * 2000.0);
        for stop in stops.map(|[x, y]| Vec3::new(x as f32, y as f32, 24.0)) {
            let deadline = harness.time + f64::from(stop.distance(harness.origin()) / 320.0) + 0.6;
            while harness.origin().distance(stop) > 20.0 {
                harness.tick_towards(Goal::Place(stop));
                assert!(harness.time < deadline, "late at {stop}");
            }
        }
    }
}

#[test]
fn a_route_takes_the_same_time_at_any_tick_rate() {
    let mut floors = vec![floor(-512, -128, 0)];
    floors.extend((0..4).map(|stair| floor(stair * 24 - 320, -128, stair * 16 + 16)));
    floors.extend([floor(0, 192, 64), floor(192, 512, 0)]);
    let sketch = with_lava(corridor(&floors)).solid([288, -64, 0], [320, 128, 640]);
    for game in GAMES {
        let seconds = [20, 77, 128, 1000].map(|tick_rate| {
            Harness::new(&sketch.clone().for_game(game), tick_rate).fetch_pickups()
        });
        let fastest = seconds.into_iter().fold(f64::MAX, f64::min);
        let slowest = seconds.into_iter().fold(0.0, f64::max);
        println!("{game}: {seconds:.3?}");
        assert!(slowest < 1.05 * fastest, "{game}: {seconds:?}");
    }
}

#[test]
fn a_wall_that_hangs_into_a_pool_is_swum_under_and_the_far_bank_is_climbed() {
    let sketch = corridor(&[floor(-512, -256, 0), floor(256, 512, 0)])
        .textured_box("liquids/water", [-256, -128, -256], [256, 128, -4])
        .solid([-16, -128, -160], [16, 128, 640]);
    assert_crossed_in_every_game_by(LinkKind::Swim, &sketch);
    assert_crossed_in_every_game_by(LinkKind::WaterJump, &sketch);
}

#[test]
fn dodging_never_leaves_a_catwalk_over_lava_or_the_void() {
    let over_lava = with_lava(MapBuilder::room([-512, -128, -256], [512, 128, 640]));
    let over_void = MapBuilder::default();
    for surroundings in [over_lava, over_void] {
        let catwalk = surroundings
            .solid([-256, -40, -16], [256, 40, 0])
            .spawn_point([0, 0, 0]);
        for tick_rate in TICK_RATES {
            let distance = dodge_for_a_minute(&catwalk, tick_rate);
            assert!(distance > 5000.0, "it only covered {distance}");
        }
    }
}

#[test]
fn dodging_keeps_to_the_middle_of_a_beam_that_is_one_cell_wide() {
    let beam = MapBuilder::default()
        .solid([-256, -1, -16], [256, 1, 0])
        .spawn_point([0, 0, 0]);
    for tick_rate in TICK_RATES {
        let distance = dodge_for_a_minute(&beam.clone().for_game("source"), tick_rate);
        assert!(distance > 2000.0, "it only covered {distance}");
    }
}

/// Moves in another random direction every half second, and returns the distance covered.
fn dodge_for_a_minute(sketch: &MapBuilder, tick_rate: u16) -> f32 {
    let mut harness = Harness::new(sketch, tick_rate);
    let mut random = Random::new(1, 1);
    let mut distance = 0.0;
    while harness.time < 60.0 {
        let velocity = random.horizontal_direction() * 320.0;
        let jump = random.chance(0.3);
        let start = harness.origin();
        for _ in 0..tick_rate / 2 {
            harness.tick(|_, follower, context| follower.move_freely(context, velocity, jump));
        }
        distance += harness.origin().distance(start);
    }
    distance
}
