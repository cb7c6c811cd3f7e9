use std::sync::Mutex;

use fragmind::native::musketeer::{Handover, Scan, Soldier, Thinker};
use fragmind::native::{Angles, Command, Mode, Team};
use fragmind_arena::Event;
use fragmind_game::Skill;

use crate::support::{Server, TICK, venue};
use crate::{BOT, MEADOW, assert_near, meadow, share, skirmish};

fn duel(seed: u64, skill: Skill, distance: f32) -> Server {
    skirmish(&MEADOW, seed, skill, &[[distance, 0.0]], &[])
}

/// Takes a soldier over, and keeps every scan.
struct Watch(Mutex<Vec<Scan>>);

impl Watch {
    fn over(server: &mut Server) -> &'static Self {
        let watch = Box::leak(Box::new(Self(Mutex::default())));
        server.arena.bots.add_thinker(watch);
        watch
    }
}

impl Thinker for Watch {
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
        self.0.lock().unwrap().push(*soldier.scan());
    }
}

#[test]
fn a_scan_answers_every_question_once_in_each_thought_and_the_dead_ask_none() {
    let sketch = meadow()
        .point("flag", [-300, 0, 8], &[("StartingTeam", "2")])
        .point("flag", [0, 350, 8], &[])
        .point("bot_navpoint", [200, 0, 32], &[("targetname", "a"), ("britPointName", "b")])
        .point("bot_navpoint", [900, 0, 32], &[("targetname", "b")]);
    let enemies = [[600.0, 80.0], [500.0, -80.0], [700.0, 0.0]];
    let mut server = skirmish(&venue(&sketch, Mode::Flags), 0, Skill::HARD, &enemies, &[[-900.0, 0.0], [0.0, -400.0]]);
    let watch = Watch::over(&mut server);
    server.pinned(1.0);
    let scans = std::mem::take(&mut *watch.0.lock().unwrap());
    let (scan, whole) = (scans[scans.len() - 1], |place: fragmind::native::Vec3| [place.x, place.y]);
    assert_eq!(scans.len(), 10);
    assert_eq!(scan.enemies.map(|enemy| whole(enemy.unwrap().position)), [enemies[1], enemies[0]]);
    let places = [scan.teammate, scan.friendly_flag, scan.capturable_flag].map(|seen| whole(seen.unwrap().position));
    assert_eq!(places, [[0.0, -400.0], [-300.0, 0.0], [0.0, 350.0]]);
    assert_eq!(scan.waypoints.map(|point| point.unwrap().x), [200.0, 900.0]);
    assert!(scan.is_flag_closer_than_enemy && scan.is_outnumbered && !scan.is_surrounded);

    server.arena.state.bodies[0].view = Angles::level(180.0);
    server.put(1, -500.0, 60.0);
    server.pinned(0.5);
    assert!(watch.0.lock().unwrap().drain(..).any(|scan| scan.is_surrounded));

    (server.arena.state.players[0].inventory.health, server.arena.state.bodies[0].solid) = (0, false);
    server.run(2.0);
    assert_eq!(watch.0.lock().unwrap().len(), 0);
}

#[test]
fn the_range_of_the_nearest_enemy_picks_the_thinker_and_the_nearer_the_oftener_it_thinks() {
    use fragmind::native::musketeer::{LongRange, MediumRange, Melee};
    for (distance, thinker) in [
        (120.0, "melee"),
        (160.0, "medium range"),
        (830.0, "medium range"),
        (870.0, "long range"),
        (1660.0, "long range"),
    ] {
        let ticks = duel(0, Skill::HARD, distance).pinned(1.0);
        assert_eq!(ticks.iter().find(|tick| tick.0 != "waypoint").unwrap().0, thinker, "{distance}");
    }
    assert!(duel(0, Skill::HARD, 1750.0).pinned(1.0).iter().all(|tick| tick.0 == "waypoint"));
    assert!(Melee.delay() < 0.1 && Melee.delay() < MediumRange.delay() && MediumRange.delay() < LongRange.delay());
}

