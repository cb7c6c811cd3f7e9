//! Tests of the rules of engagement, combat movement, weapon use and the skill table.

use std::sync::Arc;

use fragmind_game::{Skill, limits};
use fragmind_movement::{Body, Command};
use fragmind_support::Random;
use fragmind_world::{Angles, Vec3, flat};

use super::{half_life_hall, start};
use crate::tests::harness::{BOT, ENEMY, Harness, TICK_SECONDS};
use crate::{BrainKind, Missile, Tuning, WeaponTweak};

const FULL_HEALTH: i32 = 100;

struct Fighter {
    health: i32,
    weapon: &'static str,
}

const WEAK_WITH_GAUSS: Fighter = Fighter {
    health: 17,
    weapon: "gauss",
};
const HURT_WITH_PISTOL: Fighter = Fighter {
    health: 63,
    weapon: "9mmhandgun",
};
const UNHURT_WITH_PISTOL: Fighter = Fighter {
    health: FULL_HEALTH,
    weapon: "9mmhandgun",
};

fn arm_enemy(harness: &mut Harness, weapon: &str) {
    harness.others[0].weapon = harness.venue.game.weapon_id(weapon);
}

/// Returns the horizontal offset from the bot to its enemy.
fn offset_to_enemy(harness: &Harness) -> Vec3 {
    flat(harness.others[0].origin - harness.status.body.origin)
}

fn is_firing(command: &Command) -> bool {
    command.attack || command.secondary
}

/// Returns a bot that faces an enemy. It knows their health from the damage that it has dealt.
fn encounter(bot: Fighter, enemy: Fighter) -> Harness {
    let mut harness = start(&half_life_hall()).pinned();
    harness.give(&format!("weapon_{}", bot.weapon));
    harness.status.inventory.health = bot.health;
    harness.show(ENEMY);
    arm_enemy(&mut harness, enemy.weapon);
    harness.run_until(1.0, |harness| harness.controller.target().is_some());
    harness.status.damage_dealt = FULL_HEALTH - enemy.health;
    harness.tick();
    harness.status.damage_dealt = 0;
    harness.run(1.0);
    harness
}

#[test]
fn with_17_health_and_a_gauss_a_bot_engages_63_and_a_pistol_and_flees_once_that_is_an_egon() {
    let mut harness = encounter(WEAK_WITH_GAUSS, HURT_WITH_PISTOL);
    assert_eq!(harness.controller.behaviour_name(), "engage");

    arm_enemy(&mut harness, "egon");
    harness.is_pinned = false;
    harness.run_until(0.7, |harness| harness.controller.behaviour_name() == "flee");
    harness.run(2.0);
    assert!(
        harness
            .status
            .body
            .origin
            .distance(harness.others[0].origin)
            > 750.0
    );
}

#[test]
fn the_bot_with_the_pistol_declines_but_still_fires() {
    let mut harness = encounter(HURT_WITH_PISTOL, WEAK_WITH_GAUSS);
    let commands = harness.run(1.0);
    assert!(commands.iter().any(is_firing));
    assert!(!harness.has_been_in("engage"));

    let unhurt = encounter(UNHURT_WITH_PISTOL, WEAK_WITH_GAUSS);
    assert_eq!(
        unhurt.controller.behaviour_name(),
        "engage",
        "enough health makes up for it"
    );
}

#[test]
fn an_enemy_who_leaves_sight_is_tracked_to_where_they_were() {
    let mut harness = start(&half_life_hall());
    harness.show_at(ENEMY, 1200.0, 0.0);
    harness.run_until(1.0, |harness| {
        harness.controller.behaviour_name() == "engage"
    });
    harness.hide(ENEMY);
    harness.run_until(5.0, |harness| harness.status.body.origin.x > 1150.0);
    harness.run_until(1.0, |harness| {
        harness.controller.behaviour_name() == "seek goal"
    });
}

