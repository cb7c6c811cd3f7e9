//! The cost of building a level's navigation, and of loading it from the cache.

use std::path::Path;

use anyhow::Result;
use fragmind_formats::SearchPath;
use fragmind_game::Game;
use fragmind_nav::Nav;
use fragmind_support::cache::Cache;

use crate::levels::{installed_level, room_grid};
use crate::process::{MeasuredRun, run_fragmind};
use crate::timing::{MILLISECONDS_PER_SECOND, measure_seconds};

pub struct ReferenceMap {
    pub name: &'static str,
    /// The CPU time that bspc, Quake III's own navigation compiler, takes on a similar machine.
    bspc_seconds: f64,
}

pub const REFERENCE_MAPS: [ReferenceMap; 8] = [
    ReferenceMap {
        name: "oa_dm4",
        bspc_seconds: 0.5,
    },
    ReferenceMap {
        name: "oa_dm1",
        bspc_seconds: 0.6,
    },
    ReferenceMap {
        name: "oa_shine",
        bspc_seconds: 0.9,
    },
    ReferenceMap {
        name: "oacmpdm1",
        bspc_seconds: 1.8,
    },
    ReferenceMap {
        name: "aggressor",
        bspc_seconds: 2.4,
    },
    ReferenceMap {
        name: "ctf_inyard",
        bspc_seconds: 6.7,
    },
    ReferenceMap {
        name: "oa_minia",
        bspc_seconds: 6.9,
    },
    ReferenceMap {
        name: "wrackdm17",
        bspc_seconds: 50.0,
    },
];

/// Prints the build time of each reference map beside its peers', and then the slowest of all maps.
pub fn build_times() -> Result<()> {
    let cache_folder = tempfile::tempdir()?;
    let cache = Cache::new(cache_folder.path().to_owned(), Cache::DEFAULT_LIMIT);
    let mut logarithm_sum = 0.0;
    for map in &REFERENCE_MAPS {
        let cpu_seconds = build_without_cache(map.name)?.cpu_seconds;
        logarithm_sum += cpu_seconds.ln();
        print_build_time(map, cpu_seconds, &cache)?;
    }
    let geometric_mean = (logarithm_sum / REFERENCE_MAPS.len() as f64).exp();
    println!("  geometric mean {geometric_mean:.2} CPU s");
    print_slowest_installed_map();
    Ok(())
}

fn build_without_cache(map: &str) -> Result<MeasuredRun> {
    run_fragmind(&format!("nav {map} --no-cache"))
}

fn print_build_time(map: &ReferenceMap, cpu_seconds: f64, cache: &Cache) -> Result<()> {
    let level = installed_level(map.name)?;
    let game = Game::openarena();
    Nav::build(&level, &game, &|_| {})?.store(cache, &level, &game)?;
    let load_milliseconds =
        MILLISECONDS_PER_SECOND * measure_seconds(|| Nav::load(cache, &level, &game));
    print!(
        "  {:<10} {cpu_seconds:.2} CPU s, and {load_milliseconds:.1} ms from the cache; bspc {} s",
        map.name, map.bspc_seconds
    );
    #[cfg(feature = "peers")]
    {
        let recast_seconds = measure_seconds(|| crate::recast::DetourMesh::build(&level, &game));
        print!("; Recast, without links, {recast_seconds:.2} s");
    }
    println!();
    Ok(())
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