#[test]
fn from_long_range_it_goes_straight_at_the_enemy_and_at_medium_range_it_dances_forwards() {
    let mut server = duel(0, Skill::HARD, 1600.0);
    server.arena.state.players[0].inventory.ammo.fill(0);
    server.until(2.0, |server| server.behaviour(BOT) == "long range");
    let start = server.place(BOT);
    server.until(6.0, |server| server.behaviour(BOT) == "medium range");
    assert!(server.place(BOT).y.abs() <= start.y.abs() + 24.0);

    let strays = |friends: &[[f32; 2]]| {
        share(|seed| {
            let mut server = skirmish(&MEADOW, seed, Skill::HARD, &[[700.0, 0.0]], friends);
            server.arena.state.players[0].inventory.ammo.fill(0);
            server.pinned(1.0);
            server.run(1.5);
            assert!(server.place(BOT).x > 100.0);
            Some(server.place(BOT).y.abs() > 60.0)
        })
    };
    assert!(strays(&[]) > 0.3);
    assert_eq!(strays(&[[700.0, 100.0]]), 0.0, "its nearest teammate is in melee");
}

/// The commands of the first shot, up to the one that fires it.
fn first_shot(seed: u64, distance: f32) -> Option<Vec<Command>> {
    let ticks = duel(seed, Skill::EASY, distance).pinned(7.0);
    let shot = ticks.iter().skip_while(|tick| tick.0 != "point blank").take_while(|tick| tick.0 == "point blank");
    let shot: Vec<Command> = shot.map(|tick| tick.1).collect();
    Some(shot[..=shot.iter().position(|command| command.attack)?].to_vec())
}

#[test]
fn to_shoot_it_stops_waits_perhaps_crouches_and_takes_aim_more_often_from_afar() {
    for (distance, aiming) in [(300.0, 0.1), (700.0, 0.7), (1400.0, 0.97)] {
        assert_near(share(|seed| Some(first_shot(seed, distance)?.last()?.sights)), aiming);
    }
    let crouches = share(|seed| {
        let shot = first_shot(seed, 700.0)?;
        assert!(shot.len() as f64 * TICK >= 0.4);
        Some(shot.last()?.keys)
            .inspect(|keys| assert!(keys.forward.abs().max(keys.right.abs()) < 100))
            .map(|keys| keys.up < 0 || keys.duck)
    });
    assert_near(crouches, 0.3);
}

#[test]
fn it_is_likely_to_shoot_at_medium_range_and_harder_bots_save_their_bullet_at_long_range() {
    let shoots = |skill, distance| {
        share(|seed| Some(duel(seed, skill, distance).pinned(5.5).iter().any(|tick| tick.0 == "point blank")))
    };
    assert_near(shoots(Skill::NORMAL, 600.0), 0.9);
    assert_near(shoots(Skill::EASY, 1400.0), 0.8);
    assert_near(shoots(Skill::HARD, 1400.0), 0.45);
}

#[test]
fn after_a_shot_it_mostly_reloads_and_with_an_enemy_near_only_easier_bots_do() {
    let reloads = |skill, distance| {
        share(|seed| {
            let ticks = duel(seed, skill, distance).pinned(7.0);
            let shot = ticks.iter().position(|tick| tick.1.attack)?;
            Some(ticks[shot..].iter().any(|tick| tick.0 == "reload" && tick.1.reload))
        })
    };
    assert_near(reloads(Skill::EASY, 1200.0), 0.7);
    assert_near(reloads(Skill::EASY, 600.0), 0.4);
    assert_near(reloads(Skill::HARD, 600.0), 0.03);
}

#[test]
fn when_outnumbered_it_falls_back_to_a_teammate_unless_it_is_brave_or_has_none() {
    let enemies = [[500.0, 0.0], [520.0, 90.0], [520.0, -90.0]];
    let retreats = |skill, enemies: &[[f32; 2]], friends: &[[f32; 2]]| {
        share(|seed| {
            let mut server = skirmish(&MEADOW, seed, skill, enemies, friends);
            server.arena.state.players[0].inventory.ammo.fill(0);
            server.pinned(1.0);
            let does = server.behaviour(BOT) == "retreat";
            server.run(0.25);
            assert!(!does || server.behaviour(BOT) != "retreat" || server.place(BOT).x < 0.0);
            Some(!server.entries("retreat").is_empty())
        })
    };
    assert_near(retreats(Skill::EASY, &enemies, &[[-500.0, 0.0]]), 0.7);
    assert_near(retreats(Skill::HARD, &enemies, &[[-500.0, 0.0]]), 0.2);
    assert_eq!(retreats(Skill::EASY, &enemies, &[]), 0.0);
    assert_eq!(retreats(Skill::EASY, &enemies[..1], &[[-500.0, 0.0]]), 0.0);
}