#[test]
fn up_close_a_bot_circles_its_enemy_both_ways_while_it_aims_at_them() {
    let mut harness = start(&half_life_hall());
    harness.show_at(ENEMY, 250.0, 0.0);
    harness.run(1.0);

    let mut turn_times = Vec::new();
    let mut direction = 0.0;
    for _ in 0..800 {
        harness.tick();
        let body = harness.status.body;
        let (towards_enemy, distance) = offset_to_enemy(&harness).normalize_and_length();
        assert!(body.view.heading().dot(towards_enemy) > 0.9);
        assert!((90.0..400.0).contains(&distance));
        let sideways_speed = body.velocity.dot(towards_enemy.cross(Vec3::Z));
        if sideways_speed.abs() > 250.0 && sideways_speed.signum() != direction {
            direction = sideways_speed.signum();
            turn_times.push(harness.time);
        }
    }
    assert!(turn_times.len() > 6, "{turn_times:?}");
    for pair in turn_times[1..].windows(2) {
        assert!((0.9..3.2).contains(&(pair[1] - pair[0])), "{turn_times:?}");
    }
}

/// Returns the speed at which a bot with this much ammunition approaches an enemy next to it.
fn closing_speed_with_ammo(rounds: i32) -> f32 {
    let mut harness = start(&half_life_hall()).pinned();
    harness.status.inventory.ammo.fill(rounds);
    harness.show_at(ENEMY, 75.0, 0.0);
    arm_enemy(&mut harness, "crowbar");
    harness.run(1.0);
    harness.is_pinned = false;
    harness.run(0.1);
    harness.status.body.velocity.x
}

#[test]
fn a_bot_backs_away_from_an_enemy_who_is_too_close_unless_it_has_only_a_crowbar() {
    assert!(closing_speed_with_ammo(50) < -120.0);
    assert!(closing_speed_with_ammo(0) > 120.0);
}

/// Returns the degrees between the bot's first longjump and the line to its enemy, if it makes one.
fn long_jump_angle(has_module: bool) -> Option<f32> {
    let is_long_jumping = |body: &Body| flat(body.velocity).length() > 540.0;
    let mut harness = start(&half_life_hall());
    harness.status.inventory.has_long_jump = has_module;
    harness.status.body.can_long_jump = has_module;
    harness.show(ENEMY);
    for _ in 0..120 {
        harness.tick();
        if is_long_jumping(&harness.status.body) {
            let angle = flat(harness.status.body.velocity).angle_between(offset_to_enemy(&harness));
            return Some(angle.to_degrees());
        }
    }
    None
}

#[test]
fn a_bot_with_the_longjump_leaps_past_its_enemy() {
    let angle = long_jump_angle(true).expect("a longjump");
    assert!((15.0..50.0).contains(&angle), "{angle}");
    assert_eq!(long_jump_angle(false), None);
}

/// Returns the mean degrees by which shots go ahead of an enemy who runs across the view.
fn mean_lead_degrees(weapon: &str) -> f32 {
    const ENEMY_SPEED: f32 = 300.0;
    let mut harness = start(&half_life_hall()).pinned();
    harness.give(weapon);
    harness.show_at(ENEMY, 900.0, -300.0);
    harness.others[0].velocity.y = ENEMY_SPEED;

    let mut leads = Vec::new();
    for _ in 0..80 {
        harness.others[0].origin.y += ENEMY_SPEED * TICK_SECONDS;
        let command = harness.tick();
        if command.attack {
            let at_enemy = Angles::towards(harness.others[0].origin - harness.status.body.origin);
            leads.push(at_enemy.turn_to(command.view).yaw);
        }
    }
    leads.iter().sum::<f32>() / leads.len() as f32
}

#[test]
fn rockets_are_led_and_bullets_are_not() {
    assert!((4.0..10.0).contains(&mean_lead_degrees("weapon_rpg")));
    assert!(mean_lead_degrees("weapon_357").abs() < 1.0);
}

#[test]
fn an_enemys_snark_is_shot_and_the_bots_own_is_not() {
    for owner in [BOT, ENEMY] {
        let mut harness = start(&half_life_hall()).pinned();
        let weapon = harness.venue.game.weapon_id("snark").unwrap();
        let origin = Vec3::new(300.0, 20.0, 4.0);
        harness.missiles.push(Missile {
            id: 1,
            owner: Some(owner),
            weapon,
            origin,
            velocity: Vec3::ZERO,
        });
        let at_snark =
            Angles::towards(origin - harness.status.body.eye(&harness.venue.game.movement));

        let commands = harness.run(1.0);
        let has_shot_at_it = commands
            .iter()
            .any(|command| is_firing(command) && command.view.turn_to(at_snark).length() < 3.0);
        assert_eq!(has_shot_at_it, owner == ENEMY);
    }
}

