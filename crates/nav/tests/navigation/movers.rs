//! Lifts, doors, buttons, breakables, platforms and crushers.

use fragmind_nav::{Goal, LinkKind, MoveRequest, UnreachableReason};
use fragmind_testkit::{MapBuilder, Point};
use fragmind_world::Vec3;

use crate::harness::*;
use crate::levels::*;

#[test]
fn a_lift_is_ridden() {
    assert_crossed_in_every_game_by(
        LinkKind::Lift,
        &cliff().brush_entity("func_plat", [0, -64, 0], [128, 64, 256], &[]),
    );
}

#[test]
fn a_slow_door_is_waited_for() {
    assert_crossed_in_every_game_by(LinkKind::Door, &with_door(flat_corridor(), &[]));
}

#[test]
fn a_door_is_opened_by_its_button() {
    let locked = with_door(flat_corridor(), &[("targetname", "gate")]);
    assert!(
        Harness::new(&locked, 40)
            .nav
            .unreachable_reason(0)
            .is_some()
    );
    let keys = [("target", "gate"), ("angle", "90")];
    let with_button = locked.brush_entity("func_button", [-256, 120, 24], [-224, 128, 56], &keys);
    assert_crossed_in_every_game_by(LinkKind::Button, &with_button);
}

#[test]
fn a_bobbing_platform_ferries_over_lava() {
    let keys = [("spawnflags", "1"), ("height", "240"), ("speed", "8")];
    assert_crossed_by(
        LinkKind::Platform,
        &lava_pit(320).brush_entity("func_bobbing", [-64, -64, -16], [64, 64, 0], &keys),
    );
}

#[test]
fn a_lift_that_starts_at_the_top_is_called_waited_for_and_ridden() {
    let button_keys = [("target", "lift"), ("angle", "90")];
    let with_button =
        cliff().brush_entity("func_button", [-128, 120, 24], [-96, 128, 56], &button_keys);
    let plat_keys = [("targetname", "lift"), ("height", "248")];
    let door_keys = [
        ("targetname", "lift"),
        ("angle", "-2"),
        ("lip", "-232"),
        ("speed", "150"),
        ("wait", "3"),
        ("dmg", "9"),
    ];
    for game in ["quake", "halflife"] {
        for (class, keys) in [("func_plat", &plat_keys[..]), ("func_door", &door_keys)] {
            let sketch = with_button.clone().for_game(game).brush_entity(
                class,
                [0, -64, 240],
                [128, 64, 256],
                keys,
            );
            assert_eq!(
                Harness::new(&sketch, 40).machinery.poses()[1]
                    .bounds
                    .max
                    .z
                    .round(),
                256.0
            );
            assert_crossed_by(LinkKind::Lift, &sketch);
        }
    }
}

#[test]
fn a_lift_that_someone_has_just_taken_up_is_waited_for_clear_of_its_shaft() {
    for game in GAMES {
        let sketch = cliff().for_game(game).brush_entity(
            "func_plat",
            [0, -64, 240],
            [128, 64, 256],
            &[("height", "248")],
        );
        let mut harness = Harness::new(&sketch, 40);
        harness.machinery.set_progress(&harness.level, 0, 0.5, true);
        harness.fetch_pickups();
    }
}

#[test]
fn a_hinged_door_is_opened_by_touch_or_by_use_from_either_side() {
    let cases = [
        ("0", LinkKind::Door),
        ("16", LinkKind::Button),
        ("256", LinkKind::Button),
        ("274", LinkKind::Button),
    ];
    let min = [-2, -32, 0];
    let max = [2, 32, 112];
    let hinge = [0, -32, 56];
    for (spawnflags, kind) in cases {
        let doorway = with_doorway(flat_corridor(), 64, 8).for_game("halflife");
        assert_crossed_by(
            kind,
            &doorway.hinged_entity(
                "func_door_rotating",
                min,
                max,
                hinge,
                &[("spawnflags", spawnflags)],
            ),
        );
    }
}

#[test]
fn a_key_is_fetched_for_its_door() {
    let locked = with_door(flat_corridor().for_game("quake"), &[("spawnflags", "16")]);
    assert_eq!(
        Harness::new(&locked, 40).nav.unreachable_reason(0),
        Some(UnreachableReason::BehindLockedDoor(0))
    );
    assert_crossed_by(
        LinkKind::Button,
        &locked.on_floor("item_key1", [-256, 96, 0]),
    );
}

