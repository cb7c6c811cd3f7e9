//! The commands that generators and action points give to bots.

use fragmind::native::{BuildingKind, Mode, Special, Vec3};
use fragmind_arena::{BuildingAction, Event};
use fragmind_testkit::MapBuilder;

use crate::fixtures::{ScriptedSketch, start_round, yard};
use crate::support::{Keys, Server, venue};

const GO_TO_A: Keys<'_> = &[
    ("action_point", "a"),
    ("initial_command", "goto action point"),
];

/// Adds the action point `a`, where a bot waits, and then `b`, where it taunts.
fn with_route(sketch: MapBuilder) -> MapBuilder {
    let wait = [
        ("desired_distance", "200"),
        ("stay_time", "3"),
        ("next_action_point", "b"),
    ];
    sketch
        .action_point("a", 500, 0, &wait)
        .action_point("b", 500, 500, &[("command", "taunt")])
}

fn assert_follows_route(mut server: Server, usual_behaviour: &str) {
    server.run_until(5.0, |server| {
        server.fire_count("a", "OnReachedActionPoint") > 0
    });
    assert!((290.0..330.0).contains(&server.origin(0).x));
    server.run(2.9);
    assert!(server.origin(0).y.abs() < 24.0);
    server.run_until(20.0, |server| server.behaviour(0) == usual_behaviour);
    assert!(server.origin(0).distance(Vec3::new(500.0, 500.0, 24.0)) < 80.0);
    assert_eq!(server.fire_count("b", "OnBotReached"), 1);
    assert_eq!(
        server.count_events(|event| *event == Event::Special(0, Special::Taunt)),
        1
    );
}

#[test]
fn a_bot_of_any_brain_goes_within_range_stays_goes_on_obeys_the_command_and_is_itself_again() {
    let fortress = start_round(
        &with_route(yard().generator(GO_TO_A)),
        "ent_fire gen Enable",
    );
    assert_follows_route(fortress, "seek and destroy");

    let quake_room = MapBuilder::room([-1024, -768, 0], [1024, 768, 256])
        .for_game("quake")
        .spawn_point([-900, 0, 0]);
    let sketch = with_route(quake_room.generator(&[GO_TO_A, &[("class", "")]].concat()));
    let omicron = Server::new(
        &venue(&sketch, Mode::Deathmatch),
        0,
        "bot_brain omicron; ent_fire gen Enable",
    );
    assert_follows_route(omicron, "seek long term goal");
}

#[test]
fn a_generator_sends_its_bots_to_an_action_point_where_they_can_be_told_to_despawn() {
    let despawn = [("command", "despawn"), ("desired_distance", "64")];
    let sketch = yard()
        .generator(&[("count", "2"), ("maxActive", "2")])
        .action_point("door", 900, 0, &despawn);
    let mut server = start_round(
        &sketch,
        "ent_fire gen Enable; ent_fire gen CommandGotoActionPoint door 1",
    );
    server.run_until(15.0, |server| {
        server.fire_count("door", "OnBotReached") == 2 && server.player_count() == 0
    });
}

#[test]
fn a_friendly_teleporter_interrupts_the_way_and_an_enemys_does_not() {
    for (team, rides) in [("2", 1), ("3", 0)] {
        let sketch = yard()
            .generator(GO_TO_A)
            .action_point("a", 1400, -600, &[])
            .point_entity("obj_teleporter", [0, 200, 8], &[("TeamNum", team)])
            .point_entity(
                "obj_teleporter",
                [1300, -400, 8],
                &[("TeamNum", team), ("teleporterType", "2")],
            );
        let mut server = start_round(&sketch, "ent_fire gen Enable");
        server.run_until(15.0, |server| server.fire_count("a", "OnBotReached") == 1);
        assert_eq!(server.changes_to("use teleporter"), rides);
        assert_eq!(server.count_building_actions(BuildingAction::Use), rides);
    }
}

/// Has a blue spy obey these commands behind a wall, and then walk into the view of a red guard.
/// Returns whether the guard shoots.
fn is_spy_shot_after(commands: &[&str]) -> bool {
    let mut sketch = yard()
        .guard_generator(&[("class", "heavy")])
        .solid([300, 100, 0], [316, 768, 256]);
    for (index, &command) in commands.iter().enumerate() {
        let next_point = format!("p{}", index + 1);
        let keys = [
            ("command", command),
            ("stay_time", "2.2"),
            ("next_action_point", &next_point),
        ];
        sketch = sketch.action_point(&format!("p{index}"), 450, 700, &keys);
    }
    let last_point = format!("p{}", commands.len());
    let spy = [
        ("targetname", "spy"),
        ("team", "blue"),
        ("class", "spy"),
        ("action_point", "p0"),
    ];
    sketch = sketch
        .action_point(&last_point, 450, 0, &[("stay_time", "99")])
        .point_entity("bot_proxy", [450, 700, 8], &spy);

    let mut server = start_round(&sketch, "ent_fire gen SpawnBot; ent_fire spy Spawn");
    server.run(2.2 * commands.len() as f64 + 4.5);
    server.fire_count("spy", "OnInjured") > 0
}

#[test]
fn a_cloak_and_a_disguise_fool_a_bot_and_uncloaking_ends_that() {
    assert!(is_spy_shot_after(&[]));
    assert!(!is_spy_shot_after(&["cloak"]));
    assert!(!is_spy_shot_after(&["disguise"]));
    assert!(is_spy_shot_after(&["cloak", "uncloak"]));
}

