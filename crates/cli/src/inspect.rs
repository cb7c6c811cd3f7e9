//! Looking at maps without playing them.

use std::collections::BTreeMap;

use anyhow::Result;
use clap::Args;

use fragmind_world::text::printable;
use serde::Serialize;

use crate::output;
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
    game: &'a str,
    entities: usize,
    spawns: usize,
    pickups: usize,
    #[serde(flatten)]
    counts: BTreeMap<&'static str, usize>,
    liquids: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let map = options.common.search.path()?.open(&options.file)?;
    let (found, geometry) = (map.counts(), map.geometry());
    let counts = [
        ("deathmatch_spawns", found.deathmatch_spawns),
        ("team_spawns", found.team_spawns),
        ("weapons", found.weapons),
        ("items", found.items),
        ("teleporters", found.teleporters),
        ("pushers", found.pushers),
        ("lifts", found.lifts),
        ("doors", found.doors),
        ("ladders", found.ladders),
        ("breakables", found.breakables),
        ("brushes", geometry.brushes),
        ("displacements", geometry.displacements),
        ("triangles", geometry.triangles),
        ("lzma_lumps", geometry.compressed_lumps),
        ("unloaded_props", found.props),
    ];
    let summary = Summary {
        source: &map.source,
        format: map.format().to_string(),
        game: map.game(),
        entities: map.entities().len(),
        spawns: found.deathmatch_spawns + found.team_spawns,
        pickups: found.weapons + found.items,
        counts: counts.into(),
        liquids: geometry.liquids.iter_names().map(|(name, _)| name.to_lowercase()).collect(),
    };
    map.faults().iter().for_each(|fault| output::warn(fault));
    output::report(options.common.json, &summary, || {
        let rows = [("entities", summary.entities)].into_iter().chain(counts).filter(|&(_, count)| count > 0);
        let rows: String = rows.map(|(name, count)| format!("  {:<18}{count:>7}\n", name.replace('_', " "))).collect();
        let liquids = if summary.liquids.is_empty() {
            String::new()
        } else {
            format!("  liquids: {}", summary.liquids.join(", "))
        };
        format!(
            "{}\n{} ({}), for {}\n{rows}{liquids}",
            printable(&map.source),
            map.format().description(),
            summary.format,
            summary.game
        )
    })
}

pub fn list(options: &ListOptions) -> Result<()> {
    let names = options.search.path()?.names();
    output::report(options.json, &names, || names.iter().map(|name| printable(name) + "\n").collect())
}
