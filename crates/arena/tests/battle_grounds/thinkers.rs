//! What a musketeer sees, which thinker it picks, and what each thinker does.

use std::sync::{Arc, Mutex};

use fragmind::native::musketeer::{
    Handover, LongRange, MediumRange, Melee, Scan, Soldier, Thinker,
};
use fragmind::native::{Angles, Command, Mode, Team, Vec3};
use fragmind_arena::Event;
use fragmind_bot::Venue;
use fragmind_game::Skill;
use fragmind_world::WaypointId;

use crate::fixtures::{
    BOT, MEADOW, Spot, assert_rate_near, conditional_rate, meadow, rate, skirmish,
};
use crate::support::{Server, TICK_SECONDS, venue};

/// Puts one enemy straight ahead of the bot.
fn duel(seed: u64, skill: Skill, distance: f32) -> Server {
    skirmish(&MEADOW, seed, skill, &[[distance, 0.0]], &[])
}

fn spot_of(position: Vec3) -> Spot {
    [position.x, position.y]
}

/// A thinker that takes a soldier over, and keeps every scan.
#[derive(Default)]
struct ScanRecorder {
    scans: Mutex<Vec<Scan>>,
}

impl ScanRecorder {
    fn install(server: &mut Server) -> &'static Self {
        let recorder = Box::leak(Box::new(Self::default()));
        server.arena.bots.add_thinker(recorder);
        recorder
    }

    fn take_scans(&self) -> Vec<Scan> {
        std::mem::take(&mut *self.scans.lock().unwrap())
    }
}

impl Thinker for ScanRecorder {
    fn name(&self) -> &'static str {
        "watch"
    }

    fn delay(&self) -> f32 {
        0.1
    }

    fn context(&self) -> &'static str {
        "default"
    }

    fn claim(&self, _: &Soldier<'_, '_>) -> Option<&'static str> {
        Some("is watched")
    }

    fn check(&self, _: &mut Soldier<'_, '_>) -> Handover {
        None
    }

    fn think(&self, soldier: &mut Soldier<'_, '_>) {
        self.scans.lock().unwrap().push(*soldier.scan());
    }
}

#[test]
fn a_scan_answers_every_question_once_in_each_thought_and_the_dead_ask_none() {
    let sketch = meadow()
        .point_entity("flag", [-300, 0, 8], &[("StartingTeam", "2")])
        .point_entity("flag", [0, 350, 8], &[])
        .point_entity(
            "bot_navpoint",
            [200, 0, 32],
            &[("targetname", "a"), ("britPointName", "b")],
        )
        .point_entity("bot_navpoint", [900, 0, 32], &[("targetname", "b")]);
    let enemies = [[600.0, 80.0], [500.0, -80.0], [700.0, 0.0]];
    let friends = [[-900.0, 0.0], [0.0, -400.0]];
    let mut server = skirmish(
        &venue(&sketch, Mode::Flags),
        0,
        Skill::HARD,
        &enemies,
        &friends,
    );
    let recorder = ScanRecorder::install(&mut server);
    server.run_pinned(1.0);
    let scans = recorder.take_scans();
    assert_eq!(scans.len(), 10);
    let scan = scans.last().unwrap();
    assert_eq!(
        scan.enemies.map(|enemy| spot_of(enemy.unwrap().position)),
        [enemies[1], enemies[0]]
    );
    assert_eq!(spot_of(scan.teammate.unwrap().position), friends[1]);
    assert_eq!(spot_of(scan.friendly_flag.unwrap().position), [-300.0, 0.0]);
    assert_eq!(
        spot_of(scan.capturable_flag.unwrap().position),
        [0.0, 350.0]
    );
    assert_eq!(scan.waypoints.map(|point| point.unwrap().x), [200.0, 900.0]);
    assert!(scan.is_flag_closer_than_enemy);
    assert!(scan.is_outnumbered);
    assert!(!scan.is_surrounded);

    server.body_mut(BOT).view = Angles::level(180.0);
    server.move_to(1, -500.0, 60.0);
    server.run_pinned(0.5);
    assert!(recorder.take_scans().iter().any(|scan| scan.is_surrounded));

    server.player_mut(BOT).inventory.health = 0;
    server.body_mut(BOT).solid = false;
    server.run(2.0);
    assert_eq!(recorder.take_scans().len(), 0);
}

