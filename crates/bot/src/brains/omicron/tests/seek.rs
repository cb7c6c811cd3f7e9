//! Tests of the seek leaves and the stand leaf.

use fragmind_nav::Goal;
use fragmind_world::Vec3;

use super::*;
use crate::Order;
use crate::tests::harness::hall;

/// Returns a bot that has just begun to type this line.
fn typing(line: &str) -> Harness {
    let mut settings = silent_settings();
    settings.chat.idle_per_minute = 1e6;
    settings.chat.idle = vec![line.into()];
    let mut harness = seeking(&hall(), settings);
    harness.expect_change(SEEK, STAND, "wants to chat");
    harness
}

/// Returns a bot that has just set off for an armour shard near its spawn point.
fn detouring(level: MapBuilder) -> Harness {
    let mut harness = seeking(
        &level.on_floor("item_armor_shard", [200, 0, 0]),
        silent_settings(),
    );
    harness.expect_change(SEEK, SEEK_GET_ITEM, "a useful item is near");
    harness
}

#[test]
fn a_bot_stands_for_a_moment_on_entering_and_on_respawning() {
    let mut harness = standing(&hall(), silent_settings());
    let pause_seconds = harness.expect_change(STAND, SEEK, "has found its feet");
    assert!((0.1..0.3).contains(&pause_seconds));

    harness.status.inventory.health = 0;
    harness.expect_change(SEEK, "dead", "died");
    let respawn_seconds =
        harness.run_until(3.0, |harness| harness.controller.decision().command.attack);
    assert!((0.9..2.1).contains(&respawn_seconds));
    harness.status.inventory.health = HEALTH_TO_CHASE;
    harness.expect_change("dead", STAND, "respawned");
    harness.expect_change(STAND, SEEK, "has found its feet");
}

#[test]
fn a_message_is_typed_standing_still_for_a_time_that_grows_with_its_length() {
    for (line, expected_seconds) in [("8 letter", 1.15), ("this has 24 letters, too", 3.15)] {
        let mut harness = typing(line);
        let start = harness.status.body.origin;
        let seconds = harness.expect_change(STAND, SEEK, "has typed its message");
        assert!((seconds - expected_seconds).abs() < 0.1);
        let messages: Vec<&String> = harness.said.iter().map(|(_, message)| message).collect();
        assert_eq!(messages, [line]);
        assert!(
            harness
                .status
                .body
                .origin
                .truncate()
                .distance(start.truncate())
                < 40.0
        );
    }
}

#[test]
fn an_enemy_interrupts_the_typing_and_the_message_is_lost() {
    let mut harness = typing("a long line that will never be sent");
    harness.run(1.0);
    harness.show(ENEMY);
    harness.expect_change(STAND, FIGHT, "found an enemy");

    // A new match brings the bot back to the stand leaf, where it must have nothing to say.
    harness.is_intermission = true;
    harness.run(0.1);
    harness.is_intermission = false;
    harness.hide(ENEMY);
    harness.run(0.5);
    assert!(
        harness
            .changes
            .iter()
            .any(|change| change.why == "has found its feet")
    );
    assert!(harness.said.is_empty());
}

#[test]
fn a_traveller_who_meets_an_enemy_fights() {
    let mut harness = seeking(&hall(), silent_settings());
    harness.show(ENEMY);
    harness.expect_change(SEEK, FIGHT, "found an enemy");
}

#[test]
fn the_long_term_goal_is_the_item_that_weighs_most_for_the_bot_as_it_is() {
    let level = hall()
        .on_floor("item_health_large", [900, 0, 0])
        .on_floor("item_armor_combat", [-900, 0, 0]);
    let health_pickup = 0;
    let armour_pickup = 1;
    for (health, first_taken) in [
        (HEALTH_TO_RETREAT, health_pickup),
        (HEALTH_TO_CHASE, armour_pickup),
    ] {
        let mut harness = standing(&level, silent_settings());
        harness.status.inventory.health = health;
        harness.run_until(4.0, |harness| harness.pickups.contains(&false));
        assert!(!harness.pickups[first_taken]);
    }
}

