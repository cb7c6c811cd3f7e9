//! Tests of acquiring and following pathways, and of what interrupts that.

use std::sync::Arc;

use fragmind_testkit::MapBuilder;

use super::{has_changed_because, quake_room, share_of_trials, start, visit_waypoints};
use crate::Tuning;
use crate::tests::harness::{BOT, ENEMY};

/// Returns a level with the waypoints a, b and c, of which c leads to `last_target`.
fn daisychain(last_target: &str) -> MapBuilder {
    quake_room()
        .waypoint("a", [200, 0, 0], "b", &[])
        .waypoint("b", [600, 0, 0], "c", &[])
        .waypoint("c", [600, 300, 0], last_target, &[])
}

#[test]
fn a_chain_is_followed_to_its_endpoint_without_halting_at_its_waypoints() {
    let mut harness = start(&daisychain("-"));
    assert_eq!(visit_waypoints(&mut harness, 3), "a b c");
    assert!(harness.time < 3.3, "{}", harness.time);

    let with_armour = daisychain("-").on_floor("item_armor2", [700, 400, 0]);
    let mut harness = start(&with_armour);
    assert_eq!(visit_waypoints(&mut harness, 3), "a b c");
    assert!(has_changed_because(&harness, "the pathway has ended"));
}

#[test]
fn a_loop_is_followed_round_and_round() {
    assert_eq!(
        visit_waypoints(&mut start(&daisychain("a")), 7),
        "a b c a b c a"
    );
}

#[test]
fn a_link_to_a_missing_name_ends_the_pathway_and_the_bot_plays_on() {
    let visited = visit_waypoints(&mut start(&daisychain("nowhere")), 5);
    assert!(visited.starts_with("a b c "));
}

#[test]
fn the_nearest_visible_waypoint_is_taken_and_never_an_endpoint() {
    let level = daisychain("a")
        .solid([-16, 64, 0], [16, 72, 200])
        .waypoint("hidden", [0, 110, 0], "c", &[])
        .waypoint("end", [-60, 0, 0], "-", &[]);
    assert_eq!(visit_waypoints(&mut start(&level), 1), "a");
}

#[test]
fn with_only_an_endpoint_in_sight_the_bot_goes_to_the_waypoint_that_leads_there() {
    let level = quake_room()
        .solid([200, -200, 0], [216, 200, 400])
        .waypoint("a", [400, 0, 0], "b", &[])
        .waypoint("b", [100, 400, 0], "-", &[]);
    assert_eq!(visit_waypoints(&mut start(&level), 2), "a b");
}

#[test]
fn after_an_endpoint_another_pathway_goes_before_the_one_just_left() {
    let level = daisychain("-")
        .waypoint("x", [-600, 300, 0], "y", &[])
        .waypoint("y", [-600, -300, 0], "-", &[]);
    assert_eq!(visit_waypoints(&mut start(&level), 5), "a b c x y");
}

#[test]
fn a_waypoint_that_targets_itself_is_wandered_round() {
    let mut harness = start(&quake_room().waypoint("a", [400, 0, 0], "a", &[]));
    visit_waypoints(&mut harness, 1);
    let waypoint = harness.venue.level.waypoints[0].origin;
    let mut distance_walked = 0.0;
    for _ in 0..800 {
        let before = harness.status.body.origin;
        harness.tick();
        distance_walked += before.distance(harness.status.body.origin);
        assert!(before.distance(waypoint) < 170.0);
        assert_eq!(harness.controller.behaviour_name(), "wander");
    }
    assert!(distance_walked > 2000.0, "{distance_walked}");
}

#[test]
fn noise4_is_taken_half_of_the_time_or_as_often_as_is_set() {
    let level = quake_room()
        .waypoint("a", [40, 0, 0], "b", &[("noise4", "c")])
        .waypoint("b", [120, 60, 0], "-", &[])
        .waypoint("c", [120, -60, 0], "-", &[]);
    let usual_share = share_of_trials(&level, |harness| visit_waypoints(harness, 2) == "a c");
    let tuned_share = share_of_trials(&level, |harness| {
        harness.controller.set_tuning(
            Arc::new(Tuning {
                branch_chance: 0.8,
                ..Tuning::default()
            }),
            &harness.venue,
        );
        visit_waypoints(harness, 2) == "a c"
    });
    assert!((0.44..0.56).contains(&usual_share), "{usual_share}");
    assert!((0.75..0.85).contains(&tuned_share), "{tuned_share}");
}