#[test]
fn the_range_of_the_nearest_enemy_picks_the_thinker_and_the_nearer_the_oftener_it_thinks() {
    for (distance, thinker) in [
        (120.0, Some("melee")),
        (160.0, Some("medium range")),
        (830.0, Some("medium range")),
        (870.0, Some("long range")),
        (1660.0, Some("long range")),
        (1750.0, None),
    ] {
        let ticks = duel(0, Skill::HARD, distance).run_pinned(1.0);
        let first_combat_thinker = ticks
            .iter()
            .map(|tick| tick.behaviour)
            .find(|&behaviour| behaviour != "waypoint");
        assert_eq!(first_combat_thinker, thinker, "{distance}");
    }
    assert!(Melee.delay() < 0.1);
    assert!(Melee.delay() < MediumRange.delay());
    assert!(MediumRange.delay() < LongRange.delay());
}

#[test]
fn from_long_range_it_goes_straight_at_the_enemy() {
    for seed in 0..10 {
        let mut server = duel(seed, Skill::HARD, 1600.0);
        server.take_ammo_away();
        server.run_until(2.0, |server| server.behaviour(BOT) == "long range");
        let start = server.origin(BOT);
        server.run_until(6.0, |server| server.behaviour(BOT) == "medium range");
        assert!(server.origin(BOT).y.abs() <= start.y.abs() + 24.0);
    }
}

#[test]
fn at_medium_range_it_weaves_forwards() {
    let weave_rate = |friends: &[Spot]| {
        rate(|seed| {
            let mut server = skirmish(&MEADOW, seed, Skill::HARD, &[[700.0, 0.0]], friends);
            server.take_ammo_away();
            // A soldier who starts by turning away takes over two seconds to notice the enemy.
            server.run_pinned(3.0);
            server.run(1.5);
            assert!(server.origin(BOT).x > 100.0, "{}", server.origin(BOT));
            server.origin(BOT).y.abs() > 60.0
        })
    };
    assert!(weave_rate(&[]) > 0.3);
    assert_eq!(
        weave_rate(&[[700.0, 100.0]]),
        0.0,
        "its nearest teammate is in melee"
    );
}

/// The first shot of a duel.
struct FirstShot {
    /// This is the time from the decision to shoot to the end of the tick that fires.
    seconds_taken: f64,
    firing_command: Command,
}

/// Returns `None` if the bot does not try to shoot, or breaks off its first try.
fn first_shot(seed: u64, distance: f32) -> Option<FirstShot> {
    let ticks = duel(seed, Skill::EASY, distance).run_pinned(7.0);
    let start = ticks
        .iter()
        .position(|tick| tick.behaviour == "point blank")?;
    let mut attempt = ticks[start..]
        .iter()
        .take_while(|tick| tick.behaviour == "point blank");
    let ticks_waited = attempt.position(|tick| tick.command.attack)?;
    Some(FirstShot {
        seconds_taken: (ticks_waited + 1) as f64 * TICK_SECONDS,
        firing_command: ticks[start + ticks_waited].command,
    })
}

#[test]
fn to_shoot_it_stops_waits_perhaps_crouches_and_takes_aim_more_often_from_afar() {
    for (distance, expected_rate) in [(300.0, 0.1), (700.0, 0.7), (1400.0, 0.97)] {
        let aim_rate =
            conditional_rate(|seed| Some(first_shot(seed, distance)?.firing_command.sights));
        assert_rate_near(aim_rate, expected_rate);
    }
    let crouch_rate = conditional_rate(|seed| {
        let shot = first_shot(seed, 700.0)?;
        assert!(shot.seconds_taken >= 0.4);
        let keys = shot.firing_command.keys;
        assert!(keys.forward.abs().max(keys.right.abs()) < 100);
        Some(keys.up < 0 || keys.duck)
    });
    assert_rate_near(crouch_rate, 0.3);
}

