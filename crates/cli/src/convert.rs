use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use fragmind_formats::{Map, WaypointFile, WaypointFormat};
use fragmind_world::Waypoints;
use fragmind_world::text::printable;
use serde::Serialize;

use crate::output::{self, WholeFile, counted};
use crate::setup::Setup;

#[derive(Args)]
pub struct Options {
    /// A waypoint file, or a map. One without waypoints gets pathways laid out for it
    input: String,
    /// Its ending chooses the format: .waypoints, .map (a fragment), .ent, .bsp (a copy), .gbw, .wpt or .HPB_wpt
    output: PathBuf,
    /// The map that a .bsp or .ent is a copy of [default: the input, if that is a map]
    #[arg(long)]
    map: Option<String>,
    /// Lay out pathways afresh, even if the map has waypoints
    #[arg(long, conflicts_with = "waypoints")]
    generate: bool,
    /// Replace the output even if it holds more than waypoints
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Serialize)]
struct Summary {
    format: String,
    waypoints: usize,
    links: usize,
    generated: bool,
    lost: Vec<&'static str>,
}

pub fn run(options: &Options) -> Result<()> {
    let (path, shown) = (&options.output, printable(&options.output.display().to_string()));
    let format = WaypointFormat::for_file(path).map_err(|problem| anyhow!("{shown}: {problem}"))?;
    let is_free = options.force || !path.is_file() || WaypointFile::is_all_of(path);
    ensure!(is_free, "{shown} exists and holds more than waypoints; choose another name, or give --force");

    let (waypoints, map, generated) = read(options)?;
    let map =
        options.map.as_ref().map(|name| anyhow::Ok(options.setup.search.path()?.load(name)?)).transpose()?.or(map);
    let name =
        map.as_ref().map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy(), |map| (&map.name).into());
    WholeFile::save(
        path,
        format.write(&waypoints, map.as_ref(), &name).map_err(|problem| anyhow!("{shown}: {problem}"))?,
    )?;

    let lost = format.losses(&waypoints);
    if !lost.is_empty() {
        output::warn(&format!("{shown} has no place for {}", lost.join("; ")));
    }
    let (points, links) = (waypoints.points().len(), waypoints.stored_link_count());
    let summary = Summary { format: format.to_string(), waypoints: points, links, generated, lost };
    output::report(options.setup.json, &summary, || {
        let origin = if generated { ", laid out from the navigation" } else { "" };
        format!("{shown}: {} and {}{origin}", counted(points, "waypoint"), counted(links, "link"))
    })
}

/// The waypoints, the map that they came from, and whether they had to be made.
fn read(options: &Options) -> Result<(Waypoints, Option<Map>, bool)> {
    if let Some(file) = WaypointFile::open(Path::new(&options.input)) {
        return Ok((file?.waypoints, None, false));
    }
    let mut map = options.setup.search.path()?.open(&options.input)?;
    options.setup.lay_waypoints_over(&mut map)?;
    match map.waypoints.take().filter(|_| !options.generate) {
        Some(file) => Ok((file.waypoints, Some(map), false)),
        None => Ok((options.setup.venue_of(&map)?.pathways().clone(), Some(map), true)),
    }
}
