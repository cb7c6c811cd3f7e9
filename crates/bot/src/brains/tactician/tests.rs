//! Each habit of the tactician, in a situation that is set up for it.

use fragmind_testkit::Sketch;
use fragmind_world::Vec3;

use super::Tactician;
use crate::tests::harness::{DT, FOE, Harness, hall};
use crate::{Personality, Sound, SoundKind};

fn start(sketch: &Sketch) -> Harness {
    Harness::new(sketch, Box::new(Tactician::default()))
}

fn with_habits(mut play: Harness, habits: &str) -> Harness {
    play.mind.shape(
        Personality::balanced().changed_by("test", &format!("version = 1\n{habits}")).unwrap().kept(),
        false,
        &play.venue,
    );
    play.mind.tune(Default::default(), &play.venue);
    play
}

#[test]
fn it_is_at_an_armour_when_that_comes_back_after_it_has_heard_it_go() {
    let sketch = hall().solid([300, -900, 0], [332, 1024, 512]).on_floor("item_armor_body", [500, 600, 0]);
    let mut play = start(&sketch);
    play.pickups[0] = false;
    play.tick();
    let kind = SoundKind::Pickup(play.venue.item_id(0).unwrap());
    play.sounds.push(Sound { player: FOE, team: None, origin: Vec3::new(500.0, 600.0, 24.0), kind });
    play.run(25.0);
    play.pickups[0] = true;
    assert!(play.until(10.0, |play| play.me.inventory.armour > 0) < 1.0);
}

#[test]
fn of_two_like_items_it_takes_first_the_one_that_another_lies_beyond() {
    for side in [1, -1] {
        let sketch = hall().on_floor("item_armor_combat", [0, 400, 0]).on_floor("item_armor_combat", [0, -400, 0]);
        let mut play = start(&sketch.on_floor("item_health_mega", [0, 800 * side, 0]));
        play.until(3.0, |play| play.me.inventory.armour > 0);
        assert!(play.me.body.origin.y * side as f32 > 0.0);
    }
}

#[test]
fn its_guesses_spread_from_where_an_enemy_was_heard_and_none_stays_where_it_is_looking() {
    let sketch = hall()
        .solid([300, -700, 0], [332, 700, 512])
        .on_floor("weapon_railgun", [1500, 600, 0])
        .on_floor("weapon_lightning", [1500, -600, 0]);
    let mut play = start(&sketch).pinned();
    play.show_at(FOE, 200.0, 0.0);
    play.run(0.3);
    play.hide(FOE);
    play.run(1.0);
    play.make_noise(FOE, 450.0, 0.0);
    play.run(3.0);
    let guesses = play.mind.insight(&play.venue).guesses;
    assert!(guesses.iter().any(|guess| guess.y > 100.0) && guesses.iter().any(|guess| guess.y < -100.0), "{guesses:?}");
    assert!(guesses.iter().all(|guess| guess.x > 332.0));
}

#[test]
fn it_looks_towards_an_enemy_that_it_expects_while_it_runs_the_other_way() {
    let sketch = hall()
        .solid([300, -700, 0], [332, 700, 512])
        .on_floor("item_armor_body", [-1900, 0, 0])
        .on_floor("item_health", [500, 0, 0]);
    let mut play = start(&sketch);
    play.show_at(FOE, 200.0, 0.0);
    play.run(0.1);
    play.hide(FOE);
    play.run(0.6);
    play.make_noise(FOE, 450.0, 0.0);
    play.run(2.0);
    assert!(play.me.body.velocity.x < -200.0 && play.me.body.view.heading().x > 0.0);
}

#[test]
fn it_fights_at_good_odds_and_withdraws_at_poor_ones() {
    for (health, tactic) in [(125, "fight"), (5, "withdraw")] {
        let mut play = with_habits(start(&hall()), "aggression = 0.5");
        play.me.inventory.health = health;
        play.show(FOE);
        play.run(0.5);
        assert_eq!(play.mind.behaviour(), tactic);
    }
}

#[test]
fn it_steps_behind_a_pillar_while_a_slow_weapon_cycles() {
    let mut play = with_habits(
        start(&hall().solid([60, 40, 0], [120, 400, 512]).solid([60, -400, 0], [120, -40, 512])),
        "cover = 1.0",
    );
    play.give("weapon_railgun");
    play.show_at(FOE, 900.0, 0.0);
    play.me.reload = 1.4;
    play.until(2.0, |play| play.has_been_in("take cover"));
}

#[test]
fn strafe_jumping_crosses_a_hall_faster_than_running() {
    for game in ["openarena", "quake"] {
        let sketch = Sketch::room([0, -256, 0], [4096, 256, 512])
            .of(game)
            .spawn([64, 0, 0])
            .on_floor(if game == "quake" { "item_armor2" } else { "item_armor_body" }, [4000, 0, 0]);
        let [running, jumping] = ["haste = 0.0", "haste = 1.0"]
            .map(|habits| with_habits(start(&sketch), habits).until(20.0, |play| play.me.inventory.armour > 0));
        assert!(jumping < 0.8 * running, "{game}: {jumping} against {running}");
    }
}

#[test]
fn a_favourite_weapon_is_taken_for_better_than_it_is() {
    for favourite in ["railgun", "lightning"] {
        let mut play = with_habits(start(&hall()).pinned(), &format!("favourite_weapons = [\"{favourite}\"]"));
        ["weapon_railgun", "weapon_lightning"].iter().for_each(|class| play.give(class));
        play.show_at(FOE, 600.0, 0.0);
        play.run(40.0 * DT);
        assert_eq!(play.venue.game.weapons[play.me.weapon].name, favourite);
    }
}

#[test]
fn every_built_in_personality_loads_and_a_wrong_one_is_refused_by_name() {
    assert!(["balanced", "brawler", "camper", "joker"].iter().all(|name| Personality::load(name).is_ok()));
    let problem = |source: &str| Personality::balanced().changed_by("test", source).unwrap_err();
    assert_eq!(problem("version = 1\ncamping = 2"), "`camping` is 2, but must be from 0 to 1");
    assert!(
        problem("version = 1\nagression = 1").starts_with("line 2: unknown field `agression`")
            && problem("version = 2").contains("version 2")
    );
    assert_eq!(
        Personality::balanced().changed_by("balanced", &Personality::balanced().to_toml()).as_ref(),
        Ok(Personality::balanced())
    );
}
