use fragmind_game::Powerup;
use fragmind_world::ITEM_CODES;

use super::*;

fn corridor() -> Sketch {
    room().waypoint("a", [300, 0, 0], "b", &[]).waypoint("b", [950, 0, 0], "-", &[])
}

#[test]
fn on_spawning_weapons_and_armour_within_200_units_are_grabbed_first() {
    let near = corridor().on_floor("weapon_nailgun", [-195, 0, 0]).on_floor("item_armor1", [0, 160, 0]);
    let mut stage = start(&near.on_floor("weapon_lightning", [0, -330, 0]));
    visits(&mut stage, 1);
    assert_eq!(stage.pickups, [false, false, true]);
}

/// Two points with `code`, towards `y`.
fn item_path(sketch: Sketch, (code, class): (i32, &str), y: i32) -> Sketch {
    let (first, last, keys) = (format!("{code}a"), format!("{code}b"), [("items", &*code.to_string())]);
    sketch
        .waypoint(&first, [-300, y, 0], &last, &keys)
        .waypoint(&last, [-700, y, 0], "-", &keys)
        .on_floor(class, [-898, y, 0])
}

#[test]
fn at_an_item_endpoint_the_item_is_fetched() {
    for item in ITEM_CODES {
        let mut stage = start(&item_path(room(), item, 0));
        visits(&mut stage, 2);
        stage.until(2.0, |stage| stage.pickups == [false]);
    }
}

#[test]
fn each_item_pathway_is_left_for_the_next_in_priority_unless_that_item_is_held() {
    for pair in ITEM_CODES.windows(2) {
        let mut stage = start(&item_path(item_path(room(), pair[0], 0), pair[1], 400));
        assert_eq!(visits(&mut stage, 1), format!("{}a", pair[1].0));
        stage = stage.again(Box::new(Eliminator::default()), 0);
        stage.give(pair[1].1);
        // Better armour makes the lesser kinds pointless too.
        if pair[0].0 < 21 {
            assert_eq!(visits(&mut stage, 1), format!("{}a", pair[0].0));
        } else {
            stage.run(0.5);
            assert!(stage.changes.iter().all(|change| change.why != "sees a pathway to a better item"));
        }
    }
}

#[test]
fn a_better_pathway_that_comes_into_sight_is_swapped_to() {
    let sketch = item_path(item_path(room(), ITEM_CODES[1], 0), ITEM_CODES[5], 400);
    let mut stage = start(&sketch.solid([-400, 150, 0], [200, 166, 512]));
    assert_eq!(visits(&mut stage, 2).get(..6), Some("12a 16"));
    stage.until(6.0, |stage| stage.holds("rocket"));
}

#[test]
fn an_item_pathway_that_loops_is_left_after_one_round() {
    let keys = [("items", "16")];
    let sketch = corridor().waypoint("x", [-100, 0, 0], "y", &keys).waypoint("y", [-400, 0, 0], "x", &keys);
    assert_eq!(visits(&mut start(&sketch), 4), "x y x a");
}

/// Whether an item `distance` to the side of the pathway is taken, by a bot that goes on to its end.
fn is_taken(class: &str, distance: i32, prepare: fn(&mut Harness)) -> bool {
    let mut stage = start(&corridor().on_floor(class, [620, distance, 0]));
    prepare(&mut stage);
    assert_eq!(visits(&mut stage, 2), "a b");
    !stage.pickups[0]
}

#[test]
fn health_ammunition_and_specials_within_200_units_are_taken_on_the_fly_when_needed() {
    let hurt = |stage: &mut Harness| stage.me.inventory.health = 60;
    assert!(
        is_taken("item_health", 180, hurt)
            && !is_taken("item_health", 230, hurt)
            && !is_taken("item_health", 180, |_| {})
    );
    assert!(is_taken("item_shells", 180, |stage| stage.me.inventory.ammo.fill(1)));
    assert!(!is_taken("item_shells", 180, |stage| stage.me.inventory.ammo.fill(90)));
    assert!(is_taken("item_artifact_super_damage", 180, |_| {}) && !is_taken("weapon_rocketlauncher", 180, |_| {}));
}

#[test]
fn a_bot_that_is_low_on_health_takes_that_before_a_special() {
    for (health, takes_health_first) in [(49, true), (60, false)] {
        let sketch =
            corridor().on_floor("item_artifact_super_damage", [0, 120, 0]).on_floor("item_health", [0, -70, 0]);
        let mut stage = start(&sketch);
        stage.me.inventory.health = health;
        stage.until(2.0, |stage| stage.pickups.contains(&false));
        assert_eq!(stage.me.inventory.has(Powerup::Quad), !takes_health_first);
    }
}