#[test]
fn only_a_spy_cloaks() {
    for (class, cloaks) in [("spy", 1), ("scout", 0)] {
        let sketch = yard().generator(&[("class", class), ("initial_command", "cloak")]);
        let mut server = start_round(&sketch, "bot_brain omicron; ent_fire gen Enable");
        server.run(0.5);
        assert_eq!(
            server.count_events(|event| *event == Event::Special(0, Special::Cloak)),
            cloaks
        );
    }
}

#[test]
fn a_spy_who_is_seen_putting_on_a_disguise_is_found_out() {
    let mut server = start_round(
        &yard().guard_generator(&[("class", "heavy")]),
        "ent_fire gen SpawnBot",
    );
    let spy = server.add_target("spy", 400.0, 0.0);
    server.player_mut(spy).command.special = Some(Special::Disguise(0));
    server.run(3.0);
    assert!(server.gets_hurt(spy));
}

/// A sentry hint on the X axis. It is red's unless its keys say otherwise.
struct Hint {
    x: i32,
    keys: Keys<'static>,
}

/// Gives a generator's engineers the time to build sentries at these hints.
fn build_sentries(hints: &[Hint], generator_keys: Keys<'_>) -> Server {
    let engineer = [
        ("class", "engineer"),
        ("initial_command", "build sentry at nearest sentry hint"),
    ];
    let mut sketch = yard().generator(&[&engineer, generator_keys].concat());
    for hint in hints {
        let keys = [&[("TeamNum", "2"), ("targetname", "hint")], hint.keys].concat();
        sketch = sketch.point_entity("bot_hint_sentrygun", [hint.x, 0, 8], &keys);
    }
    let mut server = start_round(&sketch, "bot_brain omicron; ent_fire gen Enable");
    server.run(12.0);
    server
}

/// Returns the X of each sentry, to the nearest 100 units.
fn sentry_positions(server: &Server) -> Vec<i32> {
    server
        .arena
        .state
        .buildings()
        .filter(|building| building.kind == BuildingKind::Sentry)
        .map(|sentry| (sentry.origin.x / 100.0).round() as i32 * 100)
        .collect()
}

#[test]
fn an_engineer_builds_at_the_nearest_hint_that_is_its_teams_enabled_and_nobodys() {
    let hints = [
        Hint {
            x: 100,
            keys: &[("TeamNum", "3")],
        },
        Hint {
            x: 200,
            keys: &[("StartDisabled", "1")],
        },
        Hint { x: 400, keys: &[] },
        Hint { x: 700, keys: &[] },
        Hint { x: 1000, keys: &[] },
    ];
    let two_engineers = build_sentries(&hints, &[("count", "2"), ("maxActive", "2")]);
    assert_eq!(sentry_positions(&two_engineers), [400, 700]);
    let pyro = build_sentries(&hints, &[("class", "pyro")]);
    assert!(sentry_positions(&pyro).is_empty());
}

#[test]
fn by_default_the_builder_moves_on_and_its_sentry_goes_when_it_leaves() {
    let mut server = build_sentries(
        &[Hint {
            x: 400,
            keys: &[("sticky", "0")],
        }],
        &[("retainBuildings", "0")],
    );
    server.run(125.0);
    assert_ne!(server.behaviour(0), "build sentry");
    server.execute("ent_fire gen RemoveBots");
    server.run(0.1);
    assert_eq!(sentry_positions(&server).len(), 0);
    assert_eq!(server.fire_count("hint", "OnSentryGunDestroyed"), 1);
}

#[test]
fn a_sticky_hint_keeps_the_builder_and_a_retained_sentry_outlasts_it() {
    let mut server = build_sentries(
        &[Hint {
            x: 400,
            keys: &[("sticky", "1")],
        }],
        &[("retainBuildings", "1")],
    );
    server.run(125.0);
    assert_eq!(server.behaviour(0), "build sentry");
    server.execute("ent_fire gen RemoveBots");
    server.run(0.1);
    assert_eq!(sentry_positions(&server).len(), 1);
    assert_eq!(server.fire_count("hint", "OnSentryGunDestroyed"), 0);
}

#[test]
fn a_bot_attacks_a_sentry_from_its_action_point_unless_it_ignores_sentries() {
    const IGNORE_SENTRIES: &str = "512";

    for (flags, sentries_left) in [("0", 0), (IGNORE_SENTRIES, 1)] {
        let attacker = [
            ("action_point", "a"),
            ("initial_command", "attack sentry at next action point"),
            ("spawnflags", flags),
        ];
        let sentry = [
            ("TeamNum", "3"),
            ("targetname", "gun"),
            ("OnDestroyed", "gen,Use,,0,-1"),
        ];
        let sketch = yard()
            .generator(&attacker)
            .action_point("a", 200, 0, &[])
            .point_entity("obj_sentrygun", [1400, 0, 8], &sentry);
        let mut server = start_round(&sketch, "ent_fire gen Enable");
        server.run(12.0);
        assert!((server.origin(0).x - 200.0).abs() < 40.0);
        assert_eq!(sentry_positions(&server).len(), sentries_left);
        assert_eq!(server.fire_count("gun", "OnDestroyed"), 1 - sentries_left);
    }
}