#[test]
fn the_only_way_leads_through_a_breakable() {
    let with_pane = |keys| {
        with_doorway(flat_corridor(), 96, 32)
            .for_game("halflife")
            .brush_entity("func_breakable", [-8, -48, 0], [8, 48, 112], keys)
    };
    assert_crossed_by(LinkKind::Breakable, &with_pane(&[("health", "50")]));
    let unbreakable = with_pane(&[("material", "7")]);
    assert!(
        Harness::new(&unbreakable, 40)
            .nav
            .unreachable_reason(0)
            .is_some()
    );
}

/// Heads for `goal` until the player's origin passes a test, and returns the time taken.
fn travel_until(harness: &mut Harness, goal: Goal, is_there: impl Fn(Vec3) -> bool) -> f64 {
    let start_time = harness.time;
    while !is_there(harness.origin()) {
        harness.tick_towards(goal);
        assert!(
            harness.time < start_time + 12.0,
            "{} with ticks of {}: {}",
            harness.game.name,
            harness.dt,
            harness.origin()
        );
    }
    harness.time - start_time
}

#[test]
fn a_door_that_locks_is_gone_round_within_three_seconds_and_used_again_once_it_opens() {
    let sketch = MapBuilder::room([-512, -128, 0], [512, 896, 256])
        .spawn_point([-448, 0, 0])
        .on_floor("item_health", [448, 0, 0])
        .solid([-16, -128, 0], [16, -48, 256])
        .solid([-16, 48, 0], [16, 768, 256])
        .brush_entity(
            "func_door",
            [-8, -48, 0],
            [8, 48, 112],
            &[("angle", "-1"), ("speed", "400")],
        );
    for game in GAMES {
        for tick_rate in TICK_RATES {
            let mut harness = Harness::new(&sketch.clone().for_game(game), tick_rate);
            let start = harness.origin();
            travel_until(&mut harness, Goal::Pickup(0), |origin| origin.x > -200.0);

            harness.machinery.lock(&harness.level, 0, true);
            let seconds = travel_until(&mut harness, Goal::Pickup(0), |origin| origin.y > 96.0);
            println!("{game} at {tick_rate} ticks: {seconds:.2} s");
            assert!(seconds < 3.0);
            travel_until(&mut harness, Goal::Pickup(0), |origin| {
                origin.x > 400.0 && origin.y < 40.0
            });

            harness.machinery.lock(&harness.level, 0, false);
            harness.machinery.activate(&harness.level, 0, None);
            travel_until(&mut harness, Goal::Place(start), |origin| origin.x < 0.0);
            assert!(harness.origin().y < 48.0);
        }
    }
}

/// Adds a Quake train, whose lowest corner goes back and forth between `min` and `far_corner`.
fn with_train(
    sketch: MapBuilder,
    min: Point,
    max: Point,
    far_corner: Point,
    speed: &str,
) -> MapBuilder {
    let corner_keys = |name, next| [("targetname", name), ("target", next), ("wait", "1")];
    sketch
        .for_game("quake")
        .brush_entity(
            "func_train",
            min,
            max,
            &[("target", "near"), ("speed", speed), ("dmg", "100")],
        )
        .point_entity("path_corner", min, &corner_keys("near", "far"))
        .point_entity("path_corner", far_corner, &corner_keys("far", "near"))
}

#[test]
fn a_train_ferries_over_lava() {
    let sketch = with_train(
        lava_pit(320),
        [-320, -64, -16],
        [-192, 64, 0],
        [192, -64, -16],
        "150",
    );
    assert_crossed_by(LinkKind::Platform, &sketch);
}

#[test]
fn a_crusher_is_passed_unhurt_whenever_one_gets_there() {
    let sketch = with_train(
        flat_corridor(),
        [-96, -128, 8],
        [96, 128, 400],
        [-96, -128, 136],
        "200",
    );
    assert_crossed_by(LinkKind::Timed, &sketch);
    for delay in 1..12 {
        let mut harness = Harness::new(&sketch, 40);
        for _ in 0..11 * delay {
            harness.tick(|_, _, _| MoveRequest::STAND);
        }
        harness.fetch_pickups();
    }
}