#[test]
fn a_goal_that_has_been_reached_is_followed_by_the_next() {
    let level = hall()
        .on_floor("weapon_railgun", [900, 0, 0])
        .on_floor("item_armor_body", [900, 800, 0]);
    let mut harness = seeking(&level, silent_settings());
    harness.run_until(7.0, |harness| harness.pickups == [false, false]);
}

#[test]
fn a_battle_makes_the_bot_choose_its_long_term_goal_afresh() {
    let level = hall()
        .on_floor("item_health_large", [-900, 0, 0])
        .on_floor("item_armor_combat", [1500, 0, 0]);
    let mut harness = seeking(&level, silent_settings());
    harness.show(ENEMY);
    harness.expect_change(SEEK, FIGHT, "found an enemy");
    harness.status.inventory.health = HEALTH_TO_RETREAT;
    harness.kill(ENEMY, None);
    harness.expect_change(FIGHT, SEEK, "the enemy died");
    harness.run_until(4.5, |harness| !harness.pickups[0]);
}

#[test]
fn with_no_item_to_go_for_a_bot_walks_about() {
    let level = hall()
        .solid([-600, -600, 0], [-500, 600, 512])
        .solid([500, -600, 0], [600, 600, 512]);
    let mut harness = seeking(&level, silent_settings());
    let mut distance_walked = 0.0;
    for _ in 0..30 {
        let start = harness.status.body.origin;
        harness.run(1.0);
        distance_walked += harness.status.body.origin.distance(start);
    }
    assert!(distance_walked > 30.0 * 220.0);
}

#[test]
fn a_bot_on_a_walkabout_goes_to_a_sound_and_one_with_a_goal_does_not() {
    let place = Vec3::new(-500.0, 500.0, 24.0);
    for (level, goes_there) in [
        (hall(), true),
        (hall().on_floor("item_armor_body", [2000, 0, 0]), false),
    ] {
        let mut harness = seeking(&level, silent_settings());
        harness.make_noise(ENEMY, place.x, place.y);
        harness.run(2.4);
        assert_eq!(
            harness.status.body.origin.distance(place) < 200.0,
            goes_there
        );
    }
}

#[test]
fn with_no_way_to_its_goal_a_bot_roams_and_after_too_many_roams_takes_another() {
    let level = hall()
        .on_floor("item_armor_body", [400, 0, 0])
        .on_floor("item_armor_combat", [-1900, 0, 0]);
    let mut harness = seeking(
        &level,
        Settings {
            long_term_time: 60.0,
            ..silent_settings()
        },
    );
    // Every route fails for a bot that cannot walk.
    harness.is_pinned = true;
    let mut goals = Vec::new();
    harness.run_until(40.0, |harness| {
        if let Some(goal) = harness.controller.goal()
            && goals.last() != Some(&goal)
        {
            goals.push(goal);
        }
        goals.last() == Some(&Goal::Pickup(1))
    });
    let roam_goal_count = goals
        .iter()
        .filter(|goal| matches!(goal, Goal::Place(_)))
        .count();
    assert_eq!(goals[0], Goal::Pickup(0), "{goals:?}");
    assert_eq!(
        roam_goal_count, BUILT_IN.max_roam_goals as usize,
        "{goals:?}"
    );
}

#[test]
fn a_nearby_item_is_picked_up_and_the_journey_goes_on() {
    let mut harness = detouring(hall());
    harness.expect_change(SEEK_GET_ITEM, SEEK, "the item has been picked up");
    assert_eq!(harness.status.inventory.armour, 5);
}

#[test]
fn an_item_behind_a_wall_is_not_nearby() {
    let level = hall()
        .solid([80, -600, 0], [96, 600, 512])
        .on_floor("item_armor_shard", [200, 0, 0]);
    let mut harness = seeking(&level, silent_settings()).pinned();
    harness.run(2.0);
    assert!(harness.changes.is_empty());
}

