//! Each habit of the tactician, in a situation that is set up for it.

use fragmind_testkit::MapBuilder;
use fragmind_world::Vec3;

use super::Tactician;
use crate::tests::harness::{ENEMY, Harness, TICK_SECONDS, hall};
use crate::{Personality, Sound, SoundKind};

fn start(sketch: &MapBuilder) -> Harness {
    Harness::new(sketch, Box::new(Tactician::default()))
}

/// Starts a bot whose personality is the balanced one, changed by these lines of TOML.
fn start_with_personality(sketch: &MapBuilder, settings: &str) -> Harness {
    let source = format!("version = 1\n{settings}");
    let personality = Personality::balanced()
        .overridden_by_file("test", &source)
        .unwrap()
        .intern();
    let mut harness = start(sketch);
    harness
        .controller
        .set_personality(personality, false, &harness.venue);
    harness
        .controller
        .set_tuning(Default::default(), &harness.venue);
    harness
}

/// Returns the hall with a wall across its middle, which hides whatever is beyond x = 332.
fn divided_hall() -> MapBuilder {
    hall().solid([300, -700, 0], [332, 700, 512])
}

fn has_armour(harness: &mut Harness) -> bool {
    harness.status.inventory.armour > 0
}

#[test]
fn it_is_at_an_armour_when_that_comes_back_after_it_has_heard_it_go() {
    let sketch = hall()
        .solid([300, -900, 0], [332, 1024, 512])
        .on_floor("item_armor_body", [500, 600, 0]);
    let mut harness = start(&sketch);
    harness.pickups[0] = false;
    harness.tick();
    let kind = SoundKind::Pickup(harness.venue.item_id(0).unwrap());
    harness.sounds.push(Sound {
        player: ENEMY,
        team: None,
        origin: Vec3::new(500.0, 600.0, 24.0),
        kind,
    });
    harness.run(25.0);
    harness.pickups[0] = true;
    let seconds_late = harness.run_until(10.0, has_armour);
    assert!(seconds_late < 1.0);
}

#[test]
fn of_two_like_items_it_takes_first_the_one_that_another_lies_beyond() {
    for side in [1, -1] {
        let sketch = hall()
            .on_floor("item_armor_combat", [0, 400, 0])
            .on_floor("item_armor_combat", [0, -400, 0])
            .on_floor("item_health_mega", [0, 800 * side, 0]);
        let mut harness = start(&sketch);
        harness.run_until(3.0, has_armour);
        assert!(harness.status.body.origin.y * side as f32 > 0.0);
    }
}

#[test]
fn its_guesses_spread_from_where_an_enemy_was_heard_and_none_stays_where_it_is_looking() {
    let sketch = divided_hall()
        .on_floor("weapon_railgun", [1500, 600, 0])
        .on_floor("weapon_lightning", [1500, -600, 0]);
    let mut harness = start(&sketch).pinned();
    harness.show_at(ENEMY, 200.0, 0.0);
    harness.run(0.3);
    harness.hide(ENEMY);
    harness.run(1.0);
    harness.make_noise(ENEMY, 450.0, 0.0);
    harness.run(3.0);
    let guesses = harness.controller.debug_state(&harness.venue).guesses;
    assert!(guesses.iter().any(|guess| guess.y > 100.0), "{guesses:?}");
    assert!(guesses.iter().any(|guess| guess.y < -100.0), "{guesses:?}");
    assert!(guesses.iter().all(|guess| guess.x > 332.0));
}

#[test]
fn it_looks_towards_an_enemy_that_it_expects_while_it_runs_the_other_way() {
    let sketch = divided_hall()
        .on_floor("item_armor_body", [-1900, 0, 0])
        .on_floor("item_health", [500, 0, 0]);
    let mut harness = start(&sketch);
    harness.show_at(ENEMY, 200.0, 0.0);
    harness.run(0.1);
    harness.hide(ENEMY);
    harness.run(0.6);
    harness.make_noise(ENEMY, 450.0, 0.0);
    harness.run(2.0);
    assert!(harness.status.body.velocity.x < -200.0);
    assert!(harness.status.body.view.heading().x > 0.0);
}

#[test]
fn it_withdraws_at_poor_odds_if_the_level_has_anything_to_mend_them() {
    let stocked_hall = hall().on_floor("item_health", [-1800, 0, 0]);
    for (sketch, health, tactic) in [
        (&stocked_hall, 125, "fight"),
        (&stocked_hall, 5, "withdraw"),
        (&hall(), 5, "fight"),
    ] {
        let mut harness = start_with_personality(sketch, "aggression = 0.5");
        harness.status.inventory.health = health;
        harness.show(ENEMY);
        harness.run(0.5);
        assert_eq!(harness.controller.behaviour_name(), tactic);
    }
}

#[test]
fn it_steps_behind_a_pillar_while_a_slow_weapon_cycles() {
    let sketch = hall()
        .solid([60, 40, 0], [120, 400, 512])
        .solid([60, -400, 0], [120, -40, 512]);
    let mut harness = start_with_personality(&sketch, "cover = 1.0");
    harness.give("weapon_railgun");
    harness.show_at(ENEMY, 900.0, 0.0);
    harness.status.reload = 1.4;
    harness.run_until(2.0, |harness| harness.has_been_in("take cover"));
}

#[test]
fn strafe_jumping_crosses_a_hall_faster_than_running() {
    for (game, armour) in [("openarena", "item_armor_body"), ("quake", "item_armor2")] {
        let sketch = MapBuilder::room([0, -256, 0], [4096, 256, 512])
            .for_game(game)
            .spawn_point([64, 0, 0])
            .on_floor(armour, [4000, 0, 0]);
        let running_seconds =
            start_with_personality(&sketch, "haste = 0.0").run_until(20.0, has_armour);
        let jumping_seconds =
            start_with_personality(&sketch, "haste = 1.0").run_until(20.0, has_armour);
        assert!(
            jumping_seconds < 0.8 * running_seconds,
            "{game}: {jumping_seconds} against {running_seconds}"
        );
    }
}

#[test]
fn a_favourite_weapon_is_taken_for_better_than_it_is() {
    for favourite in ["railgun", "lightning"] {
        let settings = format!("favourite_weapons = [\"{favourite}\"]");
        let mut harness = start_with_personality(&hall(), &settings).pinned();
        harness.give("weapon_railgun");
        harness.give("weapon_lightning");
        harness.show_at(ENEMY, 600.0, 0.0);
        harness.run(40.0 * TICK_SECONDS);
        assert_eq!(
            harness.venue.game.weapons[harness.status.weapon].name,
            favourite
        );
    }
}

#[test]
fn every_built_in_personality_loads() {
    for name in ["balanced", "brawler", "camper", "joker"] {
        assert!(Personality::load(name).is_ok(), "{name}");
    }
}

#[test]
fn a_wrong_personality_is_refused_by_the_name_of_its_key() {
    let error_of = |source: &str| {
        Personality::balanced()
            .overridden_by_file("test", source)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error_of("version = 1\ncamping = 2"),
        "`camping` is 2, but must be from 0 to 1"
    );
    assert!(
        error_of("version = 1\nagression = 1").starts_with("line 2: unknown field `agression`")
    );
    assert!(error_of("version = 2").contains("version 2"));
}

#[test]
fn a_personality_reads_back_as_it_was_written() {
    let balanced = Personality::balanced();
    let read_back = balanced
        .overridden_by_file("balanced", &balanced.to_toml())
        .unwrap();
    assert_eq!(&read_back, balanced);
}