/// Tells whether a bot sets off its satchel, which lies at x = 560, with an enemy at `enemy_x`.
fn detonates_satchel(enemy_x: f32) -> bool {
    let mut harness = start(&half_life_hall()).pinned();
    harness.give("weapon_satchel");
    let weapon = harness.venue.game.weapon_id("satchel").unwrap();
    let origin = Vec3::new(560.0, 0.0, 1.0);
    harness.missiles.push(Missile {
        id: 1,
        owner: Some(BOT),
        weapon,
        origin,
        velocity: Vec3::ZERO,
    });
    harness.show_at(ENEMY, enemy_x, 0.0);
    let commands = harness.run(1.0);
    commands
        .iter()
        .any(|command| command.weapon == Some(weapon) && command.secondary)
}

#[test]
fn a_satchel_is_set_off_when_an_enemy_comes_near_it() {
    assert!(detonates_satchel(600.0));
    assert!(!detonates_satchel(1000.0));
}

/// The number of ticks with each trigger down.
#[derive(Debug, PartialEq)]
struct TriggerTicks {
    primary: usize,
    secondary: usize,
}

/// Plays 800 ticks of a fight with the pistol, which is given these `botweapon` properties.
fn pistol_trigger_ticks(properties: &[(&str, f32)]) -> TriggerTicks {
    let mut harness = start(&half_life_hall()).pinned();
    let tweaks = properties
        .iter()
        .map(|&(property, value)| WeaponTweak::new("weapon_9mmhandgun", property, value).unwrap())
        .collect();
    harness.controller.set_tuning(
        Arc::new(Tuning {
            weapon_tweaks: tweaks,
            ..Tuning::default()
        }),
        &harness.venue,
    );
    harness.show_at(ENEMY, 200.0, 0.0);
    harness.run(1.0);
    let commands = harness.run(20.0);
    TriggerTicks {
        primary: commands.iter().filter(|command| command.attack).count(),
        secondary: commands.iter().filter(|command| command.secondary).count(),
    }
}

#[test]
fn the_share_of_primary_fire_and_the_time_between_shots_follow_the_weapon_table() {
    let usual = pistol_trigger_ticks(&[]);
    let primary_share = usual.primary as f32 / (usual.primary + usual.secondary) as f32;
    assert!((0.55..0.85).contains(&primary_share));

    let slow_primary =
        pistol_trigger_ticks(&[("primary_fire_percent", 100.0), ("primary_fire_delay", 2.0)]);
    assert_eq!(
        slow_primary,
        TriggerTicks {
            primary: 10,
            secondary: 0
        }
    );

    let tapped_secondary =
        pistol_trigger_ticks(&[("primary_fire_percent", 0.0), ("secondary_fire_hold", 0.0)]);
    assert!((42..58).contains(&tapped_secondary.secondary));
}

#[test]
fn its_own_skill_table_is_held_to_a_persons_limits_unless_fair_play_is_off() {
    let harness = start(&half_life_hall());
    let abilities_with = |tuning: Tuning| {
        BrainKind::Grave.abilities(
            &harness.venue.game,
            Skill::EXPERT,
            &tuning,
            &mut Random::new(0, 0),
        )
    };

    let fair = abilities_with(Tuning::default());
    assert_eq!(fair.reaction, limits::MIN_REACTION_SECONDS);
    assert_eq!(fair.turn_rate, limits::MAX_TURN_DEGREES_PER_SECOND);

    let unlimited = abilities_with(Tuning {
        fair_play: false,
        ..Tuning::default()
    });
    assert!(unlimited.reaction < 0.05);
    assert_eq!(unlimited.turn_rate, 786.0);

    let slow = abilities_with(Tuning {
        min_reaction_seconds: [Some(0.5); 5],
        reaction_factor: 2.0,
        ..Tuning::default()
    });
    assert!((slow.reaction - 2.17).abs() < 0.01);
}
