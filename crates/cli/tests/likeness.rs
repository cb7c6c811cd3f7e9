//! Every brain aims within people's limits, and keeps to its decisions.

mod support;

use std::collections::BTreeMap;

use serde_json::Value;
use support::play;

const BRAINS: [&str; 6] = [
    "tactician",
    "omicron",
    "grave",
    "eliminator",
    "musketeer",
    "fortress",
];

fn accuracy(result: &Value, weapon: &str) -> f64 {
    let players = result["players"].as_array().unwrap();
    let sum = |key: &str| -> f64 {
        players
            .iter()
            .filter_map(|player| player["weapons"][weapon][key].as_f64())
            .sum()
    };
    assert!(sum("shots") >= 50.0, "too few shots of the {weapon}");
    sum("hits") / sum("shots")
}

/// Counts the changes to a behaviour that the same bot has left within the last half second.
fn count_returns(events: &[Value]) -> usize {
    let mut left_at = BTreeMap::new();
    let mut count = 0;
    for event in events.iter().filter(|event| event["event"] == "behaviour") {
        let time = event["t"].as_f64().unwrap();
        let key = |side: &str| (event["bot"].to_string(), event[side].to_string());
        left_at.insert(key("from"), time);
        count += usize::from(
            left_at
                .get(&key("to"))
                .is_some_and(|left| time - left <= 0.5),
        );
    }
    count
}

#[test]
fn experts_hit_no_more_often_than_people_and_do_not_dither() {
    const BOT_COUNT: usize = 4;
    const MINUTES: usize = 20;

    for brain in BRAINS {
        let (result, events) = play(&format!(
            "--brain {brain} --skill expert --bots {BOT_COUNT} --minutes {MINUTES}"
        ));
        let lightning = accuracy(&result, "lightning");
        let railgun = accuracy(&result, "railgun");
        assert!((0.25..=0.45).contains(&lightning), "{brain}: {lightning}");
        assert!((0.25..=0.6).contains(&railgun), "{brain}: {railgun}");

        let returns = count_returns(&events);
        assert!(returns <= 2 * BOT_COUNT * MINUTES, "{brain}: {returns}");
    }
}
