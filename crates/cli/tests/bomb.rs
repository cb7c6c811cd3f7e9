//! Bomb defusal and the infantry game, played as a user would.

mod support;

use std::collections::BTreeSet;

use fragmind_testkit::MapBuilder;
use serde_json::Value;
use support::{MapFile, data, failure, play, problem_kinds, total};

const BOTS: f64 = 10.0;

fn of_kind<'a>(events: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["event"] == kind)
}

/// Plays five against five, and returns the events.
fn assert_rounds_are_well_played(map: &str, minutes: f64) -> Vec<Value> {
    let (result, events) = play(&format!(
        "{map} --bots {BOTS} --skill hard --minutes {minutes}"
    ));
    assert_eq!(result["mode"], "bomb");
    let stuck_share = total(&result, "stuck_seconds") / (BOTS * minutes * 60.0);
    // A bot is alive for over half of the time.
    assert!(stuck_share < 0.005, "{map}: {stuck_share}");

    let rounds: Vec<&Value> = of_kind(&events, "round")
        .filter(|round| round["state"] == "over")
        .collect();
    let attackers_wins = rounds
        .iter()
        .filter(|round| round["winner"] == round["attackers"])
        .count();
    let attackers_share = attackers_wins as f32 / rounds.len() as f32;
    assert!(
        (0.2..=0.8).contains(&attackers_share),
        "{map}: {attackers_share}"
    );
    assert!(rounds.len() >= 35, "{map}: {}", rounds.len());
    assert_eq!(rounds[9]["attackers"], "red");
    assert_eq!(rounds[10]["attackers"], "blue");

    let plants = of_kind(&events, "objective").filter(|event| event["action"] == "plant");
    let sites: BTreeSet<&str> = plants
        .map(|plant| plant["name"].as_str().unwrap())
        .collect();
    assert_eq!(sites, BTreeSet::from(["A", "B"]), "{map}");
    assert!(
        of_kind(&events, "objective").any(|event| event["action"] == "defuse"),
        "{map}"
    );
    events
}

#[test]
fn on_the_built_in_map_both_sides_win_rounds_and_use_every_tactic() {
    let events = assert_rounds_are_well_played("depot", 36.0);
    assert!(of_kind(&events, "kill").any(|kill| kill["weapon"] == "frag"));
    for behaviour in [
        "stop and aim",
        "take cover",
        "peek",
        "reload",
        "heal",
        "hold angle",
        "clear corners",
        "suppress",
        "flank",
        "throw frag",
        "throw smoke",
        "gather",
        "cover teammate",
        "storm site",
        "rotate",
        "fetch bomb",
    ] {
        assert!(
            of_kind(&events, "behaviour").any(|change| change["to"] == behaviour),
            "{behaviour}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_counter_strike_maps_are_played_in_rounds() {
    for map in ["bomb/de_cpl_mill.bsp", "bomb/de_westwood.bsp"] {
        assert_rounds_are_well_played(&data(map), 40.0);
    }
}

#[test]
fn the_tactician_beats_a_brain_that_does_not_use_cover() {
    let (result, _) = play("depot --bots 10 --skill hard --brain tactician,omicron --minutes 15");
    let players = result["players"].as_array().unwrap().iter();
    let tacticians = players.filter(|player| player["brain"] == "tactician");
    let kills: f64 = tacticians
        .map(|player| player["kills"].as_f64().unwrap())
        .sum();
    assert!(kills > 0.7 * total(&result, "kills"), "{result}");
}

#[test]
fn without_an_objective_a_lost_enemy_is_searched_for() {
    let (_, events) = play("depot --mode team --game infantry --minutes 3");
    assert!(of_kind(&events, "behaviour").any(|change| change["to"] == "search"));
}

#[test]
fn a_site_that_the_defenders_cannot_get_to_is_a_problem() {
    let with_ledge = MapBuilder::room([-1024, -256, 0], [1024, 256, 512])
        .solid([-1024, -256, 0], [0, 256, 160])
        .point_entity("info_player_terrorist", [-900, 0, 200], &[])
        .point_entity("info_player_counterterrorist", [900, 0, 40], &[])
        .point_entity("info_bomb_target", [-600, 0, 190], &[]);
    let audit = MapFile::new("ledge.map", &with_ledge).audit("--mode bomb");
    assert!(
        problem_kinds(&audit).contains(&"unreachable-objective"),
        "{audit}"
    );
}

#[test]
fn a_map_without_a_site_is_refused_with_the_entity_that_it_lacks() {
    assert!(failure("play cistern --mode bomb").contains("func_bomb_target"));
}
