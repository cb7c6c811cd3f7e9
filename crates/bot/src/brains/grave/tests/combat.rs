use std::sync::Arc;

use fragmind_game::{Skill, limits};
use fragmind_movement::Command;
use fragmind_world::{Angles, Vec3, flat};

use super::*;
use crate::tests::harness::{DT, FOE};
use crate::{BrainKind, Missile, Tuning, Tweak};

fn arm_foe(stage: &mut Harness, weapon: &str) {
    stage.others[0].weapon = stage.venue.game.weapon_id(weapon);
}

/// A bot that faces an enemy whom it has hurt down to `their_health`.
fn meeting((health, weapon): (i32, &str), (their_health, their_weapon): (i32, &str)) -> Harness {
    let mut stage = start(&yard()).pinned();
    stage.give(&format!("weapon_{weapon}"));
    stage.me.inventory.health = health;
    stage.show(FOE);
    arm_foe(&mut stage, their_weapon);
    stage.until(1.0, |stage| stage.mind.target().is_some());
    stage.me.damage_dealt = 100 - their_health;
    stage.tick();
    stage.me.damage_dealt = 0;
    stage.run(1.0);
    stage
}

#[test]
fn with_17_health_and_a_gauss_a_bot_engages_63_and_a_pistol_and_flees_once_that_is_an_egon() {
    let mut stage = meeting((17, "gauss"), (63, "9mmhandgun"));
    assert_eq!(stage.mind.behaviour(), "engage");
    arm_foe(&mut stage, "egon");
    stage.is_pinned = false;
    stage.until(0.7, |stage| stage.mind.behaviour() == "flee");
    stage.run(2.0);
    assert!(stage.me.body.origin.distance(stage.others[0].origin) > 750.0);
}

#[test]
fn the_bot_with_the_pistol_declines_but_still_fires() {
    let mut stage = meeting((63, "9mmhandgun"), (17, "gauss"));
    assert!(stage.run(1.0).iter().any(|command| command.attack || command.secondary) && !stage.has_been_in("engage"));
    assert_eq!(meeting((100, "9mmhandgun"), (17, "gauss")).mind.behaviour(), "engage", "enough health makes up for it");
}

#[test]
fn an_enemy_who_leaves_sight_is_tracked_to_where_they_were() {
    let mut stage = start(&yard());
    stage.show_at(FOE, 1200.0, 0.0);
    stage.until(1.0, |stage| stage.mind.behaviour() == "engage");
    stage.hide(FOE);
    stage.until(5.0, |stage| stage.me.body.origin.x > 1150.0);
    stage.until(1.0, |stage| stage.mind.behaviour() == "seek goal");
}

#[test]
fn up_close_a_bot_circles_its_enemy_both_ways_while_it_aims_at_them() {
    let mut stage = start(&yard());
    stage.show_at(FOE, 250.0, 0.0);
    stage.run(1.0);
    let (mut turns, mut way) = (Vec::new(), 0.0);
    for _ in 0..800 {
        stage.tick();
        let (body, towards) = (stage.me.body, flat(stage.others[0].origin - stage.me.body.origin));
        assert!(body.view.heading().dot(towards.normalize()) > 0.95 && (90.0..400.0).contains(&towards.length()));
        let round = body.velocity.dot(towards.normalize().cross(Vec3::Z));
        if round.abs() > 250.0 && std::mem::replace(&mut way, round.signum()) != way {
            turns.push(stage.time);
        }
    }
    assert!(
        turns.len() > 6 && turns[1..].windows(2).all(|pair| (0.9..3.2).contains(&(pair[1] - pair[0]))),
        "{turns:?}"
    );
}

#[test]
fn a_bot_backs_away_from_an_enemy_who_is_too_close_unless_it_has_only_a_crowbar() {
    for has_ammo in [true, false] {
        let mut stage = start(&yard()).pinned();
        stage.me.inventory.ammo.fill(if has_ammo { 50 } else { 0 });
        stage.show_at(FOE, 75.0, 0.0);
        arm_foe(&mut stage, "crowbar");
        stage.run(1.0);
        stage.is_pinned = false;
        stage.run(0.1);
        assert!(if has_ammo { stage.me.body.velocity.x < -120.0 } else { stage.me.body.velocity.x > 120.0 });
    }
}

#[test]
fn a_bot_with_the_longjump_leaps_past_its_enemy() {
    for has_module in [true, false] {
        let mut stage = start(&yard());
        (stage.me.inventory.has_long_jump, stage.me.body.can_long_jump) = (has_module, has_module);
        stage.show(FOE);
        let leap = (0..120).map(|_| (stage.tick(), stage.me.body).1).find(|body| flat(body.velocity).length() > 540.0);
        let angle =
            leap.map(|body| flat(body.velocity).angle_between(flat(stage.others[0].origin - body.origin)).to_degrees());
        assert!(
            if has_module { angle.is_some_and(|angle| (15.0..50.0).contains(&angle)) } else { angle.is_none() },
            "{angle:?}"
        );
    }
}

