//! Looking at maps without playing them.

use anyhow::Result;
use clap::Args;
use fragmind::Mode;
use fragmind_world::text::printable;
use serde::Serialize;

use crate::output;
use crate::setup::Search;

#[derive(Args)]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    file: String,
    #[command(flatten)]
    search: Search,
}

#[derive(Args)]
pub struct ListOptions {
    #[command(flatten)]
    search: Search,
}

#[derive(Serialize)]
struct Summary<'a> {
    source: &'a str,
    format: String,
    entities: usize,
    spawns: usize,
    pickups: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let map = options.search.path()?.load(&options.file)?;
    let level = map.unchecked_level(Mode::default());
    let (entities, spawns, pickups) = (map.entities().len(), level.spawns.len(), level.pickups.len());
    let summary = Summary { source: &map.source, format: map.format().to_string(), entities, spawns, pickups };
    output::report(options.search.json, &summary, || {
        format!(
            "{}\n{}: {entities} entities, {spawns} spawn points, {pickups} pickups",
            printable(&map.source),
            summary.format
        )
    })
}

pub fn list(options: &ListOptions) -> Result<()> {
    let names = options.search.path()?.names();
    output::report(options.search.json, &names, || names.iter().map(|name| printable(name) + "\n").collect())
}
