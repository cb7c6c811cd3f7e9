use fragmind_nav::{Drive, Goal, LinkKind, Obstacle};
use fragmind_testkit::{Point, Sketch};
use fragmind_world::Vec3;

use crate::levels::*;
use crate::walk::*;

#[test]
fn a_lift_is_ridden() {
    let cliff = floors(&[(-512, 128, 0), (128, 512, 256)]);
    in_every_game_is_crossed_by(LinkKind::Lift, &cliff.volume("func_plat", [0, -64, 0], [128, 64, 256], &[]));
}

#[test]
fn a_slow_door_is_waited_for() {
    in_every_game_is_crossed_by(LinkKind::Door, &with_door(flat_floor(), &[]));
}

#[test]
fn a_door_is_opened_by_its_button() {
    let locked = with_door(flat_floor(), &[("targetname", "gate")]);
    assert!(Walk::new(&locked, 40).nav.obstacle(0).is_some());
    let keys = [("target", "gate"), ("angle", "90")];
    in_every_game_is_crossed_by(
        LinkKind::Button,
        &locked.volume("func_button", [-256, 120, 24], [-224, 128, 56], &keys),
    );
}

#[test]
fn a_bobbing_platform_ferries_over_lava() {
    let banks = with_lava(floors(&[(-512, -320, 0), (320, 512, 0)]));
    let keys = [("spawnflags", "1"), ("height", "240"), ("speed", "8")];
    is_crossed_by(LinkKind::Platform, &banks.volume("func_bobbing", [-64, -64, -16], [64, 64, 0], &keys));
}

#[test]
fn a_lift_that_starts_at_the_top_is_called_waited_for_and_ridden() {
    let cliff = floors(&[(-512, 128, 0), (128, 512, 256)]);
    let button = cliff.volume("func_button", [-128, 120, 24], [-96, 128, 56], &[("target", "lift"), ("angle", "90")]);
    let plat = [("targetname", "lift"), ("height", "248")];
    let door =
        [("targetname", "lift"), ("angle", "-2"), ("lip", "-232"), ("speed", "150"), ("wait", "3"), ("dmg", "9")];
    for game in ["quake", "halflife"] {
        for (class, keys) in [("func_plat", &plat[..]), ("func_door", &door)] {
            let sketch = button.clone().of(game).volume(class, [0, -64, 240], [128, 64, 256], keys);
            assert_eq!(Walk::new(&sketch, 40).machinery.poses()[1].bounds.max.z.round(), 256.0);
            is_crossed_by(LinkKind::Lift, &sketch);
        }
    }
}

#[test]
fn a_lift_that_someone_has_just_taken_up_is_waited_for_clear_of_its_shaft() {
    let cliff = floors(&[(-512, 128, 0), (128, 512, 256)]);
    for game in GAMES {
        let sketch = cliff.clone().of(game).volume("func_plat", [0, -64, 240], [128, 64, 256], &[("height", "248")]);
        let mut walk = Walk::new(&sketch, 40);
        walk.machinery.place(&walk.level, 0, 0.5, true);
        walk.fetch();
    }
}

#[test]
fn a_hinged_door_is_opened_by_touch_or_by_use_from_either_side() {
    for (flags, kind) in
        [("0", LinkKind::Door), ("16", LinkKind::Button), ("256", LinkKind::Button), ("274", LinkKind::Button)]
    {
        let doorway = with_doorway(flat_floor(), 64, 8).of("halflife");
        let leaf = [[-2, -32, 0], [2, 32, 112], [0, -32, 56]];
        is_crossed_by(kind, &doorway.hinged("func_door_rotating", leaf, &[("spawnflags", flags)]));
    }
}

#[test]
fn a_key_is_fetched_for_its_door() {
    let locked = with_door(flat_floor().of("quake"), &[("spawnflags", "16")]);
    assert_eq!(Walk::new(&locked, 40).nav.obstacle(0), Some(Obstacle::BehindLockedDoor));
    is_crossed_by(LinkKind::Button, &locked.on_floor("item_key1", [-256, 96, 0]));
}

