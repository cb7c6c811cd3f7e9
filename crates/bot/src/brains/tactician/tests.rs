//! Each habit of the tactician, in a situation that is set up for it.

use fragmind_game::Skill;
use fragmind_testkit::MapBuilder;
use fragmind_world::{Vec3, flat};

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
fn a_hoarder_goes_for_ammunition_before_armour() {
    let sketch = hall()
        .on_floor("ammo_bullets", [0, 600, 0])
        .on_floor("item_armor_shard", [0, -600, 0]);
    let goes_for_ammunition = |settings: &str| {
        let mut harness = start_with_personality(&sketch, settings);
        harness.run(1.0);
        harness.status.body.origin.y > 0.0
    };
    assert!(goes_for_ammunition("hoarding = 8"));
    assert!(!goes_for_ammunition("hoarding = 0"));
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
fn it_watches_an_enemy_behind_a_wall_only_while_they_are_close() {
    let sketch = hall()
        .solid([60, -200, 0], [76, 200, 512])
        .on_floor("item_armor_body", [-1900, 0, 0]);
    let mut harness = start(&sketch).pinned();
    harness.run(1.0);
    harness.status.body.view.yaw = 180.0;
    harness.make_noise(ENEMY, 130.0, 0.0);
    harness.run(0.9);
    assert!(harness.status.body.view.heading().x > 0.0);

    harness.is_pinned = false;
    harness.run(3.0);
    assert!(harness.status.body.view.heading().x < -0.8);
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
fn it_keeps_behind_a_pillar_while_a_slow_weapon_cycles() {
    let sketch = hall()
        .solid([60, 40, 0], [120, 400, 512])
        .solid([60, -400, 0], [120, -40, 512]);
    let mut harness = start_with_personality(&sketch, "cover = 1.0");
    harness.give("weapon_railgun");
    harness.show_at(ENEMY, 1100.0, 0.0);
    harness.status.reload = 1.4;
    harness.run_until(1.0, |harness| harness.status.body.origin.y.abs() > 60.0);
    assert!(harness.status.body.origin.x < 60.0);
}

#[test]
fn it_backs_away_to_the_range_that_its_personality_likes() {
    let distance_kept = |settings: &str| {
        let mut harness = start_with_personality(&hall(), settings);
        harness.show_at(ENEMY, 300.0, 0.0);
        harness.run(3.0);
        let distances = (0..20).map(|_| {
            harness.run(0.25);
            let enemy = harness.others[0].origin;
            harness.status.body.origin.distance(enemy)
        });
        distances.sum::<f32>() / 20.0
    };
    assert!(distance_kept("range = 0.4") < 350.0);
    assert!(distance_kept("range = 2.0") > 550.0);
}

#[test]
fn it_gives_ground_to_a_charging_enemy_before_they_are_too_near() {
    let distance_kept = |enemy_speed: f32| {
        let mut harness = start(&hall());
        harness.show_at(ENEMY, 560.0, 0.0);
        harness.others[0].velocity.x = -enemy_speed;
        harness.run(3.0);
        harness
            .status
            .body
            .origin
            .distance(harness.others[0].origin)
    };
    assert!(distance_kept(400.0) > distance_kept(0.0) + 100.0);
}

#[test]
fn it_goes_round_the_sight_of_a_stronger_enemy() {
    // The armour is behind a block. The enemy sees the short way round it, but not the long one.
    let sketch = hall()
        .solid([200, -500, 0], [400, 300, 512])
        .solid([400, 200, 0], [900, 300, 512])
        .solid([-300, 200, 0], [60, 300, 512])
        .on_floor("item_armor_body", [1000, 100, 0]);
    let takes_short_way = |settings: &str| {
        let mut harness = start_with_personality(&sketch, settings).pinned();
        // It has no room for the armour until it has heard the enemy.
        harness.status.inventory.armour = 200;
        harness.run(0.3);
        harness.make_noise(ENEMY, -200.0, 700.0);
        harness.run(0.3);
        harness.status.inventory.armour = 0;
        harness.run(0.7);
        harness.is_pinned = false;
        harness.run(1.0);
        harness.status.body.origin.y > 0.0
    };
    assert!(takes_short_way("aggression = 1"));
    assert!(!takes_short_way("aggression = 0"));
}

#[test]
fn where_changing_takes_no_time_it_fires_the_last_rounds_of_its_best_weapon() {
    let mut harness = start(&hall().for_game("quake")).pinned();
    harness.give("weapon_rocketlauncher");
    harness.give("weapon_lightning");
    let lightning = harness.venue.game.weapon_id("lightning").unwrap();
    let cells = harness.venue.game.weapons[lightning].ammo.unwrap();
    harness.status.inventory.ammo[cells] = 2;
    harness.show(ENEMY);
    harness.run(1.0);
    assert_eq!(harness.status.weapon, lightning);
}

#[test]
fn it_sends_a_rocket_at_the_corner_that_an_enemy_has_gone_round() {
    let fires_blind = |settings: &str| {
        let sketch = hall().solid([500, 40, 0], [532, 1024, 512]);
        let mut harness = start_with_personality(&sketch, settings).pinned();
        harness.status.inventory.ammo.fill(0);
        harness.give("weapon_rocketlauncher");
        harness.show_at(ENEMY, 600.0, 0.0);
        harness.run(1.0);
        harness.hide(ENEMY);
        harness.run(0.5);
        harness.run(1.0).iter().any(|command| command.attack)
    };
    assert!(fires_blind("prefire = 1"));
    assert!(!fires_blind("prefire = 0"));
}

#[test]
fn it_walks_quietly_near_an_enemy_who_has_only_been_heard() {
    let speed_near_enemy = |game: &'static str, armour: &str| {
        let sketch = divided_hall()
            .for_game(game)
            .on_floor(armour, [200, 900, 0]);
        let mut harness = start_with_personality(&sketch, "stealth = 1\ncamping = 0");
        harness.run(0.3);
        harness.make_noise(ENEMY, 400.0, 100.0);
        harness.run(1.0);
        flat(harness.status.body.velocity).length()
    };
    assert!((100.0..170.0).contains(&speed_near_enemy("openarena", "item_armor_body")));
    assert!(
        speed_near_enemy("quake", "item_armor2") > 300.0,
        "Quake has no footsteps"
    );
}

/// Returns a corridor with a doorway, two corners and a flight of stairs, and an armour at its end.
fn winding_corridor() -> MapBuilder {
    let mut sketch = MapBuilder::room([0, 0, 0], [1800, 1400, 512])
        .for_game("quake")
        .solid([0, 224, 0], [1576, 1176, 512])
        .solid([800, 0, 0], [832, 48, 512])
        .solid([800, 176, 0], [832, 224, 512])
        .spawn_point([64, 112, 0]);
    for step in 1..=6 {
        sketch = sketch.solid([0, 1176, 0], [1100 - 32 * step, 1400, 8 * step]);
    }
    sketch.on_floor("item_armor2", [64, 1288, 48])
}

#[test]
fn an_expert_hops_through_doorways_and_round_corners_and_a_weak_bot_runs() {
    let mut times = Vec::new();
    for (skill, should_hop) in [(Skill::EXPERT, true), (Skill::NORMAL, false)] {
        let mut harness =
            start(&winding_corridor()).with_skill(Box::new(Tactician::default()), skill);
        let mut airborne_ticks = 0;
        let seconds = harness.run_until(20.0, |harness| {
            airborne_ticks += u16::from(harness.status.body.is_falling());
            has_armour(harness)
        });
        let airborne_share = f64::from(f32::from(airborne_ticks) * TICK_SECONDS) / seconds;
        assert_eq!(
            airborne_share > 0.5,
            should_hop,
            "{skill}: {airborne_share}"
        );
        times.push(seconds);
    }
    assert!(times[0] < 0.75 * times[1], "{times:?}");
}

#[test]
fn a_beginner_mostly_stands_still_to_shoot() {
    let standing_share = |skill: Skill| {
        let mut harness = start(&hall()).with_skill(Box::new(Tactician::default()), skill);
        harness.show(ENEMY);
        let commands = harness.run(30.0);
        let still = commands
            .iter()
            .filter(|command| command.keys.wish().length() < 0.1);
        still.count() as f32 / commands.len() as f32
    };
    assert!((0.25..0.75).contains(&standing_share(Skill::EASY)));
    assert!(standing_share(Skill::NORMAL) < 0.05);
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

#[test]
fn on_a_perch_that_it_cannot_leave_it_keeps_moving_while_it_fights() {
    const STILL_RADIUS: f32 = 48.0;
    const MAX_STILL_SECONDS: f64 = 8.0;
    /// A bot that is cut off for much longer takes the fatal way down.
    const FIGHT_SECONDS: f64 = 40.0;

    let sketch = MapBuilder::room([0, 0, 0], [3000, 3000, 2000])
        .solid([0, 0, 0], [160, 160, 800])
        .spawn_point([80, 80, 800]);
    let mut harness = start(&sketch);
    harness.status.inventory.health = 5;
    harness.status.body.view.yaw = 45.0;
    harness.show_at(ENEMY, 1800.0, 1800.0);

    // `run_until` fails if the bot stays on one spot.
    while harness.time < FIGHT_SECONDS {
        let anchor = harness.status.body.origin;
        harness.run_until(MAX_STILL_SECONDS, |harness| {
            harness.status.body.origin.distance(anchor) > STILL_RADIUS
        });
    }
    assert!(harness.has_been_in("fight"));
    assert!(harness.status.body.origin.z > 800.0);
}
