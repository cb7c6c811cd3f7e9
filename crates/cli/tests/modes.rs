//! The arena's modes, played as a user would, and matches with more than two teams.

mod support;

use std::collections::BTreeSet;

use fragmind_testkit::MapBuilder;
use serde_json::Value;
use support::{MapFile, failure, play, total};

fn captures(events: &[Value]) -> impl Iterator<Item = &Value> {
    events
        .iter()
        .filter(|event| event["event"] == "objective" && event["action"] == "capture")
}

fn distinct<'a>(values: impl Iterator<Item = &'a Value>, key: &str) -> BTreeSet<&'a str> {
    values.map(|value| value[key].as_str().unwrap()).collect()
}

fn team_scores(result: &Value) -> Vec<i64> {
    result["teams"]
        .as_array()
        .unwrap()
        .iter()
        .map(|team| team["score"].as_i64().unwrap())
        .collect()
}

#[test]
fn every_brain_fights_for_the_hill_on_a_map_that_has_none() {
    for brain in [
        "tactician",
        "omicron",
        "grave",
        "eliminator",
        "musketeer",
        "fortress",
    ] {
        let (result, events) = play(&format!(
            "range --mode hill --brain {brain} --minutes 3 --seed 2"
        ));
        assert_eq!(result["mode"], "hill");
        assert_eq!(
            distinct(captures(&events), "team"),
            ["blue", "red"].into(),
            "{brain}"
        );
        // The owner scores a point a second, from the first capture on.
        let seconds_owned = 180.0 - captures(&events).next().unwrap()["t"].as_f64().unwrap();
        let points: i64 = team_scores(&result).iter().sum();
        assert!(
            (points as f64 - seconds_owned).abs() < 2.0,
            "{brain}: {points} points in {seconds_owned} s"
        );
    }
}

#[test]
fn the_hill_goes_round_a_maps_control_points() {
    let (_, events) = play("village --mode hill --minutes 3");
    assert_eq!(distinct(captures(&events), "name").len(), 3);
}

#[test]
fn four_teams_fight_each_other_and_each_scores() {
    for mode in ["team", "hill"] {
        let (result, events) = play(&format!(
            "range --mode {mode} --teams 4 --bots 8 --minutes 10"
        ));
        let players = result["players"].as_array().unwrap();
        assert_eq!(
            distinct(players.iter(), "team"),
            ["blue", "green", "red", "yellow"].into()
        );
        assert!(
            team_scores(&result).iter().all(|&score| score > 0),
            "{mode}: {}",
            result["teams"]
        );

        let team_of = |name: &Value| {
            players
                .iter()
                .find(|player| player["name"] == *name)
                .map(|player| player["team"].as_str())
        };
        let kills = events.iter().filter(|event| event["event"] == "kill");
        let pairs =
            kills.filter_map(|kill| Some((team_of(&kill["killer"])?, team_of(&kill["victim"])?)));
        let enemy_pairs = BTreeSet::from_iter(pairs.filter(|(killer, victim)| killer != victim));
        assert_eq!(enemy_pairs.len(), 4 * 3, "{mode}");
        assert!(total(&result, "kills") > 100.0);
    }
}

#[test]
fn a_mode_that_has_two_teams_refuses_more() {
    for (arguments, reason) in [
        ("play village --teams 3", "flags is played by 2 teams"),
        ("play --teams 3", "deathmatch has no teams"),
    ] {
        let output = support::run(arguments);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains(reason));
    }
}

#[test]
fn a_hill_that_cannot_be_reached_and_a_team_without_players_are_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("ledge.map");
    let point_on_ledge = "{\n\"classname\" \"domination_point\"\n\"origin\" \"416 416 152\"\n}\n";
    std::fs::write(
        &map,
        [
            include_str!("../../../docs/tutorials/courtyard.map"),
            point_on_ledge,
        ]
        .concat(),
    )
    .unwrap();
    let output = support::run(&format!(
        "play {} --mode hill --teams 3 --bots 2 --minutes 0.1",
        map.display()
    ));
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(
        warnings.contains("the control point at [416, 416, 152] cannot be reached"),
        "{warnings}"
    );
    assert!(
        warnings.contains("nobody played on the green team"),
        "{warnings}"
    );
}

fn count_actions(events: &[Value], action: &str) -> usize {
    events
        .iter()
        .filter(|event| event["action"] == action)
        .count()
}

fn hall() -> MapBuilder {
    MapBuilder::room([-1024, -512, 0], [1024, 512, 256])
}

#[test]
fn in_one_flag_a_team_scores_for_each_flag_that_it_brings_to_the_other_base() {
    let map = hall()
        .on_floor("team_CTF_redspawn", [-600, 400, 0])
        .on_floor("team_CTF_bluespawn", [600, -400, 0])
        .on_floor("team_CTF_redflag", [-900, 0, 0])
        .on_floor("team_CTF_blueflag", [900, 0, 0]);
    let without_flag = MapFile::new("bases.map", &map);
    assert!(
        failure(&format!("play {} --mode one-flag", without_flag.path))
            .contains("team_CTF_neutralflag")
    );

    let file = MapFile::new(
        "bases.map",
        &map.on_floor("team_CTF_neutralflag", [0, 0, 0]),
    );
    let (result, events) = play(&format!(
        "{} --mode one-flag --bots 4 --minutes 3",
        file.path
    ));
    let scores = team_scores(&result);
    assert!(scores.iter().all(|&score| score > 0), "{scores:?}");
    assert_eq!(scores.iter().sum::<i64>(), captures(&events).count() as i64);
}

