//! Whole matches.

use std::process::Command;

use anyhow::Result;
use serde_json::Value;

use crate::support::{arena, fragmind, megabytes, real_level, venue};

const SIXTEEN: &str = "--bots 16 --tick-rate 20 --threads 1 --skill expert --minutes 10";

/// OpenArena's server with 16 of its Nightmare bots: its game seconds for each CPU second, and the deaths.
fn stock(map: &str) -> Option<(f64, f64)> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tools/referee/stock-speed");
    let result: Value = serde_json::from_slice(&Command::new(script).arg(map).output().ok()?.stdout).ok()?;
    result["speed"].as_f64().zip(result["deaths"].as_f64())
}

pub fn speed() -> Result<()> {
    for map in ["oa_dm1", "aggressor", "wrackdm17"] {
        fragmind(&format!("nav {map}"))?;
        let run = fragmind(&format!("play {map} {SIXTEEN}"))?;
        let deaths: f64 =
            run.result["players"].as_array().into_iter().flatten().filter_map(|player| player["deaths"].as_f64()).sum();
        let speed = 600.0 / run.cpu_seconds;
        let peer = stock(map).map_or("tools/referee/stock-speed did not run".to_owned(), |(theirs, their_deaths)| {
            format!(
                "OpenArena {theirs:.0}, {their_deaths} deaths: {:.1} times, with {:.0}% of the deaths",
                speed / theirs,
                100.0 * deaths / their_deaths
            )
        });
        println!("  {map:<10} {speed:.0} game seconds a CPU second, {deaths} deaths, {:.0} MB; {peer}", run.megabytes);
    }
    Ok(())
}

pub fn memory() -> Result<()> {
    let mut arena = arena(venue(real_level("aggressor")?), 16, 20);
    let mut after_an_hour = || {
        for _ in 0..3600 * 20 {
            arena.tick();
            arena.state.drain_events().for_each(drop);
        }
        megabytes("/proc/self", "VmRSS").unwrap_or(f64::NAN)
    };
    let hours: Vec<f64> = (0..10).map(|_| after_an_hour()).collect();
    println!("  16 bots grow by {:.2} MB from the first game hour to the tenth", hours[9] - hours[0]);
    Ok(())
}
