//! Tests of item pathways, and of the items that are grabbed or taken on the fly.

use fragmind_game::Powerup;
use fragmind_testkit::MapBuilder;
use fragmind_world::ITEM_CODES;

use super::{quake_room, restart, start, visit_waypoints};
use crate::tests::harness::Harness;

const FIRST_ARMOUR_CODE: i32 = 21;

fn straight_pathway() -> MapBuilder {
    quake_room()
        .waypoint("a", [300, 0, 0], "b", &[])
        .waypoint("b", [950, 0, 0], "-", &[])
}

/// Adds an item, and a pathway of two waypoints that leads to it along the line at `y`.
fn with_item_pathway(level: MapBuilder, code: i32, class: &str, y: i32) -> MapBuilder {
    let first = format!("{code}a");
    let last = format!("{code}b");
    let code = code.to_string();
    let keys = [("items", code.as_str())];
    level
        .waypoint(&first, [-300, y, 0], &last, &keys)
        .waypoint(&last, [-700, y, 0], "-", &keys)
        .on_floor(class, [-898, y, 0])
}

#[test]
fn on_spawning_weapons_and_armour_within_200_units_are_grabbed_first() {
    let level = straight_pathway()
        .on_floor("weapon_nailgun", [-195, 0, 0])
        .on_floor("item_armor1", [0, 160, 0])
        .on_floor("weapon_lightning", [0, -330, 0]);
    let mut harness = start(&level);
    visit_waypoints(&mut harness, 1);
    assert_eq!(harness.pickups, [false, false, true]);
}

#[test]
fn at_an_item_endpoint_the_item_is_fetched() {
    for (code, class) in ITEM_CODES {
        let mut harness = start(&with_item_pathway(quake_room(), code, class, 0));
        visit_waypoints(&mut harness, 2);
        harness.run_until(2.0, |harness| harness.pickups == [false]);
    }
}

#[test]
fn each_item_pathway_is_left_for_the_next_in_priority_unless_that_item_is_held() {
    for pair in ITEM_CODES.windows(2) {
        let (lower_code, lower_class) = pair[0];
        let (higher_code, higher_class) = pair[1];
        let level = with_item_pathway(quake_room(), lower_code, lower_class, 0);
        let level = with_item_pathway(level, higher_code, higher_class, 400);
        let mut harness = start(&level);
        assert_eq!(visit_waypoints(&mut harness, 1), format!("{higher_code}a"));

        harness = restart(harness, 0);
        harness.give(higher_class);
        if lower_code < FIRST_ARMOUR_CODE {
            assert_eq!(visit_waypoints(&mut harness, 1), format!("{lower_code}a"));
        } else {
            // Better armour makes the lesser kinds pointless too.
            harness.tick();
            let first_goal = harness.controller.goal();
            harness.run(0.3);
            assert_eq!(harness.controller.goal(), first_goal);
        }
    }
}

#[test]
fn a_better_pathway_that_comes_into_sight_is_swapped_to() {
    let level = with_item_pathway(quake_room(), 12, "weapon_nailgun", 0);
    let level = with_item_pathway(level, 16, "weapon_rocketlauncher", 400);
    let mut harness = start(&level.solid([-400, 150, 0], [200, 166, 512]));
    let visited = visit_waypoints(&mut harness, 2);
    assert!(visited.starts_with("12a 16"), "{visited}");
    harness.run_until(6.0, |harness| harness.holds("rocket"));
}

#[test]
fn an_item_pathway_that_loops_is_left_after_one_round() {
    let keys = [("items", "16")];
    let level = straight_pathway()
        .waypoint("x", [-100, 0, 0], "y", &keys)
        .waypoint("y", [-400, 0, 0], "x", &keys);
    assert_eq!(visit_waypoints(&mut start(&level), 4), "x y x a");
}

/// Tells whether a bot takes an item `distance` to the side of a pathway that it follows to the
/// end.
fn is_taken(class: &str, distance: i32, prepare: fn(&mut Harness)) -> bool {
    let mut harness = start(&straight_pathway().on_floor(class, [620, distance, 0]));
    prepare(&mut harness);
    assert_eq!(visit_waypoints(&mut harness, 2), "a b");
    !harness.pickups[0]
}

#[test]
fn health_ammunition_and_specials_within_200_units_are_taken_on_the_fly_when_needed() {
    let as_spawned = |_: &mut Harness| {};
    let hurt = |harness: &mut Harness| harness.status.inventory.health = 60;
    assert!(is_taken("item_health", 180, hurt));
    assert!(!is_taken("item_health", 230, hurt));
    assert!(!is_taken("item_health", 180, as_spawned));
    assert!(is_taken("item_shells", 180, |harness| harness
        .status
        .inventory
        .ammo
        .fill(1)));
    assert!(!is_taken("item_shells", 180, |harness| harness
        .status
        .inventory
        .ammo
        .fill(90)));
    assert!(is_taken("item_artifact_super_damage", 180, as_spawned));
    assert!(!is_taken("weapon_rocketlauncher", 180, as_spawned));
}

#[test]
fn a_bot_that_is_low_on_health_takes_that_before_a_special() {
    let level = straight_pathway()
        .on_floor("item_artifact_super_damage", [0, 120, 0])
        .on_floor("item_health", [0, -70, 0]);
    for (health, takes_health_first) in [(49, true), (60, false)] {
        let mut harness = start(&level);
        harness.status.inventory.health = health;
        harness.run_until(2.0, |harness| harness.pickups.contains(&false));
        assert_eq!(
            harness.status.inventory.has_powerup(Powerup::Quad),
            !takes_health_first
        );
    }
}
