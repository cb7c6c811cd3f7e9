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

#[derive(Default)]
struct Tally {
    shots: f64,
    hits: f64,
}

impl Tally {
    fn add(&mut self, result: &Value, weapon: &str) {
        for player in result["players"].as_array().unwrap() {
            let stats = &player["weapons"][weapon];
            self.shots += stats["shots"].as_f64().unwrap_or(0.0);
            self.hits += stats["hits"].as_f64().unwrap_or(0.0);
        }
    }

    fn accuracy(&self) -> f64 {
        assert!(self.shots >= 200.0, "only {} shots", self.shots);
        self.hits / self.shots
    }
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

    // Some brains seldom fetch the railgun, so its shots are added up over all of them.
    let mut railgun = Tally::default();
    for brain in BRAINS {
        let (result, events) = play(&format!(
            "--brain {brain} --skill expert --bots {BOT_COUNT} --minutes {MINUTES}"
        ));
        let mut lightning = Tally::default();
        lightning.add(&result, "lightning");
        let lightning = lightning.accuracy();
        assert!((0.25..=0.45).contains(&lightning), "{brain}: {lightning}");
        railgun.add(&result, "railgun");

        let returns = count_returns(&events);
        assert!(returns <= 2 * BOT_COUNT * MINUTES, "{brain}: {returns}");
    }
    let railgun = railgun.accuracy();
    assert!((0.25..=0.6).contains(&railgun), "{railgun}");
}
