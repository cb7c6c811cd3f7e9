//! Each habit of the tactician, in a situation that is set up for it.

use fragmind_testkit::Sketch;
use fragmind_world::Vec3;

use super::Tactician;
use crate::tests::harness::{DT, FOE, Harness, hall};
use crate::{Personality, Sound, SoundKind};

fn start(sketch: &Sketch) -> Harness {
    Harness::new(sketch, Box::new(Tactician::default()))
}

/// Starts a bot whose personality is the balanced one, changed by these lines of TOML.
fn start_with_personality(sketch: &Sketch, settings: &str) -> Harness {
    let source = format!("version = 1\n{settings}");
    let personality = Personality::balanced().changed_by("test", &source).unwrap().kept();
    let mut harness = start(sketch);
    harness.mind.shape(personality, false, &harness.venue);
    harness.mind.tune(Default::default(), &harness.venue);
    harness
}

/// Returns the hall with a wall across its middle, which hides whatever is beyond x = 332.
fn divided_hall() -> Sketch {
    hall().solid([300, -700, 0], [332, 700, 512])
}

fn has_armour(harness: &mut Harness) -> bool {
    harness.me.inventory.armour > 0
}

#[test]
fn it_is_at_an_armour_when_that_comes_back_after_it_has_heard_it_go() {
    let sketch = hall().solid([300, -900, 0], [332, 1024, 512]).on_floor("item_armor_body", [500, 600, 0]);
    let mut harness = start(&sketch);
    harness.pickups[0] = false;
    harness.tick();
    let kind = SoundKind::Pickup(harness.venue.item_id(0).unwrap());
    harness.sounds.push(Sound { player: FOE, team: None, origin: Vec3::new(500.0, 600.0, 24.0), kind });
    harness.run(25.0);
    harness.pickups[0] = true;
    let seconds_late = harness.until(10.0, has_armour);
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
        harness.until(3.0, has_armour);
        assert!(harness.me.body.origin.y * side as f32 > 0.0);
    }
}

#[test]
fn its_guesses_spread_from_where_an_enemy_was_heard_and_none_stays_where_it_is_looking() {
    let sketch =
        divided_hall().on_floor("weapon_railgun", [1500, 600, 0]).on_floor("weapon_lightning", [1500, -600, 0]);
    let mut harness = start(&sketch).pinned();
    harness.show_at(FOE, 200.0, 0.0);
    harness.run(0.3);
    harness.hide(FOE);
    harness.run(1.0);
    harness.make_noise(FOE, 450.0, 0.0);
    harness.run(3.0);
    let guesses = harness.mind.insight(&harness.venue).guesses;
    assert!(guesses.iter().any(|guess| guess.y > 100.0), "{guesses:?}");
    assert!(guesses.iter().any(|guess| guess.y < -100.0), "{guesses:?}");
    assert!(guesses.iter().all(|guess| guess.x > 332.0));
}

#[test]
fn it_looks_towards_an_enemy_that_it_expects_while_it_runs_the_other_way() {
    let sketch = divided_hall().on_floor("item_armor_body", [-1900, 0, 0]).on_floor("item_health", [500, 0, 0]);
    let mut harness = start(&sketch);
    harness.show_at(FOE, 200.0, 0.0);
    harness.run(0.1);
    harness.hide(FOE);
    harness.run(0.6);
    harness.make_noise(FOE, 450.0, 0.0);
    harness.run(2.0);
    assert!(harness.me.body.velocity.x < -200.0);
    assert!(harness.me.body.view.heading().x > 0.0);
}

#[test]
fn it_fights_at_good_odds_and_withdraws_at_poor_ones() {
    for (health, tactic) in [(125, "fight"), (5, "withdraw")] {
        let mut harness = start_with_personality(&hall(), "aggression = 0.5");
        harness.me.inventory.health = health;
        harness.show(FOE);
        harness.run(0.5);
        assert_eq!(harness.mind.behaviour(), tactic);
    }
}

#[test]
fn it_steps_behind_a_pillar_while_a_slow_weapon_cycles() {
    let sketch = hall().solid([60, 40, 0], [120, 400, 512]).solid([60, -400, 0], [120, -40, 512]);
    let mut harness = start_with_personality(&sketch, "cover = 1.0");
    harness.give("weapon_railgun");
    harness.show_at(FOE, 900.0, 0.0);
    harness.me.reload = 1.4;
    harness.until(2.0, |harness| harness.has_been_in("take cover"));
}

#[test]
fn strafe_jumping_crosses_a_hall_faster_than_running() {
    for (game, armour) in [("openarena", "item_armor_body"), ("quake", "item_armor2")] {
        let sketch =
            Sketch::room([0, -256, 0], [4096, 256, 512]).of(game).spawn([64, 0, 0]).on_floor(armour, [4000, 0, 0]);
        let running_seconds = start_with_personality(&sketch, "haste = 0.0").until(20.0, has_armour);
        let jumping_seconds = start_with_personality(&sketch, "haste = 1.0").until(20.0, has_armour);
        assert!(jumping_seconds < 0.8 * running_seconds, "{game}: {jumping_seconds} against {running_seconds}");
    }
}

#[test]
fn a_favourite_weapon_is_taken_for_better_than_it_is() {
    for favourite in ["railgun", "lightning"] {
        let settings = format!("favourite_weapons = [\"{favourite}\"]");
        let mut harness = start_with_personality(&hall(), &settings).pinned();
        harness.give("weapon_railgun");
        harness.give("weapon_lightning");
        harness.show_at(FOE, 600.0, 0.0);
        harness.run(40.0 * DT);
        assert_eq!(harness.venue.game.weapons[harness.me.weapon].name, favourite);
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
    let error_of = |source: &str| Personality::balanced().changed_by("test", source).unwrap_err().to_string();
    assert_eq!(error_of("version = 1\ncamping = 2"), "`camping` is 2, but must be from 0 to 1");
    assert!(error_of("version = 1\nagression = 1").starts_with("line 2: unknown field `agression`"));
    assert!(error_of("version = 2").contains("version 2"));
}

#[test]
fn a_personality_reads_back_as_it_was_written() {
    let balanced = Personality::balanced();
    let read_back = balanced.changed_by("balanced", &balanced.to_toml()).unwrap();
    assert_eq!(&read_back, balanced);
}
