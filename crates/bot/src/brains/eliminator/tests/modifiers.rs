//! Tests of the waypoint modifiers: jumps, floor buttons, camps and swimming.

use fragmind_testkit::MapBuilder;
use fragmind_world::{Angles, Vec3};

use super::{quake_room, restart, share_of_trials, start, visit_waypoints};
use crate::tests::harness::{ENEMY, Harness};

const GRAVITY: f32 = 800.0;

#[test]
fn a_jump_lands_where_its_speed_angle_and_height_say() {
    for (speed, angle, height) in [
        (205.0, 90.0, 220.0),
        (300.0, 180.0, 270.0),
        (120.0, 45.0, 200.0),
    ] {
        let speed_text = format!("{speed}");
        let angle_text = format!("{angle}");
        let height_text = format!("{height}");
        let keys = [
            ("speed", speed_text.as_str()),
            ("angle", &angle_text),
            ("height", &height_text),
        ];
        let level = quake_room().waypoint("a", [100, 0, 0], "b", &[]).waypoint(
            "b",
            [400, 0, 0],
            "-",
            &keys,
        );
        let mut harness = start(&level);
        harness.run_until(5.0, |harness| {
            harness.controller.behaviour_name() == "jump" && harness.status.body.velocity.z > 200.0
        });
        harness.run_until(2.0, |harness| harness.status.body.ground.is_some());

        let flight_seconds = 2.0 * height / GRAVITY;
        let take_off = Vec3::new(400.0, 0.0, 24.0);
        let expected_landing = take_off + Angles::level(angle).heading() * speed * flight_seconds;
        let miss = harness.status.body.origin.distance(expected_landing);
        assert!(miss < 40.0, "{keys:?} misses by {miss}");
    }
}

#[test]
fn a_jump_into_a_teleporter_is_followed_by_a_fresh_start_beyond_it() {
    let level = quake_room()
        .solid([500, -512, 0], [516, 512, 512])
        .brush_entity(
            "trigger_teleport",
            [-40, 350, 40],
            [40, 366, 120],
            &[("target", "exit")],
        )
        .point_entity(
            "info_teleport_destination",
            [700, 0, 0],
            &[("targetname", "exit")],
        )
        .waypoint("a", [0, 100, 0], "b", &[])
        .waypoint(
            "b",
            [0, 300, 0],
            "-",
            &[("speed", "205"), ("angle", "90"), ("height", "220")],
        )
        .waypoint("x", [900, 100, 0], "y", &[])
        .waypoint("y", [900, 400, 0], "x", &[]);
    assert_eq!(visit_waypoints(&mut start(&level), 4), "a b x y");
}

#[test]
fn a_jump_flag_is_a_hop_that_presses_the_button_under_the_waypoint() {
    const GATE: u16 = 1;
    let level = quake_room()
        .brush_entity(
            "func_button",
            [176, -24, 0],
            [224, 24, 6],
            &[("angle", "-2"), ("lip", "2"), ("target", "gate")],
        )
        .brush_entity(
            "func_door",
            [600, -64, 0],
            [616, 64, 128],
            &[("angle", "-1"), ("targetname", "gate")],
        )
        .waypoint("a", [200, 0, 6], "b", &[("jump_flag", "1")])
        .waypoint("b", [200, 300, 0], "-", &[]);
    let mut harness = start(&level);
    harness.run_until(3.0, |harness| {
        harness.controller.behaviour_name() == "press floor button"
            && harness.status.body.is_falling()
    });
    let take_off_height = harness.status.body.origin.z;
    harness.run_until(2.0, |harness| {
        assert!(harness.status.body.origin.z < take_off_height + 4.0);
        harness.controller.behaviour_name() == "follow pathway"
    });
    assert!(
        harness
            .status
            .body
            .origin
            .truncate()
            .distance([200.0, 0.0].into())
            < 40.0
    );
    assert_eq!(visit_waypoints(&mut harness, 2), "a b");
    assert!(harness.machinery.is_activated(GATE));
}

