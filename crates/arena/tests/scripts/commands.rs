use fragmind::native::{Mode, Special};
use fragmind_arena::{Deed, Event};
use fragmind_testkit::Sketch;

use crate::support::{Server, venue};
use crate::{Keys, play, with_generator, with_point, with_sentinel, yard};

const GOTO: [(&str, &str); 2] = [("action_point", "a"), ("initial_command", "goto action point")];

fn route(sketch: Sketch) -> Sketch {
    let sketch = with_point(
        sketch,
        "a",
        [500, 0],
        &[("desired_distance", "200"), ("stay_time", "3"), ("next_action_point", "b")],
    );
    with_point(sketch, "b", [500, 500], &[("command", "taunt")])
}

#[test]
fn a_bot_of_any_brain_goes_within_range_stays_goes_on_obeys_the_command_and_is_itself_again() {
    let quake = Sketch::room([-1024, -768, 0], [1024, 768, 256]).of("quake").spawn([-900, 0, 0]);
    let omicron = Server::new(
        venue(&route(with_generator(quake, &[GOTO[0], GOTO[1], ("class", "")])), Mode::Deathmatch),
        0,
        "bot_brain omicron; ent_fire gen Enable",
    );
    for (mut server, own) in [
        (play(&route(with_generator(yard(), &GOTO)), "ent_fire gen Enable"), "seek and destroy"),
        (omicron, "seek long term goal"),
    ] {
        server.until(5.0, |server| !server.fired("a", "OnReachedActionPoint").is_empty());
        assert!((290.0..330.0).contains(&server.place(0).x));
        server.run(2.9);
        assert!(server.place(0).y.abs() < 24.0);
        server.until(20.0, |server| server.behaviour(0) == own);
        assert!(server.place(0).distance(fragmind::native::Vec3::new(500.0, 500.0, 24.0)) < 80.0);
        assert_eq!(
            (
                server.fired("b", "OnBotReached").len(),
                server.count(|event| *event == Event::Special(0, Special::Taunt))
            ),
            (1, 1)
        );
    }
}

#[test]
fn a_generator_sends_its_bots_to_an_action_point_where_they_can_be_told_to_despawn() {
    let sketch = with_point(
        with_generator(yard(), &[("count", "2"), ("maxActive", "2")]),
        "door",
        [900, 0],
        &[("command", "despawn"), ("desired_distance", "64")],
    );
    let mut server = play(&sketch, "ent_fire gen Enable; ent_fire gen CommandGotoActionPoint door 1");
    server.until(15.0, |server| server.fired("door", "OnBotReached").len() == 2 && server.present() == 0);
}

#[test]
fn a_friendly_teleporter_interrupts_the_way_and_an_enemys_does_not() {
    for (team, rides) in [("2", 1), ("3", 0)] {
        let sketch = with_point(with_generator(yard(), &GOTO), "a", [1400, -600], &[]);
        let sketch = sketch.point("obj_teleporter", [0, 200, 8], &[("TeamNum", team)]).point(
            "obj_teleporter",
            [1300, -400, 8],
            &[("TeamNum", team), ("teleporterType", "2")],
        );
        let mut server = play(&sketch, "ent_fire gen Enable");
        server.until(15.0, |server| server.fired("a", "OnBotReached").len() == 1);
        assert_eq!(
            [
                server.entries("use teleporter").len(),
                server.count(|event| matches!(event, Event::Building { deed: Deed::Use, .. }))
            ],
            [rides; 2]
        );
    }
}

/// A red sentinel who looks along +X, and a blue spy who comes into view after these commands at action points.
fn spy_is_shot(commands: &[&str]) -> bool {
    let mut sketch = with_sentinel(yard(), &[("class", "heavy")]).solid([300, 100, 0], [316, 768, 256]);
    for (at, command) in commands.iter().enumerate() {
        sketch = with_point(
            sketch,
            &format!("p{at}"),
            [450, 700],
            &[("command", command), ("stay_time", "2.2"), ("next_action_point", &format!("p{}", at + 1))],
        );
    }
    let sketch = with_point(sketch, &format!("p{}", commands.len()), [450, 0], &[("stay_time", "99")]);
    let spy = [("targetname", "spy"), ("team", "blue"), ("class", "spy"), ("action_point", "p0")];
    let mut server = play(&sketch.point("bot_proxy", [450, 700, 8], &spy), "ent_fire gen SpawnBot; ent_fire spy Spawn");
    server.run(2.2 * commands.len() as f64 + 4.5);
    !server.fired("spy", "OnInjured").is_empty()
}

