//! Looking at maps without playing them.

use anyhow::Result;
use clap::Args;
use fragmind::Mode;
use fragmind_world::text::printable;
use serde::Serialize;

use crate::output::{self, counted};
use crate::setup::Search;

#[derive(Args)]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    file: String,
    #[command(flatten)]
    common: ListOptions,
}

#[derive(Args)]
pub struct ListOptions {
    #[command(flatten)]
    search: Search,
    /// Print the result as one JSON value
    #[arg(long)]
    json: bool,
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
    let map = options.common.search.path()?.load(&options.file)?;
    let level = map.unchecked_level(Mode::default());
    let (entities, spawns, pickups) = (map.entities().len(), level.spawns.len(), level.pickups.len());
    let summary = Summary { source: &map.source, format: map.format().to_string(), entities, spawns, pickups };
    output::report(options.common.json, &summary, || {
        let counts = [counted(spawns, "spawn point"), counted(pickups, "pickup")].join(", ");
        format!("{}\n{}: {counts}; entities: {entities}", printable(&map.source), map.format().description())
    })
}

pub fn list(options: &ListOptions) -> Result<()> {
    let names = options.search.path()?.names();
    output::report(options.json, &names, || names.iter().map(|name| printable(name) + "\n").collect())
}