fn pathway_to_camp() -> MapBuilder {
    let keys = [
        ("button0", "1"),
        ("view_ofs", "100 200 24"),
        ("angle", "200"),
    ];
    quake_room()
        .waypoint("a", [30, 0, 0], "b", &[])
        .waypoint("b", [90, 0, 0], "-", &keys)
}

/// Plays to the end of the pathway, and tells whether a bot so equipped camps there.
fn camps_with(harness: &mut Harness, weapon: &str, armour: i32, health: i32) -> bool {
    harness.give(weapon);
    harness.status.inventory.armour = armour;
    harness.status.inventory.health = health;
    visit_waypoints(harness, 2);
    harness.run(0.2);
    harness.has_been_in("camp")
}

fn share_that_camps(weapon: &str, armour: i32, health: i32) -> f32 {
    share_of_trials(&pathway_to_camp(), |harness| {
        camps_with(harness, weapon, armour, health)
    })
}

#[test]
fn three_in_five_camp_of_those_with_a_heavy_weapon_armour_over_40_and_health_over_70() {
    for weapon in [
        "weapon_rocketlauncher",
        "weapon_lightning",
        "weapon_grenadelauncher",
        "weapon_supernailgun",
    ] {
        let share = share_that_camps(weapon, 41, 71);
        assert!((0.54..0.66).contains(&share), "{weapon}: {share}");
    }
    assert_eq!(share_that_camps("weapon_nailgun", 100, 100), 0.0);
    assert_eq!(share_that_camps("weapon_supershotgun", 100, 100), 0.0);
    assert_eq!(share_that_camps("weapon_lightning", 40, 100), 0.0);
    assert_eq!(share_that_camps("weapon_lightning", 100, 70), 0.0);
}

/// Tries one seed after another until the bot decides to camp.
fn camping() -> Harness {
    let mut harness = start(&pathway_to_camp());
    let mut seed = 0;
    loop {
        harness = restart(harness, seed);
        let is_camping = camps_with(&mut harness, "weapon_rocketlauncher", 100, 100);
        if is_camping {
            return harness;
        }
        seed += 1;
    }
}

#[test]
fn a_camper_stands_at_view_ofs_facing_angle_until_an_enemy_shows_or_minutes_pass() {
    for sees_enemy in [true, false] {
        let mut harness = camping();
        harness.run(100.0);
        let body = harness.status.body;
        assert!(body.origin.distance(Vec3::new(100.0, 200.0, 24.0)) < 24.0);
        assert_eq!(body.velocity, Vec3::ZERO);
        assert!((body.view.yaw - 200.0).abs() < 1.0);
        assert!(!harness.controller.decision().is_travelling);

        if sees_enemy {
            harness.show(ENEMY);
        }
        let seconds_to_leave = harness.run_until(112.0, |harness| {
            harness.controller.behaviour_name() != "camp"
        });
        if sees_enemy {
            assert!(seconds_to_leave < 0.5);
        } else {
            assert!(seconds_to_leave > 19.0);
        }
    }
}

/// Returns the bot's height part of the way across a pool that is 300 units deep, between two
/// waypoints near its bottom.
fn height_in_pool(first_keys: &[(&str, &str)], second_keys: &[(&str, &str)]) -> f32 {
    let level = MapBuilder::room([-200, -200, 0], [900, 200, 512])
        .for_game("quake")
        .textured_box("*water", [-200, -200, 0], [900, 200, 300])
        .spawn_point([0, 0, 0])
        .waypoint("a", [60, 0, 0], "b", first_keys)
        .waypoint("b", [800, 0, 58], "-", second_keys);
    let mut harness = start(&level);
    harness.run_until(8.0, |harness| harness.status.body.origin.x > 600.0);
    harness.status.body.origin.z
}

#[test]
fn a_swim_flag_acts_on_the_way_to_its_waypoint_and_without_one_the_bot_wades() {
    let swim_flag = [("swim_flag", "1")];
    assert!(height_in_pool(&[], &[]) < 30.0);
    assert!(height_in_pool(&swim_flag, &[]) < 40.0);
    assert!(height_in_pool(&[], &swim_flag) > 60.0);
}