#[test]
fn a_cloak_and_a_disguise_fool_a_bot_and_uncloaking_ends_that() {
    assert_eq!(
        [&[][..], &["cloak"], &["disguise"], &["cloak", "uncloak"]].map(spy_is_shot),
        [true, false, false, true]
    );
}

#[test]
fn only_a_spy_cloaks_and_one_who_is_seen_changing_is_found_out() {
    for (class, specials) in [("spy", 1), ("scout", 0)] {
        let mut server = play(
            &with_generator(yard(), &[("class", class), ("initial_command", "cloak")]),
            "bot_brain omicron; ent_fire gen Enable",
        );
        server.run(0.5);
        assert_eq!(server.count(|event| *event == Event::Special(0, Special::Cloak)), specials);
    }
    let mut server = play(&with_sentinel(yard(), &[("class", "heavy")]), "ent_fire gen SpawnBot");
    let spy = server.dummy("spy", 400.0, 0.0);
    server.arena.state.players[1].command.special = Some(Special::Disguise(0));
    server.run(3.0);
    assert!(server.is_attacked(spy));
}

fn engineer(hints: &[([i32; 2], Keys<'_>)], keys: Keys<'_>) -> Server {
    let sketch = with_generator(
        yard(),
        &[&[("class", "engineer"), ("initial_command", "build sentry at nearest sentry hint")], keys].concat(),
    );
    let sketch = hints.iter().fold(sketch, |sketch, &([x, y], keys)| {
        sketch.point("bot_hint_sentrygun", [x, y, 8], &[&[("TeamNum", "2"), ("targetname", "hint")], keys].concat())
    });
    let mut server = play(&sketch, "bot_brain omicron; ent_fire gen Enable");
    server.run(12.0);
    server
}

fn sentries(server: &Server) -> Vec<i32> {
    server.arena.state.buildings().map(|sentry| (sentry.origin.x / 100.0).round() as i32).collect()
}

#[test]
fn an_engineer_builds_at_the_nearest_hint_that_is_its_teams_enabled_and_nobodys() {
    let hints: [([i32; 2], Keys<'_>); 5] = [
        ([100, 0], &[("TeamNum", "3")]),
        ([200, 0], &[("StartDisabled", "1")]),
        ([400, 0], &[]),
        ([700, 0], &[]),
        ([1000, 0], &[]),
    ];
    assert_eq!(sentries(&engineer(&hints, &[("count", "2"), ("maxActive", "2")])), [4, 7]);
    assert_eq!(sentries(&engineer(&hints, &[("class", "pyro")])), [0; 0]);
}

#[test]
fn a_sentry_goes_with_its_builder_unless_it_is_retained_and_a_sticky_hint_keeps_the_builder() {
    for (switch, left, told) in [("0", 0, 1), ("1", 1, 0)] {
        let mut server = engineer(&[([400, 0], &[("sticky", switch)])], &[("retainBuildings", switch)]);
        server.run(125.0);
        assert_eq!(server.behaviour(0) == "build sentry", switch == "1");
        server.say("ent_fire gen RemoveBots");
        server.run(0.1);
        assert_eq!((sentries(&server).len(), server.fired("hint", "OnSentryGunDestroyed").len()), (left, told));
    }
}

#[test]
fn a_bot_attacks_a_sentry_from_its_action_point_unless_it_ignores_sentries() {
    for (flags, standing) in [("0", 0), ("512", 1)] {
        let keys =
            [("action_point", "a"), ("initial_command", "attack sentry at next action point"), ("spawnflags", flags)];
        let sketch = with_point(with_generator(yard(), &keys), "a", [200, 0], &[]);
        let mut server = play(
            &sketch.point(
                "obj_sentrygun",
                [1400, 0, 8],
                &[("TeamNum", "3"), ("targetname", "gun"), ("OnDestroyed", "gen,Use,,0,-1")],
            ),
            "ent_fire gen Enable",
        );
        server.run(12.0);
        assert!((server.place(0).x - 200.0).abs() < 40.0);
        assert_eq!((sentries(&server).len(), server.fired("gun", "OnDestroyed").len()), (standing, 1 - standing));
    }
}
