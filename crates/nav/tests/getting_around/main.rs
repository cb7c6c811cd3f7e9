//! Each level here can be crossed in one way only, and a follower has to cross it at any tick rate.

mod crowds;
mod ladders;
mod levels;
mod machines;
mod walk;

use fragmind_game::{Game, Mode};
use fragmind_nav::{Goal, LinkKind, Nav, Obstacle, Progress};
use fragmind_support::Random;
use fragmind_support::cache::Cache;
use fragmind_testkit::Sketch;
use fragmind_world::Vec3;

use crate::levels::*;
use crate::walk::*;

#[test]
fn a_walk_round_a_pillar_is_nearly_straight() {
    let sketch = flat_floor().solid([-32, -48, 0], [32, 48, 640]);
    is_crossed_by(LinkKind::Walk, &sketch);
    let straight = (896.0 - 50.0) / 320.0;
    assert!(Walk::new(&sketch, 40).fetch() < 1.12 * straight);
}

#[test]
fn stairs_are_climbed() {
    let steps: Vec<_> = (0..8).map(|step| (step * 24 - 96, 512, step * 16 + 16)).collect();
    let sketch = floors(&[&[(-512, 512, 0)], &steps[..]].concat());
    is_crossed_by(LinkKind::Step, &sketch);
    in_every_game_is_crossed_by(LinkKind::Walk, &sketch);
}

#[test]
fn a_ledge_is_dropped_from() {
    in_every_game_is_crossed_by(LinkKind::Drop, &floors(&[(-512, 0, 160), (0, 512, 0)]));
}

#[test]
fn a_gap_over_lava_is_jumped() {
    for (game, bank) in GAMES.into_iter().zip([100, 100, 100, 50]) {
        is_crossed_by(LinkKind::Jump, &with_lava(floors(&[(-512, -bank, 0), (bank, 512, 0)])).of(game));
    }
}

#[test]
fn a_gap_that_is_too_wide_is_not_tried() {
    let mut walk = Walk::new(&with_lava(floors(&[(-512, -200, 0), (200, 512, 0)])), 40);
    assert_eq!(walk.nav.obstacle(0), Some(Obstacle::NoFloorNear));
    (0..80).for_each(|_| walk.tick(|_, legs, around| legs.travel(around, Goal::Pickup(0))));
    assert_eq!(walk.legs[0].progress(), Progress::NoRoute);
}

#[test]
fn a_crate_is_jumped_onto() {
    is_crossed_by(LinkKind::Jump, &floors(&[(-512, 0, 0), (0, 512, 44)]));
}

#[test]
fn a_high_crate_takes_a_duck_jump_which_quake_lacks() {
    let sketch = floors(&[(-512, 0, 0), (0, 512, 54)]);
    is_crossed_by(LinkKind::Jump, &sketch.clone().of("halflife"));
    is_crossed_by(LinkKind::Jump, &sketch.clone().of("source"));
    assert!(Walk::new(&sketch.of("quake"), 40).nav.obstacle(0).is_some());
}

#[test]
fn a_low_tunnel_is_crouched_through_where_players_can_crouch() {
    let sketch = flat_floor().solid([-64, -128, 44], [64, 128, 640]);
    for game in ["openarena", "halflife", "source"] {
        is_crossed_by(LinkKind::Crouch, &sketch.clone().of(game));
    }
    assert!(Walk::new(&sketch.of("quake"), 40).nav.obstacle(0).is_some());
}

#[test]
fn a_small_blocker_leaves_the_rest_of_a_large_room_usable() {
    let ring = [[-40, 0], [40, 0], [0, 40], [0, -40], [900, 900], [-900, 900], [900, -900]];
    let room = Sketch::room([-1024, -1024, 0], [1024, 1024, 256]).spawn([-900, -900, 0]);
    let (min, max) = ([-8, -8, 0], [8, 8, 96]);
    let locked = room.clone().volume("func_door", min, max, &[("targetname", "never"), ("angle", "-1")]);
    for sketch in [room.solid(min, max), locked] {
        let mut walk = Walk::new(&sketch, 40);
        let plain = walk.nav.areas().iter().filter(|area| area.is_reachable && area.is_plain());
        assert!(
            plain.map(|area| area.floor().size().truncate().element_product()).sum::<f32>() > 0.99 * 2000.0 * 2000.0
        );
        for place in ring.map(|[x, y]| Vec3::new(x as f32, y as f32, 24.0)) {
            let due = walk.time + f64::from(place.distance(walk.bodies[0].origin) / 320.0) + 0.6;
            while walk.bodies[0].origin.distance(place) > 20.0 {
                walk.tick(|_, legs, around| legs.travel(around, Goal::Place(place)));
                assert!(walk.time < due, "late at {place}");
            }
        }
    }
}