#[test]
fn every_brain_hunts_headcrabs() {
    for brain in [
        "tactician",
        "omicron",
        "grave",
        "eliminator",
        "musketeer",
        "fortress",
    ] {
        let (result, events) = play(&format!(
            "range --mode crabs --game halflife --brain {brain} --bots 1 --minutes 2"
        ));
        let crab_count = count_actions(&events, "destroy");
        assert!(crab_count >= 5, "{brain}: {crab_count}");
        let ended_hunts = events.iter().filter(|event| {
            let has_died = event["to"] == "dead" || event["why"] == "starts afresh";
            event["from"] == "hunt prey" && !has_died
        });
        assert!(ended_hunts.count() <= 2 * crab_count, "{brain} dithers");
        assert!(
            total(&result, "score") >= 2.0 * crab_count as f64,
            "{brain}"
        );
    }
}

#[test]
fn a_fortress_flag_is_captured_in_the_capture_zone() {
    let mut map = hall().for_game("fortress");
    for (number, x) in [("2", -1), ("3", 1)] {
        let team = [("TeamNum", number)];
        map = map
            .point_entity("info_player_teamspawn", [600 * x, 400 * x, 24], &team)
            .point_entity("item_teamflag", [900 * x, -400 * x, 24], &team)
            .brush_entity(
                "func_capturezone",
                [900 * x - 64, 336, 0],
                [900 * x + 64, 464, 128],
                &team,
            );
    }
    let file = MapFile::new("forts.map", &map);
    let (result, events) = play(&format!(
        "{} --game fortress --mode ctf --bots 4 --minutes 10",
        file.path
    ));
    assert!(events.iter().any(|event| event["name"] == "dispenser"));
    assert!(count_actions(&events, "capture") >= 2);
    assert_eq!(
        team_scores(&result).iter().sum::<i64>(),
        count_actions(&events, "capture") as i64
    );
}

#[test]
fn every_brain_fights_with_only_a_blade_and_with_only_a_wide_splash() {
    let map = MapFile::new(
        "room.map",
        &MapBuilder::room([-384, -384, 0], [384, 384, 256])
            .spawn_point([-300, 0, 0])
            .spawn_point([300, 0, 0]),
    );
    for weapon in [
        "damage=50, refire=0.4, melee=true, range=46",
        "damage=150, refire=2, projectile={speed=900, fuse=5, splash=150, radius=700}",
    ] {
        let rules = format!(
            "version=1\nname='x'\nbased_on='openarena'\nwithout=['weapons','items']\nitems=[]\nweapons=[{{name='x', start=true, {weapon}}}]"
        );
        let game = MapFile::new("game.toml", &rules);
        for brain in [
            "tactician",
            "omicron",
            "grave",
            "eliminator",
            "musketeer",
            "fortress",
        ] {
            let (result, _) = play(&format!(
                "{} --game {} --brain {brain} --bots 2 --minutes 2",
                map.path, game.path
            ));
            assert!(total(&result, "kills") >= 15.0, "{brain}: {weapon}");
        }
    }
}

#[test]
fn the_results_count_each_weapon_as_the_event_log_does() {
    let (result, events) = play("--minutes 2 --game halflife");
    assert!(total(&result, "kills") > 10.0);
    for player in result["players"].as_array().unwrap() {
        for (name, weapon) in player["weapons"].as_object().unwrap() {
            let is_own_kill = |event: &&Value| {
                event["killer"] == player["name"]
                    && event["victim"] != player["name"]
                    && event["weapon"] == name.as_str()
            };
            assert_eq!(
                weapon["kills"],
                events.iter().filter(is_own_kill).count(),
                "{name}"
            );
            assert!(
                weapon["hits"].as_u64() <= weapon["shots"].as_u64(),
                "{name}"
            );
        }
        assert!(!player["weapons"].as_object().unwrap().is_empty());
    }
}

#[test]
fn a_score_limit_below_the_starting_cash_is_wrong_usage() {
    let output = support::run("play labs --frags 5");
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("starts at 25000")
    );
}

#[test]
fn bots_that_fight_over_a_point_are_not_stuck() {
    let map = hall()
        .spawn_point([-600, 0, 0])
        .spawn_point([600, 0, 0])
        .point_entity("team_control_point", [0, 0, 8], &[]);
    let file = MapFile::new("point.map", &map);
    let (result, _) = play(&format!(
        "{} --game openarena --mode flags --bots 4 --minutes 4",
        file.path
    ));
    assert!(total(&result, "kills") > 10.0);
    assert!(total(&result, "stuck_seconds") < 5.0);
}
