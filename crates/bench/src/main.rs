//! Prints each figure of `docs/performance.md` beside its peer, from one run. `scripts/bench` builds and runs it, and its
//! arguments pick parts by name. It reads CPU time and memory from Linux's `/proc`.

mod crowds;
mod matches;
mod navigation;
#[cfg(feature = "peers")]
mod recast;
mod soak;
mod support;

use anyhow::Result;

type Part = (&'static str, fn() -> Result<()>);

const PARTS: [Part; 8] = [
    ("matches", matches::speed),
    ("navigation", navigation::building),
    ("routes", navigation::routes),
    ("ticks", crowds::ticks),
    ("crowds", crowds::thousand),
    ("area", navigation::area),
    ("memory", matches::memory),
    ("soak", soak::every_map),
];

fn main() -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    PARTS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|own| own == name)).try_for_each(
        |(name, run)| {
            println!("\n{name}");
            run()
        },
    )
}