#[test]
fn a_course_takes_the_same_time_at_any_tick_rate() {
    let stairs = (0..4).map(|step| (step * 24 - 320, -128, step * 16 + 16));
    let heights: Vec<_> = [(-512, -128, 0)].into_iter().chain(stairs).chain([(0, 192, 64), (192, 512, 0)]).collect();
    let sketch = with_lava(floors(&heights)).solid([288, -64, 0], [320, 128, 640]);
    for game in GAMES {
        let seconds = [20, 77, 128, 1000].map(|tick_rate| Walk::new(&sketch.clone().of(game), tick_rate).fetch());
        let (fastest, slowest) =
            (seconds.into_iter().fold(f64::MAX, f64::min), seconds.into_iter().fold(0.0, f64::max));
        println!("{game}: {seconds:.3?}");
        assert!(slowest < 1.05 * fastest, "{game}: {seconds:?}");
    }
}

#[test]
fn a_wall_that_hangs_into_a_pool_is_swum_under_and_the_far_bank_is_climbed() {
    let pool = floors(&[(-512, -256, 0), (256, 512, 0)]).fill("liquids/water", [-256, -128, -256], [256, 128, -4]);
    let sketch = pool.solid([-16, -128, -160], [16, 128, 640]);
    in_every_game_is_crossed_by(LinkKind::Swim, &sketch);
    in_every_game_is_crossed_by(LinkKind::WaterJump, &sketch);
}

fn with_pad(sketch: Sketch) -> Sketch {
    (sketch.volume("trigger_push", [-256, -32, 0], [-192, 32, 8], &[("target", "apex")])).point(
        "target_position",
        [64, 0, 400],
        &[("targetname", "apex")],
    )
}

#[test]
fn a_jump_pad_leads_up_to_a_ledge() {
    is_crossed_by(LinkKind::JumpPad, &with_pad(floors(&[(-512, 128, 0), (128, 512, 256)])));
}

#[test]
fn an_item_on_the_arc_of_a_jump_pad_is_fetched() {
    let room = Sketch::room([-512, -128, 0], [512, 128, 640]).spawn([-448, 0, 0]);

    is_crossed_by(LinkKind::JumpPad, &with_pad(room).point("item_quad", [64, 0, 420], &[("spawnflags", "1")]));
}

#[test]
fn a_pusher_blows_a_player_up_a_shaft() {
    let cliff = floors(&[(-512, 128, 0), (128, 512, 256)]);
    for (game, speed) in [("quake", "50"), ("halflife", "1400")] {
        let keys = [("angle", "-1"), ("speed", speed)];
        is_crossed_by(
            LinkKind::JumpPad,
            &cliff.clone().of(game).volume("trigger_push", [48, -48, 0], [128, 48, 240], &keys),
        );
    }
}

#[test]
fn a_teleporter_leads_one_way() {
    let sketch = (flat_floor().solid([-16, -128, 0], [16, 128, 640]))
        .volume("trigger_teleport", [-64, -32, 0], [-32, 32, 96], &[("target", "exit")])
        .point("misc_teleporter_dest", [128, 0, 32], &[("targetname", "exit")]);
    is_crossed_by(LinkKind::Teleporter, &sketch);
    let mut walk = Walk::new(&sketch, 40);
    let home = walk.bodies[0].origin;
    walk.fetch();
    (0..200).for_each(|_| walk.tick(|_, legs, around| legs.travel(around, Goal::Place(home))));
    assert!(walk.legs[0].progress().has_failed() && walk.bodies[0].origin.x > 0.0);
}

#[test]
fn dodging_never_leaves_a_catwalk_over_lava_or_the_void() {
    let catwalk = |sketch: Sketch| sketch.solid([-256, -40, -16], [256, 40, 0]).spawn([0, 0, 0]);
    let over_lava = with_lava(Sketch::room([-512, -128, -256], [512, 128, 640]));
    for (sketch, tick_rate) in
        [over_lava, Sketch::default()].map(catwalk).iter().flat_map(|s| TICK_RATES.map(|r| (s, r)))
    {
        let (mut walk, mut random, mut covered) = (Walk::new(sketch, tick_rate), Random::new(1, 1), 0.0);
        while walk.time < 60.0 {
            let (velocity, jump, from) = (random.heading() * 320.0, random.chance(0.3), walk.bodies[0].origin);
            (0..tick_rate / 2).for_each(|_| walk.tick(|_, legs, around| legs.roam(around, velocity, jump)));
            covered += walk.bodies[0].origin.distance(from);
        }
        assert!(covered > 5000.0, "it only covered {covered}");
    }
}

#[test]
fn the_cache_returns_what_was_stored_and_only_for_that_level_and_movement() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().to_owned(), Cache::DEFAULT_LIMIT);
    let Walk { level, mut game, nav, .. } = Walk::new(&floors(&[(-512, 0, 160), (0, 512, 0)]), 40);
    nav.store(&cache, &level, &game).unwrap();
    assert_eq!(format!("{:?}", Nav::load(&cache, &level, &game).unwrap().links()), format!("{:?}", nav.links()));
    assert!(Nav::load(&cache, &flat_floor().level(Mode::Deathmatch), &game).is_none());

    let file = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let mut bytes = std::fs::read(&file).unwrap();
    game.movement.jump_speed += 1.0;
    assert!(Nav::load(&cache, &level, &game).is_none());
    bytes[100] ^= 1;
    std::fs::write(&file, bytes).unwrap();
    assert!(Nav::load(&cache, &level, &Game::openarena()).is_none());
}