#[test]
fn a_link_that_is_slightly_out_of_sight_is_followed() {
    let level = quake_room()
        .solid([300, -512, 0], [500, 20, 400])
        .waypoint("a", [100, 80, 0], "b", &[])
        .waypoint("b", [560, -30, 0], "-", &[]);
    assert_eq!(visit_waypoints(&mut start(&level), 2), "a b");
}

#[test]
fn a_link_leads_up_a_lift() {
    let level = quake_room()
        .solid([400, -512, 0], [1024, 512, 340])
        .brush_entity(
            "func_plat",
            [272, -64, 324],
            [400, 64, 340],
            &[("height", "332")],
        )
        .waypoint("a", [200, 0, 0], "b", &[])
        .waypoint("b", [460, 0, 340], "-", &[]);
    assert_eq!(visit_waypoints(&mut start(&level), 2), "a b");
}

#[test]
fn gaps_and_sills_in_the_floor_are_hopped_over() {
    let level = quake_room()
        .solid([200, -512, 0], [400, 512, 36])
        .solid([480, -512, 0], [1024, 512, 36])
        .textured_box("*lava", [400, -512, 0], [480, 512, 20])
        .waypoint("a", [100, 0, 0], "b", &[])
        .waypoint("b", [700, 0, 36], "-", &[]);
    let mut harness = start(&level);
    harness.run_until(6.0, |harness| {
        assert_eq!(harness.status.body.depth, 0);
        harness.reached.len() == 2
    });
}

#[test]
fn after_a_fight_a_waypoint_is_acquired_afresh() {
    let level = daisychain("a").waypoint("x", [-600, 300, 0], "c", &[]);
    let mut harness = start(&level);
    visit_waypoints(&mut harness, 1);
    harness.show(ENEMY);
    harness.run_until(1.0, |harness| {
        harness.controller.behaviour_name() == "fight"
    });
    let commands = harness.run(1.0);
    assert!(commands.iter().any(|command| command.attack));
    harness.status.body.origin = harness.status.body.origin.with_x(-500.0).with_y(300.0);
    harness.kill(ENEMY, Some(BOT));
    assert_eq!(visit_waypoints(&mut harness, 2), "a x");
}

#[test]
fn a_distant_enemy_is_fired_at_from_the_pathway() {
    let mut harness = start(&daisychain("a"));
    harness.show_at(ENEMY, 1000.0, 0.0);
    let commands = harness.run(1.0);
    assert!(commands.iter().any(|command| command.attack));
    assert_eq!(harness.controller.behaviour_name(), "follow pathway");
}

#[test]
fn a_bot_that_is_stuck_acquires_another_waypoint() {
    let level = quake_room()
        .textured_box("clip", [300, -512, 0], [316, 512, 512])
        .waypoint("a", [100, 0, 0], "b", &[])
        .waypoint("b", [600, 0, 0], "a", &[])
        .waypoint("x", [280, 300, 0], "a", &[]);
    let mut harness = start(&level);
    visit_waypoints(&mut harness, 2);
    assert!(has_changed_because(&harness, "is stuck"));
    assert!(!harness.reached.contains(&"b".into()));
}

#[test]
fn with_no_waypoint_in_sight_the_bot_jumps_about_until_it_is_free() {
    let level = quake_room()
        .solid([600, -512, 0], [616, 400, 512])
        .waypoint("a", [800, -300, 0], "b", &[])
        .waypoint("b", [800, 0, 0], "a", &[]);
    let mut harness = start(&level);
    harness.run_until(1.0, |harness| {
        harness.controller.behaviour_name() == "get free" && harness.status.body.velocity.z > 200.0
    });
    visit_waypoints(&mut harness, 2);
}

#[test]
fn on_a_level_without_waypoints_the_bot_follows_pathways_that_pass_every_pickup() {
    let level = quake_room()
        .solid([300, -512, 0], [316, 300, 512])
        .on_floor("weapon_rocketlauncher", [800, -400, 0])
        .on_floor("item_armor2", [-900, 400, 0]);
    let mut harness = start(&level);
    harness.run_until(30.0, |harness| harness.pickups == [false, false]);
    assert!(harness.has_been_in("follow pathway"));
    assert!(harness.reached.is_empty());
}
