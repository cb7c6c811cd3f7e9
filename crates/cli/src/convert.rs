use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use fragmind_formats::{Map, WaypointFile, WaypointFormat};
use fragmind_support::text::printable;
use fragmind_world::Waypoints;
use serde::Serialize;

use crate::output::{self, counted};
use crate::outputs::{Force, Output};
use crate::setup::Setup;

#[derive(Args)]
pub struct Options {
    /// A waypoint file, or a map. One without waypoints gets pathways laid out for it
    input: String,
    /// Its ending chooses the format: .waypoints, .map (a fragment), .ent, .bsp (a copy), .gbw, .wpt or .HPB_wpt
    output: PathBuf,
    /// The map that they are for, and that a .bsp or .ent is a copy of [default: the input, if that is a map]
    #[arg(long)]
    map: Option<String>,
    /// Lay out pathways afresh, even if the map has waypoints
    #[arg(long, conflicts_with = "waypoints")]
    generate: bool,
    #[command(flatten)]
    force: Force,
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

    let (source, mut waypoints, map) = read(options)?;
    let named_map =
        options.map.as_ref().map(|name| anyhow::Ok(options.setup.search.path()?.load(name)?)).transpose()?;
    let mut inputs = Vec::from_iter(options.setup.game_file());
    inputs.extend(map.iter().chain(&named_map).flat_map(|map| map.files.clone()));
    // Waypoints may be written over their own file, and a compiled map over the one that it is a copy of.
    inputs.retain(|input| !WaypointFile::is_replaceable(input, format));
    let output_file = Output::edited("convert", path, options.force);
    output_file.check_against(&inputs)?;

    let map = named_map.or(map);
    if source.is_none() || (options.map.is_some() && waypoints.map.is_some()) {
        waypoints.map = map.as_ref().map(|map| map.name.clone());
    }
    let name =
        map.as_ref().map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy(), |map| (&map.name).into());
    let bytes =
        format.write(&waypoints, map.as_ref(), &name).map_err(|problem| anyhow!("{shown}: {}", printable(&problem)))?;
    output_file.save(bytes)?;

    let (lost, generated) = (format.losses(&waypoints, map.as_ref()), source.is_none());
    if !lost.is_empty() {
        output::warn(&format!("{shown} has no place for {}", lost.join("; ")));
    }
    let (points, links) = (waypoints.points().len(), waypoints.stored_link_count());
    let summary = Summary { format: format.to_string(), waypoints: points, links, generated, lost };
    output::report(options.setup.json, &summary, || {
        let origin = source
            .map_or(", laid out from the navigation".to_owned(), |source| format!(" from {}", printable(&source)));
        format!("{shown}: {} and {}{origin}", counted(points, "waypoint"), counted(links, "link"))
    })
}

/// The file that the waypoints came from, unless they had to be made, the waypoints, and their map.
fn read(options: &Options) -> Result<(Option<String>, Waypoints, Option<Map>)> {
    if let Some(file) = WaypointFile::open(Path::new(&options.input)).transpose()? {
        return Ok((Some(file.source), file.waypoints, None));
    }
    let mut map = options.setup.search.path()?.open(&options.input)?;
    options.setup.lay_waypoints_over(&mut map)?;
    match map.waypoints.take().filter(|_| !options.generate) {
        Some(file) => {
            file.faults.iter().for_each(|fault| output::warn(&printable(&format!("{}: {fault}", file.source))));
            Ok((Some(file.source), file.waypoints, Some(map)))
        }
        None => Ok((None, options.setup.venue_of(&map)?.pathways().clone(), Some(map))),
    }
}
