//! Tests of goal finding, side pickups and travel along waypoints.

use fragmind_nav::Goal;
use fragmind_testkit::MapBuilder;

use super::{half_life_hall, restart, start};
use crate::tests::harness::Harness;

// These are the indices of the pickups in a `stocked_hall`.
const HEALTH: usize = 0;
const ARMOUR: usize = 1;
const WEAPON: usize = 2;
const AMMO: usize = 3;

/// How far each pickup is from the spawn point.
struct Distances {
    health: i32,
    armour: i32,
    weapon: i32,
    ammo: i32,
}

fn stocked_hall(distances: Distances) -> MapBuilder {
    half_life_hall()
        .on_floor("item_healthkit", [distances.health, 0, 0])
        .on_floor("item_battery", [-distances.armour, 0, 0])
        .on_floor("weapon_357", [0, distances.weapon, 0])
        .on_floor("ammo_9mmclip", [0, -distances.ammo, 0])
}

/// Plays one tick, and returns the pickup that the bot goes for if its goal is one.
fn next_goal_pickup(harness: &mut Harness) -> Option<usize> {
    harness.tick();
    let Goal::Pickup(pickup) = harness.controller.goal().unwrap() else {
        return None;
    };
    Some(pickup)
}

#[test]
fn the_goal_is_the_closest_of_armour_and_an_unowned_weapon_and_ammunition_only_without_those() {
    let mut harness = start(&stocked_hall(Distances {
        health: 400,
        armour: 600,
        weapon: 800,
        ammo: 300,
    }));
    assert_eq!(next_goal_pickup(&mut harness), Some(ARMOUR));

    let mut harness = start(&stocked_hall(Distances {
        health: 400,
        armour: 800,
        weapon: 600,
        ammo: 300,
    }));
    assert_eq!(next_goal_pickup(&mut harness), Some(WEAPON));

    harness = restart(harness, 0);
    harness.give("weapon_357");
    harness.status.inventory.armour = 100;
    assert_eq!(next_goal_pickup(&mut harness), Some(AMMO));
}

#[test]
fn a_bot_that_is_fully_stocked_wanders() {
    let mut harness = start(&stocked_hall(Distances {
        health: 400,
        armour: 600,
        weapon: 800,
        ammo: 500,
    }));
    harness.give("weapon_357");
    harness.status.inventory.armour = 100;
    harness.status.inventory.ammo.fill(250);
    assert_eq!(next_goal_pickup(&mut harness), None);
    harness.run_until(5.0, |harness| harness.status.body.origin.length() > 350.0);
}

#[test]
fn the_chance_of_going_for_distant_health_grows_with_damage_and_is_certain_at_25() {
    const TRIALS: u64 = 500;
    let mut harness = start(&stocked_hall(Distances {
        health: 1500,
        armour: 600,
        weapon: 800,
        ammo: 500,
    }));
    for (health, expected_share) in [
        (100, 0.0..0.001),
        (90, 0.28..0.40),
        (50, 0.68..0.80),
        (25, 1.0..1.001),
    ] {
        let mut health_goals = 0;
        for seed in 0..TRIALS {
            harness = restart(harness, seed);
            harness.status.inventory.health = health;
            let goal = next_goal_pickup(&mut harness);
            if goal == Some(HEALTH) {
                health_goals += 1;
            }
        }
        let share = health_goals as f32 / TRIALS as f32;
        assert!(expected_share.contains(&share), "{health}: {share}");
    }

    harness = restart(harness, 0);
    assert_eq!(next_goal_pickup(&mut harness), Some(ARMOUR));
    harness.status.inventory.health = 25;
    harness.run(0.1);
    assert_eq!(
        next_goal_pickup(&mut harness),
        Some(HEALTH),
        "any other goal is dropped"
    );
}

#[test]
fn a_nearby_item_is_picked_up_only_if_it_is_of_use_and_then_the_goal_is_resumed() {
    let level = half_life_hall()
        .on_floor("weapon_357", [1500, 0, 0])
        .on_floor("ammo_9mmclip", [700, 180, 0]);
    for has_full_ammo in [false, true] {
        let mut harness = start(&level);
        harness.status.inventory.ammo[0] = if has_full_ammo { 250 } else { 20 };
        harness.run_until(8.0, |harness| harness.holds("357"));
        let is_clip_left = harness.pickups[1];
        assert_eq!(is_clip_left, has_full_ammo);
        assert_eq!(harness.has_been_in("side pickup"), !has_full_ammo);
    }
}

/// Returns a level whose waypoints go the long way round to the further of two weapons.
fn hall_with_waypoints(last_waypoint_keys: &[(&str, &str)]) -> MapBuilder {
    half_life_hall()
        .on_floor("weapon_357", [-600, 0, 0])
        .on_floor("weapon_gauss", [1000, 0, 0])
        .waypoint("a", [100, 0, 0], "b", &[("_graph", "")])
        .waypoint("b", [500, 600, 0], "c", &[("_marks", "crouch")])
        .waypoint("c", [900, 0, 0], "a", last_waypoint_keys)
}

#[test]
fn with_waypoints_the_goals_are_the_entities_that_they_refer_to_and_the_route_follows_their_links()
{
    for reference in [("_entity", "weapon_gauss"), ("_marks", "weapon")] {
        let mut harness = start(&hall_with_waypoints(&[reference]));
        harness.run_until(4.0, |harness| harness.status.body.crouched);
        harness.run_until(6.0, |harness| harness.holds("gauss"));
        assert_eq!(harness.reached, ["a", "b", "c"]);
        assert!(!harness.holds("357"));
    }
}

#[test]
fn a_wandering_bot_stays_at_a_sniper_waypoint_facing_its_aim_marker() {
    let level = half_life_hall()
        .waypoint(
            "a",
            [200, 0, 0],
            "-",
            &[("_graph", ""), ("_marks", "sniper")],
        )
        .waypoint("aim", [200, 25, 0], "-", &[("_marks", "aim")]);
    let mut harness = start(&level);
    harness.run(5.0);
    assert!(harness.status.body.velocity.length() < 1.0);
    assert!((harness.status.body.view.yaw - 90.0).abs() < 1.0);
}