#[test]
fn it_is_likely_to_shoot_at_medium_range_and_harder_bots_save_their_bullet_at_long_range() {
    let shoot_rate = |skill, distance| {
        rate(|seed| {
            let ticks = duel(seed, skill, distance).run_pinned(5.5);
            ticks.iter().any(|tick| tick.behaviour == "point blank")
        })
    };
    assert_rate_near(shoot_rate(Skill::NORMAL, 600.0), 0.9);
    assert_rate_near(shoot_rate(Skill::EASY, 1400.0), 0.8);
    assert_rate_near(shoot_rate(Skill::HARD, 1400.0), 0.45);
}

#[test]
fn after_a_shot_it_mostly_reloads_and_with_an_enemy_near_only_easier_bots_do() {
    let reload_rate = |skill, distance| {
        conditional_rate(|seed| {
            let ticks = duel(seed, skill, distance).run_pinned(7.0);
            let shot = ticks.iter().position(|tick| tick.command.attack)?;
            Some(
                ticks[shot..]
                    .iter()
                    .any(|tick| tick.behaviour == "reload" && tick.command.reload),
            )
        })
    };
    assert_rate_near(reload_rate(Skill::EASY, 1200.0), 0.7);
    assert_rate_near(reload_rate(Skill::EASY, 600.0), 0.4);
    assert_rate_near(reload_rate(Skill::HARD, 600.0), 0.03);
}

fn retreat_rate(skill: Skill, enemies: &[Spot], friends: &[Spot]) -> f32 {
    rate(|seed| {
        let mut server = skirmish(&MEADOW, seed, skill, enemies, friends);
        server.take_ammo_away();
        server.run_pinned(1.0);
        let was_retreating = server.behaviour(BOT) == "retreat";
        server.run(0.25);
        if was_retreating && server.behaviour(BOT) == "retreat" {
            assert!(server.origin(BOT).x < 0.0);
        }
        server.changes_to("retreat") > 0
    })
}

#[test]
fn when_outnumbered_it_falls_back_to_a_teammate_unless_it_is_brave_or_has_none() {
    let enemies = [[500.0, 0.0], [520.0, 90.0], [520.0, -90.0]];
    let friends = [[-500.0, 0.0]];
    assert_rate_near(retreat_rate(Skill::EASY, &enemies, &friends), 0.7);
    assert_rate_near(retreat_rate(Skill::HARD, &enemies, &friends), 0.2);
    assert_eq!(retreat_rate(Skill::EASY, &enemies, &[]), 0.0);
    assert_eq!(retreat_rate(Skill::EASY, &enemies[..1], &friends), 0.0);
}

/// Holds everyone in place for `seconds`, and tells whether the bot fires in them.
fn fires_within(server: &mut Server, seconds: f64) -> bool {
    server
        .run_pinned(seconds)
        .iter()
        .any(|tick| tick.command.attack)
}

#[test]
fn in_melee_it_may_fire_and_harder_bots_stab_sooner_and_only_within_reach() {
    let fire_rate = rate(|seed| fires_within(&mut duel(seed, Skill::HARD, 100.0), 2.5));
    assert_rate_near(fire_rate, 0.5);

    let stab_rate = |skill, distance, seconds| {
        rate(|seed| {
            let mut server = duel(seed, skill, distance);
            server.unload_musket();
            server.run_pinned(1.0);
            server
                .run_pinned(seconds)
                .iter()
                .any(|tick| tick.command.secondary)
        })
    };
    assert!(stab_rate(Skill::HARD, 70.0, 0.05) > stab_rate(Skill::EASY, 70.0, 0.05) + 0.08);
    assert!(stab_rate(Skill::EASY, 125.0, 2.0) > 0.9);
    assert!(stab_rate(Skill::HARD, 125.0, 2.0) <= 0.9);
}