/// The mean angle by which shots go ahead of an enemy who runs across the view.
fn lead(weapon: &str) -> f32 {
    let mut stage = start(&yard()).pinned();
    stage.give(weapon);
    stage.show_at(FOE, 900.0, -300.0);
    stage.others[0].velocity.y = 300.0;
    let shots = (0..80).filter_map(|_| {
        stage.others[0].origin.y += 300.0 * DT;
        let command = stage.tick();
        command.attack.then(|| Angles::towards(stage.others[0].origin - stage.me.body.origin).turn_to(command.view).yaw)
    });
    let shots: Vec<f32> = shots.collect();
    shots.iter().sum::<f32>() / shots.len() as f32
}

#[test]
fn rockets_are_led_and_bullets_are_not() {
    assert!((4.0..10.0).contains(&lead("weapon_rpg")) && lead("weapon_357").abs() < 1.0);
}

#[test]
fn an_enemys_snark_is_shot_and_the_bots_own_is_not() {
    for owner in [0, FOE] {
        let mut stage = start(&yard()).pinned();
        let (weapon, origin) = (stage.venue.game.weapon_id("snark").unwrap(), Vec3::new(300.0, 20.0, 4.0));
        stage.missiles.push(Missile { id: 1, owner: Some(owner), weapon, origin, velocity: Vec3::ZERO });
        let eye = stage.me.body.eye(&stage.venue.game.movement);
        let is_at_it = |command: &Command| {
            (command.attack || command.secondary) && command.view.turn_to(Angles::towards(origin - eye)).length() < 3.0
        };
        assert_eq!(stage.run(1.0).iter().any(is_at_it), owner == FOE);
    }
}

#[test]
fn a_satchel_is_set_off_when_an_enemy_comes_near_it() {
    for (x, is_set_off) in [(600.0, true), (1000.0, false)] {
        let mut stage = start(&yard()).pinned();
        stage.give("weapon_satchel");
        let weapon = stage.venue.game.weapon_id("satchel").unwrap();
        stage.missiles.push(Missile {
            id: 1,
            owner: Some(0),
            weapon,
            origin: Vec3::new(560.0, 0.0, 1.0),
            velocity: Vec3::ZERO,
        });
        stage.show_at(FOE, x, 0.0);
        assert_eq!(
            stage.run(1.0).iter().any(|command| command.weapon == Some(weapon) && command.secondary),
            is_set_off
        );
    }
}

/// Of 800 ticks in a fight, those with the primary and with the secondary trigger down.
fn triggers(tweaks: &[(&str, f32)]) -> [usize; 2] {
    let mut stage = start(&yard()).pinned();
    let tweaks = tweaks.iter().map(|&(field, value)| Tweak::new("weapon_9mmhandgun", field, value).unwrap()).collect();
    stage.mind.tune(Arc::new(Tuning { tweaks, ..Tuning::default() }), &stage.venue);
    stage.show_at(FOE, 200.0, 0.0);
    stage.run(1.0);
    let commands = stage.run(20.0);
    [
        commands.iter().filter(|command| command.attack).count(),
        commands.iter().filter(|command| command.secondary).count(),
    ]
}

#[test]
fn the_share_of_primary_fire_and_the_time_between_shots_are_as_the_habit_says() {
    let [primary, secondary] = triggers(&[]);
    assert!((0.55..0.85).contains(&(primary as f32 / (primary + secondary) as f32)));
    assert_eq!(triggers(&[("primary_fire_percent", 100.0), ("primary_fire_delay", 2.0)]), [10, 0]);
    assert!((42..58).contains(&triggers(&[("primary_fire_percent", 0.0), ("secondary_fire_hold", 0.0)])[1]));
}

#[test]
fn its_own_skill_table_is_held_to_a_persons_limits_unless_fair_play_is_off() {
    let stage = start(&yard());
    let abilities = |tuning: Tuning| {
        BrainKind::Grave.abilities(&stage.venue.game, Skill::EXPERT, &tuning, &mut fragmind_support::Random::new(0, 0))
    };
    let (fair, own) = (abilities(Tuning::default()), abilities(Tuning { fair_play: false, ..Tuning::default() }));
    assert!(
        (fair.reaction, fair.turn_rate) == (limits::REACTION, limits::TURN_RATE)
            && own.reaction < 0.05
            && own.turn_rate == 786.0
    );
    let slow = abilities(Tuning { least_reactions: [Some(0.5); 5], reaction_factor: 2.0, ..Tuning::default() });
    assert!((slow.reaction - 2.17).abs() < 0.01);
}
