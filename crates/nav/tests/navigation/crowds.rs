//! Players who get in each other's way.

use fragmind_nav::Goal;
use fragmind_testkit::MapBuilder;

use crate::harness::*;
use crate::levels::*;

#[test]
fn two_who_meet_in_a_narrow_doorway_get_past_each_other() {
    let two_way_corridor = flat_corridor()
        .spawn_point([448, 0, 0])
        .on_floor("item_health", [-448, 0, 0]);
    for (width, depth) in [(48, 16), (48, 128), (64, 256), (96, 32)] {
        let sketch = with_doorway(two_way_corridor.clone(), width, depth);
        for tick_rate in TICK_RATES {
            let seconds = Harness::new(&sketch, tick_rate).fetch_pickups();
            assert!(
                seconds < 8.0,
                "{seconds} s through {width} by {depth} at {tick_rate} ticks"
            );
        }
    }
}

/// Adds four players on each side of the hall, whose pickups lie on the other side.
fn with_opposing_groups(mut sketch: MapBuilder) -> MapBuilder {
    for side in [-1, 1] {
        for y in [-144, -48, 48, 144] {
            sketch = sketch
                .spawn_point([200 * side, y, 0])
                .on_floor("item_health", [-440 * side, y, 0]);
        }
    }
    sketch
}

#[test]
fn two_groups_of_four_all_pass_a_door_that_takes_one() {
    let open_doorway = MapBuilder::room([-512, -256, 0], [512, 256, 256])
        .solid([-16, -256, 0], [16, -24, 256])
        .solid([-16, 24, 0], [16, 256, 256]);
    let door = open_doorway.clone().brush_entity(
        "func_door",
        [-8, -24, 0],
        [8, 24, 112],
        &[("angle", "-1"), ("speed", "200")],
    );
    for sketch in [open_doorway, door].map(with_opposing_groups) {
        for game in GAMES {
            let seconds = TICK_RATES.map(|tick_rate| {
                Harness::new(&sketch.clone().for_game(game), tick_rate).fetch_pickups()
            });
            println!("{game}: {seconds:.1?}");
            assert!(
                seconds.iter().all(|&seconds| seconds < 15.0),
                "{game}: {seconds:?}"
            );
        }
    }
}

#[test]
fn two_groups_of_four_all_pass_a_long_passage_that_takes_one() {
    let hall = MapBuilder::room([-512, -256, 0], [512, 256, 256]);
    let straight = hall
        .clone()
        .solid([-150, -256, 0], [150, -20, 256])
        .solid([-150, 20, 0], [150, 256, 256]);
    let bent = hall
        .solid([-150, -256, 0], [150, -100, 256])
        .solid([-150, -60, 0], [-20, 256, 256])
        .solid([20, -100, 0], [150, 60, 256])
        .solid([-20, 100, 0], [150, 256, 256]);
    for sketch in [straight, bent].map(with_opposing_groups) {
        for game in GAMES {
            for tick_rate in [20, 40, 125] {
                Harness::new(&sketch.clone().for_game(game), tick_rate).fetch_pickups();
            }
        }
    }
}

#[test]
fn four_who_want_a_lift_with_a_button_all_get_up() {
    let lift_keys = [
        ("targetname", "lift"),
        ("angle", "-2"),
        ("lip", "-228"),
        ("speed", "100"),
        ("wait", "3"),
    ];
    let button_keys = [("target", "lift"), ("angle", "90"), ("wait", "1")];
    let mut sketch = MapBuilder::room([-512, -256, 0], [512, 256, 512])
        .solid([64, -256, 0], [512, 256, 256])
        .brush_entity("func_door", [-64, -64, 240], [64, 64, 256], &lift_keys)
        .brush_entity(
            "func_button",
            [-200, 248, 32],
            [-168, 256, 64],
            &button_keys,
        );
    for y in [-144, -48, 48, 144] {
        sketch = sketch
            .spawn_point([-400, y, 0])
            .on_floor("item_health", [440, y, 256]);
    }
    for tick_rate in [20, 40, 125] {
        Harness::new(&sketch, tick_rate).fetch_pickups();
    }
}

#[test]
fn a_wait_for_a_lift_that_never_comes_is_in_vain() {
    let sketch = MapBuilder::room([-512, -256, 0], [512, 256, 512])
        .solid([64, -256, 0], [512, 256, 256])
        .brush_entity(
            "func_plat",
            [-64, -64, 240],
            [64, 64, 256],
            &[("height", "256")],
        )
        .spawn_point([-400, 0, 0])
        .on_floor("item_health", [440, 0, 256]);
    let mut harness = Harness::new(&sketch, 40);
    let at_rest = harness.machinery.clone();
    let mut first_complaint = None;
    while harness.time < 30.0 && first_complaint.is_none() {
        // The lift is jammed: it sets off, and gets nowhere.
        if harness.machinery.position(0) != at_rest.position(0) {
            harness.machinery = at_rest.clone();
        }
        harness.tick(|_, follower, context| follower.travel(context, Goal::Pickup(0)));
        let follower = &harness.followers[0];
        if follower.is_waiting_in_vain() || follower.progress().has_failed() {
            first_complaint = Some(harness.time);
        }
    }
    let seconds = first_complaint.expect("it waits for good");
    assert!(seconds > 3.0, "it gave up after {seconds} s");
}
