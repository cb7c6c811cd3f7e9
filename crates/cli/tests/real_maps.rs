//! The figures that the project is held to, on other people's maps.

mod support;

use fragmind_testkit::shared;
use support::{json, total};

#[test]
#[ignore = "needs OpenArena's maps"]
fn eight_experts_fight_briskly_without_getting_stuck_or_killing_themselves() {
    for map in ["oa_dm1", "aggressor", "oa_dm4", "wrackdm17"] {
        let result = json(&format!("play {map} --bots 8 --skill expert --minutes 10"));
        let [kills, stuck, deaths, self_deaths] =
            ["kills", "stuck_seconds", "deaths", "self_deaths"].map(|key| total(&result, key));
        println!("{map}: {kills} kills, {stuck:.1} s stuck, {self_deaths} of {deaths} deaths self-inflicted");
        assert!(kills >= 250.0 && stuck < 0.01 * 8.0 * 600.0 && self_deaths < 0.08 * deaths, "{map}");
    }
}

#[test]
#[ignore = "needs OpenArena's maps and ../shared"]
fn shared_list_of_85_maps_all_play_and_nearly_all_their_pickups_are_walked_to() {
    let table = std::fs::read_to_string(shared("data/openarena/aas-coverage.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    let pickups_column = rows[0].iter().position(|&heading| heading == "pickups").unwrap();
    let (mut pickups, mut reached) = (0, 0);
    for row in &rows[1..] {
        let audit = json(&format!("audit {}", row[0]));
        assert_eq!(audit["pickups"].to_string(), row[pickups_column], "{}", row[0]);
        pickups += audit["pickups"].as_u64().unwrap();
        reached += audit["reached"].as_u64().unwrap();
        assert!(total(&json(&format!("play {} --bots 8 --minutes 2", row[0])), "kills") > 0.0, "{}", row[0]);
    }
    println!("{reached} of {pickups} pickups on {} maps", rows.len() - 1);
    assert!(rows.len() == 86 && reached * 100 >= pickups * 95);
}
