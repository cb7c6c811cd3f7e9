use std::sync::Arc;

use super::*;
use crate::Tuning;
use crate::tests::harness::{BOT, FOE};

fn chain(last: &str) -> Sketch {
    room().waypoint("a", [200, 0, 0], "b", &[]).waypoint("b", [600, 0, 0], "c", &[]).waypoint(
        "c",
        [600, 300, 0],
        last,
        &[],
    )
}

#[test]
fn a_chain_is_followed_to_its_endpoint_without_halting_at_its_points() {
    let mut stage = start(&chain("-"));
    assert_eq!(visits(&mut stage, 3), "a b c");
    assert!(stage.time < 3.3, "{}", stage.time);
    assert!(stage.changes.iter().any(|change| change.why == "the pathway has ended"));
}

#[test]
fn a_loop_is_followed_round_and_round() {
    assert_eq!(visits(&mut start(&chain("a")), 7), "a b c a b c a");
}

#[test]
fn a_link_to_a_missing_name_ends_the_pathway_and_the_bot_plays_on() {
    assert!(visits(&mut start(&chain("nowhere")), 5).starts_with("a b c "));
}

#[test]
fn the_nearest_visible_waypoint_is_taken_and_never_an_endpoint() {
    let hidden = chain("a").solid([-16, 64, 0], [16, 72, 200]).waypoint("hidden", [0, 110, 0], "c", &[]);
    assert_eq!(visits(&mut start(&hidden.waypoint("end", [-60, 0, 0], "-", &[])), 1), "a");
}

#[test]
fn with_only_an_endpoint_in_sight_the_bot_goes_to_the_point_that_leads_there() {
    let sketch = room().solid([200, -200, 0], [216, 200, 400]).waypoint("a", [400, 0, 0], "b", &[]).waypoint(
        "b",
        [100, 400, 0],
        "-",
        &[],
    );
    assert_eq!(visits(&mut start(&sketch), 2), "a b");
}

#[test]
fn after_an_endpoint_another_pathway_goes_before_the_one_just_left() {
    let sketch = chain("-").waypoint("x", [-600, 300, 0], "y", &[]).waypoint("y", [-600, -300, 0], "-", &[]);
    assert_eq!(visits(&mut start(&sketch), 5), "a b c x y");
}

#[test]
fn a_point_that_targets_itself_is_wandered_round() {
    let (mut stage, mut walked) = (start(&room().waypoint("a", [400, 0, 0], "a", &[])), 0.0);
    visits(&mut stage, 1);
    for _ in 0..800 {
        let before = stage.me.body.origin;
        stage.tick();
        walked += before.distance(stage.me.body.origin);
        assert!(before.distance(stage.venue.level.waypoints[0].origin) < 170.0 && stage.mind.behaviour() == "wander");
    }
    assert!(walked > 2000.0, "{walked}");
}

#[test]
fn noise4_is_taken_half_of_the_time_or_as_often_as_is_set() {
    let fork = room()
        .waypoint("a", [40, 0, 0], "b", &[("noise4", "c")])
        .waypoint("b", [120, 60, 0], "-", &[])
        .waypoint("c", [120, -60, 0], "-", &[]);
    let usual = odds(&fork, |stage| visits(stage, 2) == "a c");
    let tuned = odds(&fork, |stage| {
        stage.mind.tune(Arc::new(Tuning { branch_chance: 0.8, ..Tuning::default() }), &stage.venue);
        visits(stage, 2) == "a c"
    });
    assert!((0.44..0.56).contains(&usual) && (0.75..0.85).contains(&tuned), "{usual} {tuned}");
}

#[test]
fn a_link_that_is_slightly_out_of_sight_is_followed() {
    let sketch = room().solid([300, -512, 0], [500, 20, 400]).waypoint("a", [100, 80, 0], "b", &[]).waypoint(
        "b",
        [560, -30, 0],
        "-",
        &[],
    );
    assert_eq!(visits(&mut start(&sketch), 2), "a b");
}

#[test]
fn a_link_leads_up_a_lift() {
    let sketch = room()
        .solid([400, -512, 0], [1024, 512, 340])
        .volume("func_plat", [272, -64, 324], [400, 64, 340], &[("height", "332")])
        .waypoint("a", [200, 0, 0], "b", &[])
        .waypoint("b", [460, 0, 340], "-", &[]);
    assert_eq!(visits(&mut start(&sketch), 2), "a b");
}

#[test]
fn gaps_and_sills_in_the_floor_are_hopped_over() {
    let sketch = room()
        .solid([200, -512, 0], [400, 512, 36])
        .solid([480, -512, 0], [1024, 512, 36])
        .fill("*lava", [400, -512, 0], [480, 512, 20])
        .waypoint("a", [100, 0, 0], "b", &[])
        .waypoint("b", [700, 0, 36], "-", &[]);
    let mut stage = start(&sketch);
    stage.until(6.0, |stage| {
        assert_eq!(stage.me.body.depth, 0);
        stage.reached.len() == 2
    });
}

#[test]
fn after_a_fight_a_waypoint_is_acquired_afresh() {
    let sketch = chain("a").waypoint("x", [-600, 300, 0], "c", &[]);
    let mut stage = start(&sketch);
    visits(&mut stage, 1);
    stage.show(FOE);
    stage.until(1.0, |stage| stage.mind.behaviour() == "fight");
    assert!(stage.run(1.0).iter().any(|command| command.attack));
    stage.me.body.origin = stage.me.body.origin.with_x(-500.0).with_y(300.0);
    stage.kill(FOE, Some(BOT));
    assert_eq!(visits(&mut stage, 2), "a x");
}

#[test]
fn a_distant_enemy_is_fired_at_from_the_pathway() {
    let mut stage = start(&chain("a"));
    stage.show_at(FOE, 1000.0, 0.0);
    assert!(stage.run(1.0).iter().any(|command| command.attack) && stage.mind.behaviour() == "follow pathway");
}

#[test]
fn a_bot_that_is_stuck_acquires_another_waypoint() {
    let caged = room().fill("clip", [300, -512, 0], [316, 512, 512]).waypoint("a", [100, 0, 0], "b", &[]).waypoint(
        "b",
        [600, 0, 0],
        "a",
        &[],
    );
    let mut stage = start(&caged.waypoint("x", [280, 300, 0], "a", &[]));
    visits(&mut stage, 2);
    assert!(stage.changes.iter().any(|change| change.why == "is stuck") && !stage.reached.contains(&"b".into()));
}

#[test]
fn with_no_waypoint_in_sight_the_bot_jumps_about_until_it_is_free() {
    let sketch = room().solid([600, -512, 0], [616, 400, 512]).waypoint("a", [800, -300, 0], "b", &[]).waypoint(
        "b",
        [800, 0, 0],
        "a",
        &[],
    );
    let mut stage = start(&sketch);
    stage.until(1.0, |stage| stage.mind.behaviour() == "get free" && stage.me.body.velocity.z > 200.0);
    visits(&mut stage, 2);
}

#[test]
fn on_a_level_without_waypoints_the_bot_follows_pathways_that_pass_every_pickup() {
    let sketch = room()
        .solid([300, -512, 0], [316, 300, 512])
        .on_floor("weapon_rocketlauncher", [800, -400, 0])
        .on_floor("item_armor2", [-900, 400, 0]);
    let mut stage = start(&sketch);
    stage.until(30.0, |stage| stage.pickups == [false, false]);
    assert!(stage.has_been_in("follow pathway") && stage.reached.is_empty());
}
