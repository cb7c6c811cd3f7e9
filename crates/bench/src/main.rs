//! Prints each figure of `docs/performance.md` beside its peer's, from one run. `scripts/bench`
//! builds and runs this program, and its arguments pick benchmarks by name.

mod crowds;
mod levels;
mod matches;
mod navigation_build;
mod process;
#[cfg(feature = "peers")]
mod recast;
mod routes;
mod soak;
mod terrain;
mod timing;

use anyhow::Result;

struct Benchmark {
    name: &'static str,
    run: fn() -> Result<()>,
}

const BENCHMARKS: [Benchmark; 14] = [
    Benchmark {
        name: "triangles",
        run: terrain::most_triangles,
    },
    Benchmark {
        name: "baking",
        run: terrain::baking,
    },
    Benchmark {
        name: "changes",
        run: terrain::changes,
    },
    Benchmark {
        name: "matches",
        run: matches::simulation_speed,
    },
    Benchmark {
        name: "navigation",
        run: navigation_build::build_times,
    },
    Benchmark {
        name: "routes",
        run: routes::query_times,
    },
    Benchmark {
        name: "ticks",
        run: crowds::think_times,
    },
    Benchmark {
        name: "crowds",
        run: crowds::scaling_with_bot_count,
    },
    Benchmark {
        name: "floor",
        run: crowds::scaling_on_open_floor,
    },
    Benchmark {
        name: "most",
        run: crowds::most_bots,
    },
    Benchmark {
        name: "infantry",
        run: crowds::infantry_think_times,
    },
    Benchmark {
        name: "area",
        run: navigation_build::scaling_with_area,
    },
    Benchmark {
        name: "memory",
        run: matches::memory_growth,
    },
    Benchmark {
        name: "soak",
        run: soak::play_every_map,
    },
];

fn main() -> Result<()> {
    // All that is measured in this process runs on one thread.
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()?;
    let chosen_names: Vec<String> = std::env::args().skip(1).collect();
    for benchmark in BENCHMARKS {
        if chosen_names.is_empty() || chosen_names.iter().any(|name| name == benchmark.name) {
            println!("\n{}", benchmark.name);
            (benchmark.run)()?;
        }
    }
    Ok(())
}
