use fragmind_nav::Goal;

use super::*;

/// Health, armour, a weapon and ammunition, at these distances.
fn shop([health, armour, weapon, ammo]: [i32; 4]) -> Sketch {
    let stocked = yard().on_floor("item_healthkit", [health, 0, 0]).on_floor("item_battery", [-armour, 0, 0]);
    stocked.on_floor("weapon_357", [0, weapon, 0]).on_floor("ammo_9mmclip", [0, -ammo, 0])
}

fn first_goal(stage: &mut Harness) -> Option<usize> {
    stage.tick();
    if let Goal::Pickup(pickup) = stage.mind.goal().unwrap() { Some(pickup) } else { None }
}

#[test]
fn the_goal_is_the_closest_of_armour_and_an_unowned_weapon_and_ammunition_only_without_those() {
    assert_eq!(first_goal(&mut start(&shop([400, 600, 800, 300]))), Some(1));
    let mut stage = start(&shop([400, 800, 600, 300]));
    assert_eq!(first_goal(&mut stage), Some(2));
    stage = stage.again(Box::new(Grave::default()), 0);
    stage.give("weapon_357");
    stage.me.inventory.armour = 100;
    assert_eq!(first_goal(&mut stage), Some(3));
}

#[test]
fn a_bot_that_is_fully_stocked_wanders() {
    let mut stage = start(&shop([400, 600, 800, 500]));
    stage.give("weapon_357");
    stage.me.inventory.armour = 100;
    stage.me.inventory.ammo.fill(250);
    assert_eq!(first_goal(&mut stage), None);
    stage.until(5.0, |stage| stage.me.body.origin.length() > 350.0);
}

#[test]
fn the_chance_of_going_for_distant_health_grows_with_damage_and_is_certain_at_25() {
    let mut stage = start(&shop([1500, 600, 800, 500]));
    for (health, expected) in [(100, 0.0..0.001), (90, 0.28..0.40), (50, 0.68..0.80), (25, 1.0..1.001)] {
        let mut share = 0.0;
        for seed in 0..500 {
            stage = stage.again(Box::new(Grave::default()), seed);
            stage.me.inventory.health = health;
            share += f32::from(first_goal(&mut stage) == Some(0));
        }
        assert!(expected.contains(&(share / 500.0)), "{health}: {share}");
    }
    stage = stage.again(Box::new(Grave::default()), 0);
    assert_eq!(first_goal(&mut stage), Some(1));
    stage.me.inventory.health = 25;
    stage.run(0.1);
    assert_eq!(first_goal(&mut stage), Some(0), "any other goal is dropped");
}

#[test]
fn a_nearby_item_is_picked_up_only_if_it_is_of_use_and_then_the_goal_is_resumed() {
    for is_full in [false, true] {
        let mut stage = start(&yard().on_floor("weapon_357", [1500, 0, 0]).on_floor("ammo_9mmclip", [700, 180, 0]));
        stage.me.inventory.ammo[0] = if is_full { 250 } else { 20 };
        stage.until(8.0, |stage| stage.holds("357"));
        assert_eq!((stage.pickups[1], stage.has_been_in("side pickup")), (is_full, !is_full));
    }
}

/// Points in a graph that goes the long way round to the second of two weapons.
fn waypointed(last: &[(&str, &str)]) -> Sketch {
    let graph = [("_graph", "")];
    let stocked = yard().on_floor("weapon_357", [-600, 0, 0]).on_floor("weapon_gauss", [1000, 0, 0]);
    stocked.waypoint("a", [100, 0, 0], "b", &graph).waypoint("b", [500, 600, 0], "c", &[("_marks", "crouch")]).waypoint(
        "c",
        [900, 0, 0],
        "a",
        last,
    )
}

#[test]
fn with_waypoints_the_goals_are_the_entities_that_they_refer_to_and_the_way_is_along_their_links() {
    for reference in [("_entity", "weapon_gauss"), ("_marks", "weapon")] {
        let mut stage = start(&waypointed(&[reference]));
        stage.until(4.0, |stage| stage.me.body.crouched);
        stage.until(6.0, |stage| stage.holds("gauss"));
        assert!(stage.reached == ["a", "b", "c"] && !stage.holds("357"));
    }
}

#[test]
fn a_wanderer_keeps_watch_at_a_snipers_point_facing_its_aim_marker() {
    let sketch = yard().waypoint("a", [200, 0, 0], "-", &[("_graph", ""), ("_marks", "sniper")]).waypoint(
        "aim",
        [200, 25, 0],
        "-",
        &[("_marks", "aim")],
    );
    let mut stage = start(&sketch);
    stage.run(5.0);
    assert!(stage.me.body.velocity.length() < 1.0 && (stage.me.body.view.yaw - 90.0).abs() < 1.0);
}
