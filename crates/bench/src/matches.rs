//! The speed and the memory of whole matches.

use std::process::Command;

use anyhow::{Context, Result};
use fragmind_arena::Arena;
use serde_json::Value;

use crate::levels::{deathmatch_venue, installed_level, warmed_up_match};
use crate::process::{resident_megabytes, run_fragmind};

const BOT_COUNT: u32 = 16;
const TICK_RATE: u32 = 20;
const SPEED_MATCH_MINUTES: u32 = 10;
const SPEED_RUNS: usize = 5;
const MEMORY_MATCH_HOURS: u32 = 10;
const SECONDS_PER_MINUTE: u32 = 60;
const SECONDS_PER_HOUR: u32 = 3600;

/// This script measures OpenArena's own server, with 16 of its Nightmare bots.
const STOCK_SPEED_SCRIPT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../tools/referee/stock-speed"
);

struct MatchSpeed {
    game_seconds_per_cpu_second: f64,
    deaths: f64,
}

/// Prints how fast a match is simulated, beside OpenArena's own server.
pub fn simulation_speed() -> Result<()> {
    for map in ["oa_dm1", "aggressor", "wrackdm17"] {
        // This fills the cache, so that building the navigation is not counted.
        run_fragmind(&format!("nav {map}"))?;
        // The two sides take turns, so that a busy spell of the machine slows both.
        let mut own_runs = Vec::new();
        let mut stock_runs = Vec::new();
        let mut peak_megabytes = 0.0_f64;
        for _ in 0..SPEED_RUNS {
            let run = run_fragmind(&format!(
                "play {map} --bots {BOT_COUNT} --tick-rate {TICK_RATE} --threads 1 --skill expert \
                 --minutes {SPEED_MATCH_MINUTES}"
            ))?;
            peak_megabytes = peak_megabytes.max(run.peak_megabytes);
            own_runs.push(MatchSpeed {
                game_seconds_per_cpu_second: f64::from(SPEED_MATCH_MINUTES * SECONDS_PER_MINUTE)
                    / run.cpu_seconds,
                deaths: total_deaths(&run.json),
            });
            stock_runs.extend(measure_stock_server(map));
        }
        let measured = median(own_runs).context("no match was played")?;
        let comparison = match median(stock_runs) {
            Some(stock) => compare(&measured, &stock),
            None => "tools/referee/stock-speed did not run".to_owned(),
        };
        println!(
            "  {map:<10} {:.0} game seconds a CPU second, {} deaths, {peak_megabytes:.0} MB; {comparison}",
            measured.game_seconds_per_cpu_second, measured.deaths
        );
    }
    Ok(())
}

fn median(mut runs: Vec<MatchSpeed>) -> Option<MatchSpeed> {
    runs.sort_by(|a, b| {
        a.game_seconds_per_cpu_second
            .total_cmp(&b.game_seconds_per_cpu_second)
    });
    let middle = runs.len() / 2;
    runs.into_iter().nth(middle)
}

fn total_deaths(summary: &Value) -> f64 {
    let Some(players) = summary["players"].as_array() else {
        return 0.0;
    };
    players
        .iter()
        .filter_map(|player| player["deaths"].as_f64())
        .sum()
}

fn measure_stock_server(map: &str) -> Option<MatchSpeed> {
    let output = Command::new(STOCK_SPEED_SCRIPT).arg(map).output().ok()?;
    let result: Value = serde_json::from_slice(&output.stdout).ok()?;
    Some(MatchSpeed {
        game_seconds_per_cpu_second: result["speed"].as_f64()?,
        deaths: result["deaths"].as_f64()?,
    })
}

fn compare(measured: &MatchSpeed, stock: &MatchSpeed) -> String {
    let speed_ratio = measured.game_seconds_per_cpu_second / stock.game_seconds_per_cpu_second;
    let deaths_percent = 100.0 * measured.deaths / stock.deaths;
    format!(
        "OpenArena {:.0}, {} deaths: {speed_ratio:.1} times, with {deaths_percent:.0}% of the deaths",
        stock.game_seconds_per_cpu_second, stock.deaths
    )
}

/// Prints how much a long match's memory grows after its first hour.
pub fn memory_growth() -> Result<()> {
    let venue = deathmatch_venue(installed_level("aggressor")?);
    let mut arena = warmed_up_match(&venue, BOT_COUNT, TICK_RATE);
    play_hours(&mut arena, 1);
    let megabytes_before = resident_megabytes().unwrap_or(f64::NAN);
    play_hours(&mut arena, MEMORY_MATCH_HOURS - 1);
    let growth = resident_megabytes().unwrap_or(f64::NAN) - megabytes_before;
    println!("  {BOT_COUNT} bots grow by {growth:.2} MB from the first game hour to the tenth");
    Ok(())
}

fn play_hours(arena: &mut Arena, hours: u32) {
    for _ in 0..hours * SECONDS_PER_HOUR * TICK_RATE {
        arena.tick();
        arena.state.drain_events().for_each(drop);
    }
}
