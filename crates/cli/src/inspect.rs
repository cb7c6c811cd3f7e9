//! Looking at maps without playing them.

use std::collections::BTreeMap;

use std::path::Path;

use anyhow::Result;
use clap::Args;
use fragmind_formats::WaypointFile;
use fragmind_support::text::printable;
use fragmind_world::{Marks, Waypoint, Waypoints};
use serde::Serialize;

use crate::output;
use crate::setup::Search;

#[derive(Args)]
pub struct Options {
    /// A map or waypoint file, a built-in map, or the name of a map in the games' folders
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

#[derive(Default, Serialize)]
struct Summary<'a> {
    source: &'a str,
    format: String,
    game: Option<&'a str>,
    /// That a waypoint file is for.
    map: Option<&'a str>,
    entities: usize,
    spawns: usize,
    pickups: usize,
    #[serde(flatten)]
    counts: BTreeMap<&'static str, usize>,
    liquids: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(file) = WaypointFile::open(Path::new(&options.file)) {
        let WaypointFile { source, format, waypoints, .. } = &file?;
        let (counts, map) = (waypoint_counts(waypoints), waypoints.map.as_deref());
        let summary = Summary { source, format: format.to_string(), map, counts: counts.into(), ..Summary::default() };
        let purpose = map.map_or(String::new(), |map| format!(", for {}", printable(map)));
        return output::report(options.common.json, &summary, || {
            format!("{}\nWaypoints ({format}){purpose}\n{}", printable(source), rows(counts))
        });
    }
    let map = options.common.search.path()?.open(&options.file)?;
    let waypoints = waypoint_counts(&map.own_waypoints());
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
        game: Some(map.game()),
        map: None,
        entities: map.entities().len(),
        spawns: found.deathmatch_spawns + found.team_spawns,
        pickups: found.weapons + found.items,
        counts: counts.into_iter().chain(waypoints).collect(),
        liquids: geometry.liquids.iter_names().map(|(name, _)| name.to_lowercase()).collect(),
    };
    map.faults().iter().for_each(|fault| output::warn(fault));
    output::report(options.common.json, &summary, || {
        let rows = rows([("entities", summary.entities)].into_iter().chain(counts).chain(waypoints));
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
            map.game()
        )
    })
}

fn rows(counts: impl IntoIterator<Item = (&'static str, usize)>) -> String {
    let rows = counts.into_iter().filter(|&(_, count)| count > 0);
    rows.map(|(name, count)| format!("  {:<18}{count:>7}\n", name.replace('_', " "))).collect()
}

/// As they are stored, with deleted points and with links that repeat or lead nowhere.
fn waypoint_counts(waypoints: &Waypoints) -> [(&'static str, usize); 11] {
    let count = |has: &dyn Fn(&Waypoint) -> bool| waypoints.points().iter().filter(|point| has(point)).count();
    let marked = |mark: Marks| count(&|point| point.marks.contains(mark));
    [
        ("waypoints", waypoints.points().len()),
        ("links", waypoints.stored_link_count()),
        ("deleted_points", marked(Marks::DELETED)),
        (
            "endpoints",
            count(&|point| point.is_live() && (point.targets.is_empty() || point.marks.contains(Marks::MAY_END))),
        ),
        ("branches", count(&|point| point.targets.len() > 1 || point.marks.contains(Marks::MAY_END))),
        ("item_points", count(&|point| point.item_code != 0)),
        ("item_names", count(&|point| point.entity.is_some())),
        ("jumps", count(&|point| point.jump_speed.is_some() || point.marks.contains(Marks::JUMP))),
        ("floor_buttons", marked(Marks::PRESS)),
        ("camps", marked(Marks::CAMP)),
        ("swims", marked(Marks::SWIM)),
    ]
}

pub fn list(options: &ListOptions) -> Result<()> {
    let names = options.search.path()?.names();
    output::report(options.json, &names, || names.iter().map(|name| printable(name) + "\n").collect())
}