#[test]
fn the_only_way_leads_through_a_breakable() {
    let pane = |keys| {
        with_doorway(flat_floor(), 96, 32).of("halflife").volume("func_breakable", [-8, -48, 0], [8, 48, 112], keys)
    };
    is_crossed_by(LinkKind::Breakable, &pane(&[("health", "50")]));
    assert!(Walk::new(&pane(&[("material", "7")]), 40).nav.obstacle(0).is_some());
}

#[test]
fn a_door_that_locks_is_gone_round_within_three_seconds_and_used_again_once_it_opens() {
    let hall = Sketch::room([-512, -128, 0], [512, 896, 256]).spawn([-448, 0, 0]).on_floor("item_health", [448, 0, 0]);
    let walled = hall.solid([-16, -128, 0], [16, -48, 256]).solid([-16, 48, 0], [16, 768, 256]);
    let sketch = walled.volume("func_door", [-8, -48, 0], [8, 48, 112], &[("angle", "-1"), ("speed", "400")]);
    for (game, tick_rate) in GAMES.into_iter().flat_map(|game| TICK_RATES.map(|rate| (game, rate))) {
        let mut walk = Walk::new(&sketch.clone().of(game), tick_rate);
        let home = walk.bodies[0].origin;
        let go = |walk: &mut Walk, goal: Goal, is_there: &dyn Fn(Vec3) -> bool| {
            let start = walk.time;
            while !is_there(walk.bodies[0].origin) {
                walk.tick(|_, legs, around| legs.travel(around, goal));
                assert!(walk.time < start + 12.0, "{game} at {tick_rate} ticks: {}", walk.bodies[0].origin);
            }
            walk.time - start
        };
        go(&mut walk, Goal::Pickup(0), &|at| at.x > -200.0);
        walk.machinery.lock(&walk.level, 0, true);
        let seconds = go(&mut walk, Goal::Pickup(0), &|at| at.y > 96.0);
        println!("{game} at {tick_rate} ticks: {seconds:.2} s");
        assert!(seconds < 3.0);
        go(&mut walk, Goal::Pickup(0), &|at| at.x > 400.0 && at.y < 40.0);
        walk.machinery.lock(&walk.level, 0, false);
        walk.machinery.set_off(&walk.level, 0, None);
        go(&mut walk, Goal::Place(home), &|at| at.x < 0.0);
        assert!(walk.bodies[0].origin.y < 48.0);
    }
}

/// With a track of two corners, at which the box has its lowest corner in Quake.
fn with_train(sketch: Sketch, [min, max, far]: [Point; 3], speed: &str) -> Sketch {
    let corner = |name, next| [("targetname", name), ("target", next), ("wait", "1")];
    (sketch.of("quake").volume("func_train", min, max, &[("target", "near"), ("speed", speed), ("dmg", "100")]))
        .point("path_corner", min, &corner("near", "far"))
        .point("path_corner", far, &corner("far", "near"))
}

#[test]
fn a_train_ferries_over_lava() {
    let banks = with_lava(floors(&[(-512, -320, 0), (320, 512, 0)]));
    is_crossed_by(LinkKind::Platform, &with_train(banks, [[-320, -64, -16], [-192, 64, 0], [192, -64, -16]], "150"));
}

#[test]
fn a_crusher_is_passed_unhurt_whenever_one_gets_there() {
    let sketch = with_train(flat_floor(), [[-96, -128, 8], [96, 128, 400], [-96, -128, 136]], "200");
    is_crossed_by(LinkKind::Timed, &sketch);
    for delay in 1..12 {
        let mut walk = Walk::new(&sketch, 40);
        (0..11 * delay).for_each(|_| walk.tick(|_, _, _| Drive::STAND));
        walk.fetch();
    }
}
