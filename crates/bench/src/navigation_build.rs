//! The cost of building a level's navigation, and of loading it from the cache.

use std::path::Path;

use anyhow::Result;
use fragmind_formats::SearchPath;
use fragmind_game::Game;
use fragmind_nav::Nav;
use fragmind_support::cache::Cache;
use fragmind_world::Level;

use crate::levels::{installed_level, room_grid};
use crate::process::{MeasuredRun, run_fragmind};
use crate::timing::{MILLISECONDS_PER_SECOND, least_seconds};

pub const REFERENCE_MAPS: [&str; 8] = [
    "oa_dm4",
    "oa_dm1",
    "oa_shine",
    "oacmpdm1",
    "aggressor",
    "ctf_inyard",
    "oa_minia",
    "wrackdm17",
];

/// Prints the build time of each reference map beside Recast's, and then the slowest of all maps.
pub fn build_times() -> Result<()> {
    let cache_folder = tempfile::tempdir()?;
    let cache = Cache::new(cache_folder.path().to_owned(), Cache::DEFAULT_LIMIT);
    let mut own_times = Vec::new();
    let mut recast_times = Vec::new();
    for map in REFERENCE_MAPS {
        let level = installed_level(map)?;
        let game = Game::openarena();
        let seconds = least_seconds(|| Nav::build(&level, &game, &|_| {}));
        own_times.push(seconds);
        Nav::build(&level, &game, &|_| {})?.store(&cache, &level, &game)?;
        let load_milliseconds =
            MILLISECONDS_PER_SECOND * least_seconds(|| Nav::load(&cache, &level, &game));
        print!("  {map:<10} {seconds:.3} s, and {load_milliseconds:.1} ms from the cache");
        if let Some(seconds) = recast_seconds(&level, &game) {
            recast_times.push(seconds);
            print!("; Recast, without links, {seconds:.3} s");
        }
        println!();
    }
    let mean = geometric_mean(&own_times);
    println!("  geometric mean {mean:.3} s");
    if !recast_times.is_empty() {
        println!(
            "  that is {:.2} times Recast's",
            mean / geometric_mean(&recast_times)
        );
    }
    print_slowest_installed_map();
    Ok(())
}

fn build_without_cache(map: &str) -> Result<MeasuredRun> {
    run_fragmind(&format!("nav {map} --no-cache"))
}

#[cfg(feature = "peers")]
fn recast_seconds(level: &Level, game: &Game) -> Option<f64> {
    Some(least_seconds(|| {
        crate::recast::DetourMesh::build(level, game)
    }))
}

#[cfg(not(feature = "peers"))]
fn recast_seconds(_: &Level, _: &Game) -> Option<f64> {
    None
}

fn geometric_mean(values: &[f64]) -> f64 {
    let logarithm_sum: f64 = values.iter().map(|value| value.ln()).sum();
    (logarithm_sum / values.len() as f64).exp()
}

fn print_slowest_installed_map() {
    let maps = SearchPath::default().with_installed_games().map_names();
    let mut slowest_map = "";
    let mut slowest_seconds: Option<f64> = None;
    for map in &maps {
        let Ok(run) = build_without_cache(map) else {
            continue;
        };
        if slowest_seconds.is_none_or(|seconds| run.wall_seconds >= seconds) {
            slowest_map = map;
            slowest_seconds = Some(run.wall_seconds);
        }
    }
    let seconds = slowest_seconds.unwrap_or(f64::NAN);
    println!(
        "  the slowest of {} maps is {slowest_map}: {seconds:.2} s on all cores",
        maps.len()
    );
}

/// Prints how the build's time and memory grow for a level with ten times the area.
pub fn scaling_with_area() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let small = build_room_grid(folder.path(), 8, 8)?;
    let large = build_room_grid(folder.path(), 20, 32)?;
    let time_ratio = large.cpu_seconds / small.cpu_seconds;
    let memory_ratio = large.peak_megabytes / small.peak_megabytes;
    println!(
        "  64 rooms: {:.2} s, {:.0} MB; 640 rooms: {:.2} s, {:.0} MB: \
         {time_ratio:.1} and {memory_ratio:.1} times",
        small.cpu_seconds, small.peak_megabytes, large.cpu_seconds, large.peak_megabytes
    );
    Ok(())
}

fn build_room_grid(folder: &Path, columns: i32, rows: i32) -> Result<MeasuredRun> {
    let path = folder.join("rooms.map");
    std::fs::write(&path, room_grid(columns, rows).to_string())?;
    run_fragmind(&format!("nav {} --no-cache --threads 1", path.display()))
}