#[test]
fn a_more_interesting_item_that_comes_into_reach_is_taken_instead() {
    let mut harness = detouring(hall().on_floor("item_armor_body", [160, 170, 0]));
    harness.expect_change(
        SEEK_GET_ITEM,
        SEEK_GET_ITEM,
        "something more interesting is in reach",
    );
    harness.expect_change(SEEK_GET_ITEM, SEEK, "the item has been picked up");
    assert_eq!(harness.pickups, [false, true]);
}

#[test]
fn an_enemy_on_the_way_to_a_nearby_item_makes_it_a_battle_item() {
    let mut harness = detouring(hall());
    harness.show(ENEMY);
    harness.expect_change(SEEK_GET_ITEM, BATTLE_GET_ITEM, "found an enemy");
    harness.expect_change(BATTLE_GET_ITEM, FIGHT, "the item has been picked up");
}

#[test]
fn a_nearby_item_that_cannot_be_got_to_is_given_up_also_in_battle() {
    let mut harness = detouring(hall()).pinned();
    harness.expect_change(SEEK_GET_ITEM, SEEK, "cannot get there");

    let mut harness = detouring(hall()).pinned();
    harness.show(ENEMY);
    harness.expect_change(SEEK_GET_ITEM, BATTLE_GET_ITEM, "found an enemy");
    harness.expect_change(BATTLE_GET_ITEM, FIGHT, "cannot get there");
}

#[test]
fn a_detour_ends_when_the_item_goes_or_the_match_does() {
    let mut harness = detouring(hall()).pinned();
    harness.pickups[0] = false;
    harness.expect_change(SEEK_GET_ITEM, SEEK, "the item is gone, or of no more use");

    let mut harness = detouring(hall());
    harness.is_intermission = true;
    harness.expect_change(SEEK_GET_ITEM, INTERMISSION, "the match is over");
}

/// Returns a hall with a teleporter that begins at `x` on the X axis and leads to the far end.
fn hall_with_teleporter(x: i32) -> MapBuilder {
    hall()
        .brush_entity(
            "trigger_teleport",
            [x, -32, 0],
            [x + 32, 32, 96],
            &[("target", "exit")],
        )
        .point_entity(
            "misc_teleporter_dest",
            [-1500, 0, 32],
            &[("targetname", "exit")],
        )
}

#[test]
fn a_structural_system_that_comes_into_reach_and_leads_to_the_goal_replaces_a_minor_item() {
    let level = hall_with_teleporter(420).on_floor("item_armor_body", [-1900, 0, 0]);
    let mut harness = seeking(
        &level.on_floor("item_armor_shard", [280, 100, 0]),
        silent_settings(),
    );
    harness.expect_change(SEEK, SEEK_GET_ITEM, "a useful item is near");
    harness.expect_change(
        SEEK_GET_ITEM,
        SEEK_GET_ITEM,
        "something more interesting is in reach",
    );
    harness.expect_change(SEEK_GET_ITEM, SEEK, "the mechanism has been used");
}

#[test]
fn on_a_walkabout_any_structural_system_in_reach_is_used() {
    let mut harness = seeking(&hall_with_teleporter(160), silent_settings());
    harness.expect_change(SEEK, SEEK_GET_ITEM, "wants to use a mechanism");
    harness.expect_change(SEEK_GET_ITEM, SEEK, "the mechanism has been used");
    assert!(harness.status.body.origin.x < -1200.0);
}

#[test]
fn an_order_suspends_the_tree_until_it_is_carried_out() {
    let mut harness = seeking(&hall(), silent_settings());
    harness
        .controller
        .order(Order::GoTo(Vec3::new(0.0, 600.0, 24.0)));
    harness.expect_change(SEEK, "go to place", "ordered");
    harness.expect_change("go to place", SEEK, "arrived");
    assert!((harness.status.body.origin.y - 600.0).abs() < 32.0);
}