#[test]
fn harder_bots_turn_faster_and_hit_more() {
    let degrees_turned_in_a_tick = |skill| {
        let mut server = duel(0, skill, 600.0);
        server.run_pinned(1.0);
        let looking_away = Angles::level(40.0);
        server.body_mut(BOT).view = looking_away;
        let ticks = server.run_pinned(TICK_SECONDS * 1.5);
        ticks[0].command.view.turn_to(looking_away).length()
    };
    assert!(degrees_turned_in_a_tick(Skill::HARD) > 1.5 * degrees_turned_in_a_tick(Skill::EASY));

    let hit_rate = |skill| {
        conditional_rate(|seed| {
            let mut server = duel(seed, skill, 700.0);
            let has_fired = fires_within(&mut server, 5.5);
            let has_hit = server.player(1).inventory.health < 9950;
            has_fired.then_some(has_hit)
        })
    };
    assert!(hit_rate(Skill::HARD) > hit_rate(Skill::EASY) + 0.15);
}

const FORK_X: f32 = 400.0;
const SOUTH: WaypointId = 2;
const EAST: WaypointId = 3;

/// Returns a meadow with a navpoint that sends the British north, or sometimes east, and the
/// Americans south.
fn meadow_with_fork(radius: &str) -> Arc<Venue> {
    let fork = [
        ("targetname", "fork"),
        ("britPointName", "north"),
        ("amerPointName", "south"),
        ("altPointName", "east"),
        ("britAltChance", "0.25"),
        ("radius", radius),
    ];
    let sketch = meadow()
        .point_entity("bot_navpoint", [FORK_X as i32, 0, 32], &fork)
        .point_entity("bot_navpoint", [400, 700, 32], &[("targetname", "north")])
        .point_entity("bot_navpoint", [400, -700, 32], &[("targetname", "south")])
        .point_entity("bot_navpoint", [1100, 0, 32], &[("targetname", "east")]);
    venue(&sketch, Mode::Team)
}

fn reached_navpoints(server: &Server) -> Vec<WaypointId> {
    let mut navpoints = Vec::new();
    for (_, event) in &server.events {
        if let Event::Waypoint(_, navpoint) = event {
            navpoints.push(*navpoint);
        }
    }
    navpoints
}

struct March {
    /// The bot was this far short of the fork when it counted it as reached.
    gap_at_fork: f32,
    next_navpoint: WaypointId,
}

fn march_through_fork(venue: &Arc<Venue>, seed: u64, team: Team) -> March {
    let mut server = skirmish(venue, seed, Skill::NORMAL, &[], &[]);
    server.player_mut(BOT).team = Some(team);
    server.run_until(5.0, |server| reached_navpoints(server).len() == 1);
    let gap_at_fork = FORK_X - server.origin(BOT).x;
    server.run_until(8.0, |server| reached_navpoints(server).len() == 2);
    March {
        gap_at_fork,
        next_navpoint: reached_navpoints(&server)[1],
    }
}

#[test]
fn a_navpoint_sends_each_team_its_own_way_branches_by_its_chance_and_is_as_loose_as_its_radius() {
    let tight = meadow_with_fork("16");
    let loose = meadow_with_fork("200");
    let branch_rate = rate(|seed| {
        let british = march_through_fork(&tight, seed, Team::Red);
        assert_ne!(british.next_navpoint, SOUTH);
        british.next_navpoint == EAST
    });
    assert_rate_near(branch_rate, 0.25);
    for seed in 0..20 {
        let american = march_through_fork(&tight, seed, Team::Blue);
        assert!(american.gap_at_fork < 40.0);
        assert_eq!(american.next_navpoint, SOUTH);
        assert!(march_through_fork(&loose, seed, Team::Red).gap_at_fork > 80.0);
    }
}
