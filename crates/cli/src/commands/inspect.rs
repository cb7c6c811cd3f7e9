//! `fragmind inspect`: counts what a map or a waypoint file holds.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use clap::Args;
use fragmind_formats::{Map, WaypointFile};
use fragmind_support::text::printable;
use fragmind_world::{Marks, Waypoint, Waypoints};
use serde::Serialize;

use crate::options::MapSearch;
use crate::terminal;

/// Each count has its key in the JSON. They are in the order in which they are printed.
type Counts = Vec<(&'static str, usize)>;

#[derive(Args)]
pub struct Options {
    /// A map or waypoint file, a built-in map, or the name of a map in the games' folders
    file: String,
    #[command(flatten)]
    search: MapSearch,
    /// Print the result as one JSON value
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Summary<'a> {
    source: &'a str,
    format: String,
    game: Option<&'a str>,
    /// A waypoint file may name the map that it is for.
    map: Option<&'a str>,
    entities: usize,
    spawns: usize,
    pickups: usize,
    #[serde(flatten)]
    counts: BTreeMap<&'static str, usize>,
    liquids: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    match WaypointFile::open(Path::new(&options.file)) {
        Some(file) => report_waypoint_file(&file?, options.json),
        None => report_map(&options.search.path()?.open(&options.file)?, options.json),
    }
}

fn report_waypoint_file(file: &WaypointFile, as_json: bool) -> Result<()> {
    let counts = waypoint_counts(&file.waypoints);
    let summary = Summary {
        source: &file.source,
        format: file.format.to_string(),
        map: file.waypoints.map.as_deref(),
        counts: counts.iter().copied().collect(),
        ..Summary::default()
    };
    terminal::report(as_json, &summary, || {
        let for_map = summary
            .map
            .map_or(String::new(), |map| format!(", for {}", printable(map)));
        format!(
            "{}\nWaypoints ({}){for_map}\n{}",
            printable(&file.source),
            file.format,
            table(&counts)
        )
    })
}

fn report_map(map: &Map, as_json: bool) -> Result<()> {
    let entities = map.counts();
    let mut counts = map_counts(map);
    counts.extend(waypoint_counts(&map.embedded_waypoints()));
    let summary = Summary {
        source: &map.source,
        format: map.format().to_string(),
        game: Some(map.game_name()),
        map: None,
        entities: map.entities().len(),
        spawns: entities.deathmatch_spawns + entities.team_spawns,
        pickups: entities.weapons + entities.items,
        counts: counts.iter().copied().collect(),
        liquids: map
            .geometry()
            .liquids
            .iter_names()
            .map(|(name, _)| name.to_lowercase())
            .collect(),
    };
    terminal::warn_all(map.faults());
    terminal::report(as_json, &summary, || {
        let mut text = format!("{}\n", printable(&map.source));
        text += &format!(
            "{} ({}), for {}\n",
            map.format().description(),
            summary.format,
            map.game_name()
        );
        text += &table(&[("entities", summary.entities)]);
        text += &table(&counts);
        if !summary.liquids.is_empty() {
            text += &format!("  liquids: {}", summary.liquids.join(", "));
        }
        text
    })
}

/// Lists the counts that are not zero.
fn table(counts: &[(&str, usize)]) -> String {
    let rows = counts.iter().filter(|&&(_, count)| count > 0);
    rows.map(|(name, count)| format!("  {:<18}{count:>7}\n", name.replace('_', " ")))
        .collect()
}

fn map_counts(map: &Map) -> Counts {
    let entities = map.counts();
    let geometry = map.geometry();
    vec![
        ("deathmatch_spawns", entities.deathmatch_spawns),
        ("team_spawns", entities.team_spawns),
        ("weapons", entities.weapons),
        ("items", entities.items),
        ("teleporters", entities.teleporters),
        ("pushers", entities.pushers),
        ("lifts", entities.lifts),
        ("doors", entities.doors),
        ("ladders", entities.ladders),
        ("breakables", entities.breakables),
        ("brushes", geometry.brushes),
        ("displacements", geometry.displacements),
        ("triangles", geometry.triangles),
        ("lzma_lumps", geometry.compressed_lumps),
        ("unloaded_props", entities.props),
    ]
}

/// Counts the points as they are stored, with deleted ones and with links that repeat or lead
/// nowhere.
fn waypoint_counts(waypoints: &Waypoints) -> Counts {
    let points = waypoints.points();
    let count =
        |is_counted: fn(&Waypoint) -> bool| points.iter().filter(|point| is_counted(point)).count();
    let marked = |mark: Marks| {
        points
            .iter()
            .filter(|point| point.marks.contains(mark))
            .count()
    };
    vec![
        ("waypoints", points.len()),
        ("links", waypoints.stored_link_count()),
        ("deleted_points", marked(Marks::DELETED)),
        ("endpoints", count(is_endpoint)),
        (
            "branches",
            count(|point| point.targets.len() > 1 || point.marks.contains(Marks::MAY_END)),
        ),
        ("item_points", count(|point| point.item_code != 0)),
        ("item_names", count(|point| point.entity.is_some())),
        (
            "jumps",
            count(|point| point.jump_speed.is_some() || point.marks.contains(Marks::JUMP)),
        ),
        ("floor_buttons", marked(Marks::PRESS)),
        ("camps", marked(Marks::CAMP)),
        ("swims", marked(Marks::SWIM)),
    ]
}

fn is_endpoint(point: &Waypoint) -> bool {
    point.is_live() && (point.targets.is_empty() || point.marks.contains(Marks::MAY_END))
}
