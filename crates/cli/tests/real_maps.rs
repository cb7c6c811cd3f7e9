//! The figures that the project is held to, on other people's maps.

mod support;

use support::{data, json, play, table, total};

#[test]
#[ignore = "needs OpenArena's maps"]
fn eight_experts_fight_briskly_without_getting_stuck_or_killing_themselves() {
    for map in ["oa_dm1", "aggressor", "oa_dm4", "wrackdm17"] {
        let result = json(&format!("play {map} --bots 8 --skill expert --minutes 10"));
        let [kills, stuck, deaths, self_deaths] =
            ["kills", "stuck_seconds", "deaths", "self_deaths"].map(|key| total(&result, key));
        println!(
            "{map}: {kills} kills, {stuck:.1} s stuck, {self_deaths} of {deaths} deaths self-inflicted"
        );
        assert!(kills >= 250.0, "{map}");
        assert!(stuck < 0.01 * 8.0 * 600.0, "{map}");
        assert!(self_deaths < 0.08 * deaths, "{map}");
    }
}

#[test]
#[ignore = "needs OpenArena's maps"]
fn openarenas_85_maps_all_play_and_nearly_all_their_pickups_are_walked_to() {
    let table =
        std::fs::read_to_string(fragmind_testkit::openarena_data("aas-coverage.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table
        .lines()
        .map(|line| line.split('\t').collect())
        .collect();
    let pickups_column = rows[0]
        .iter()
        .position(|&heading| heading == "pickups")
        .unwrap();
    let mut pickups = 0;
    let mut reached = 0;
    for row in &rows[1..] {
        let audit = json(&format!("audit {}", row[0]));
        let left_out = audit["left_out"].as_array().unwrap().len() as u64;
        assert_eq!(audit["playable"], true, "{}", row[0]);
        assert_eq!(audit["problems"], serde_json::json!([]), "{}", row[0]);
        assert_eq!(
            (audit["pickups"].as_u64().unwrap() + left_out).to_string(),
            row[pickups_column],
            "{}",
            row[0]
        );
        pickups += audit["pickups"].as_u64().unwrap();
        reached += audit["reached"].as_u64().unwrap();
        assert!(
            total(
                &json(&format!("play {} --bots 8 --minutes 2", row[0])),
                "kills"
            ) > 0.0,
            "{}",
            row[0]
        );
    }
    println!("{reached} of {pickups} pickups on {} maps", rows.len() - 1);
    assert!(rows.len() == 86);
    assert!(reached * 100 >= pickups * 99);
}

#[test]
#[ignore = "needs ../shared"]
fn shared_maps_have_the_counts_that_another_parser_found() {
    let maps = table("## Maps: counts");
    assert_eq!(maps.len(), 25);
    for row in maps {
        let found = json(&format!("inspect {}", data(&row["file"])));
        assert_eq!(found["format"], row["version"]);
        let renamed = [("dm", "deathmatch_spawns"), ("team", "team_spawns")];
        let alike = [
            "entities",
            "weapons",
            "items",
            "teleporters",
            "pushers",
            "lifts",
            "doors",
            "ladders",
        ];
        for (column, key) in alike.map(|name| (name, name)).into_iter().chain(renamed) {
            assert_eq!(
                found[key].to_string(),
                row[column],
                "{key} of {}",
                row["file"]
            );
        }
        for (count, name) in row["other"]
            .split(", ")
            .filter_map(|part| part.split_once(' '))
        {
            assert_eq!(
                found[name.to_lowercase().replace(' ', "_")].to_string(),
                count,
                "{name} of {}",
                row["file"]
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_multiplayer_maps_of_each_game_are_walked_and_played() {
    let maps = table("## Maps: counts");
    // The 45 pickups under gas_workz are sealed off: its only teleporter has no destination.
    for (folder, sealed, percent) in [("quake/", 0, 95), ("halflife/", 45, 90), ("source/", 0, 85)]
    {
        let mut pickups = 0;
        let mut reached = 0;
        for row in maps
            .iter()
            .filter(|row| row["file"].starts_with(folder) && row["dm"] != "0")
        {
            let audit = json(&format!("audit {}", data(&row["file"])));
            pickups += audit["pickups"].as_u64().unwrap();
            reached += audit["reached"].as_u64().unwrap();
            let result = json(&format!(
                "play {} --bots 8 --minutes 10",
                data(&row["file"])
            ));
            let [kills, stuck] = ["kills", "stuck_seconds"].map(|key| total(&result, key));
            // In Science and Industry, bots have more to do than to fight.
            let min_kills = if result["mode"] == "industry" {
                35.0
            } else {
                70.0
            };
            assert!(
                kills >= min_kills,
                "{}: {kills} kills, {stuck} s stuck",
                row["file"]
            );
            assert!(
                stuck < 0.01 * 8.0 * 600.0,
                "{}: {kills} kills, {stuck} s stuck",
                row["file"]
            );
        }
        println!("{folder}: {reached} of {pickups}");
        assert!(reached * 100 >= (pickups - sealed) * percent);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_sources_reach_the_same_pickups_as_their_compiled_maps() {
    for map in ["lqdm2", "lqdm11"] {
        let [source, compiled] = ["map", "bsp"]
            .map(|kind| json(&format!("audit {}", data(&format!("quake/{map}.{kind}")))));
        for key in ["pickups", "reached", "unreached"] {
            assert_eq!(source[key], compiled[key], "{map}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_maps_without_clip_hulls_are_stood_in_by_their_brush_lists() {
    for kind in ["29", "2"] {
        let file = data(&format!("quake/example-bsp{kind}.bsp"));
        assert!(json(&format!("nav {file}"))["areas"].as_u64() > Some(0));
        assert_eq!(
            total(
                &json(&format!("play {file} --bots 1 --minutes 1")),
                "deaths"
            ),
            0.0
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_grave_bots_play_training_along_its_waypoint_file() {
    let (result, events) = play(&format!(
        "{} --brain grave --bots 6 --minutes 10",
        data("halflife/training.bsp")
    ));
    let [kills, stuck] = ["kills", "stuck_seconds"].map(|key| total(&result, key));
    assert!(kills >= 50.0, "{kills} kills, {stuck} s stuck");
    assert!(stuck < 0.01 * 6.0 * 600.0, "{kills} kills, {stuck} s stuck");
    assert!(
        events
            .iter()
            .filter(|event| event["event"] == "waypoint")
            .count()
            > 500
    );
}

#[test]
#[ignore = "needs ../shared"]
fn shared_companies_on_si_military_steal_deliver_and_research() {
    let (result, events) = play(&format!(
        "{} --mode industry --brain grave --bots 10 --minutes 15",
        data("halflife/si_military.bsp")
    ));
    let [kills, stuck] = ["kills", "stuck_seconds"].map(|key| total(&result, key));
    assert!(kills >= 20.0, "{kills} kills, {stuck} s stuck");
    assert!(
        stuck < 0.01 * 10.0 * 900.0,
        "{kills} kills, {stuck} s stuck"
    );
    for team in ["red", "blue"] {
        assert!(events.iter().any(|event| event["event"] == "scientist"
            && event["action"] == "deliver"
            && event["owner"] == team));
        assert!(
            events
                .iter()
                .any(|event| event["event"] == "research" && event["team"] == team)
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_maps_source_reaches_the_same_pickups_as_the_compiled_map() {
    for (source, compiled) in [
        ("quake/dm2.map", "quake/dm2.bsp"),
        ("quake/lqdm2.map", "quake/lqdm2.bsp"),
        ("quake/lqdm11.map", "quake/lqdm11.bsp"),
        ("source/test2.vmf", "source/test2.bsp"),
    ] {
        let [from_source, from_compiled] =
            [source, compiled].map(|file| json(&format!("audit {}", data(file))));
        for key in ["pickups", "reached", "unreached", "playable"] {
            assert_eq!(from_source[key], from_compiled[key], "{source}: {key}");
        }
        assert!(
            !from_source["problems"].to_string().contains("leak"),
            "{source}"
        );
    }
}