#[test]
fn in_melee_it_may_fire_and_harder_bots_stab_sooner_and_only_within_reach() {
    assert_near(share(|seed| Some(duel(seed, Skill::HARD, 100.0).pinned(2.5).iter().any(|tick| tick.1.attack))), 0.5);
    let stabs = |skill, distance, seconds| {
        share(|seed| {
            let mut server = duel(seed, skill, distance);
            server.unload();
            server.pinned(1.0);
            Some(server.pinned(seconds).iter().any(|tick| tick.1.secondary))
        })
    };
    assert!(stabs(Skill::HARD, 70.0, 0.05) > stabs(Skill::EASY, 70.0, 0.05) + 0.08);
    assert_eq!([Skill::EASY, Skill::HARD].map(|skill| stabs(skill, 125.0, 2.0) > 0.9), [true, false]);
}

#[test]
fn harder_bots_turn_faster_and_hit_more() {
    let fastest_turn = |skill| {
        let mut server = duel(0, skill, 600.0);
        server.pinned(1.0);
        server.arena.state.bodies[0].view = Angles::level(40.0);
        server.pinned(TICK * 1.5)[0].1.view.turn_to(Angles::level(40.0)).length()
    };
    assert!(fastest_turn(Skill::HARD) > 1.5 * fastest_turn(Skill::EASY));
    let hits = |skill| {
        share(|seed| {
            let mut server = duel(seed, skill, 700.0);
            let has_fired = server.pinned(5.5).iter().any(|tick| tick.1.attack);
            has_fired.then_some(server.arena.state.players[1].inventory.health < 9950)
        })
    };
    assert!(hits(Skill::HARD) > hits(Skill::EASY) + 0.15);
}

#[test]
fn a_navpoint_sends_each_team_its_own_way_branches_by_its_chance_and_is_as_loose_as_its_radius() {
    let forks = |radius: &str| {
        let keys = [
            ("targetname", "fork"),
            ("britPointName", "north"),
            ("amerPointName", "south"),
            ("altPointName", "east"),
            ("britAltChance", "0.25"),
            ("radius", radius),
        ];
        let ends = [("north", [400, 700]), ("south", [400, -700]), ("east", [1100, 0])];
        let sketch = meadow().point("bot_navpoint", [400, 0, 32], &keys);
        venue(
            &ends.iter().fold(sketch, |sketch, (name, [x, y])| {
                sketch.point("bot_navpoint", [*x, *y, 32], &[("targetname", name)])
            }),
            Mode::Team,
        )
    };
    let reached = |server: &Server| {
        server
            .events
            .iter()
            .filter_map(|(_, event)| if let Event::Waypoint(_, point) = event { Some(*point) } else { None })
            .collect::<Vec<_>>()
    };
    let march = |venue, seed, team: Team| {
        let mut server = skirmish(venue, seed, Skill::NORMAL, &[], &[]);
        server.arena.state.players[0].team = Some(team);
        server.until(5.0, |server| reached(server).len() == 1);
        let gap = 400.0 - server.place(BOT).x;
        server.until(8.0, |server| reached(server).len() == 2);
        (gap, reached(&server)[1])
    };
    let [tight, loose] = ["16", "200"].map(forks);
    assert_near(
        share(|seed| Some(march(&tight, seed, Team::Red).1).inspect(|end| assert_ne!(*end, 2)).map(|end| end == 3)),
        0.25,
    );
    assert!((0..20).all(|seed| matches!(march(&tight, seed, Team::Blue), (..40.0, 2))));
    assert!((0..20).all(|seed| march(&loose, seed, Team::Red).0 > 80.0));
}
