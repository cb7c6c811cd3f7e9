//! `fragmind convert`: writes waypoints in another format.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use fragmind_formats::{Map, WaypointFile, WaypointFormat};
use fragmind_support::text::printable;
use fragmind_world::Waypoints;
use serde::Serialize;

use crate::options::Setup;
use crate::output_files::{Force, Output};
use crate::terminal::{self, counted};

#[derive(Args)]
pub struct Options {
    /// A waypoint file, or a map. One without waypoints gets pathways laid out for it
    input: String,
    /// Its ending chooses the format: .waypoints, .map (a fragment), .ent, .bsp (a copy), .gbw,
    /// .wpt or .HPB_wpt
    output: PathBuf,
    /// The map that they are for, and that a .bsp or .ent is a copy of [default: the input, if that
    /// is a map]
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

/// The waypoints that are to be written.
struct Input {
    waypoints: Waypoints,
    /// They came from this file, or else were laid out from the navigation.
    source: Option<String>,
    /// This is set if the input was a map.
    map: Option<Map>,
}

pub fn run(options: &Options) -> Result<()> {
    let path = &options.output;
    let shown_path = printable(&path.display().to_string());
    let format =
        WaypointFormat::for_file(path).map_err(|error| anyhow!("{shown_path}: {error}"))?;
    let Input {
        mut waypoints,
        source,
        map: input_map,
    } = read_input(options)?;
    let named_map = match &options.map {
        Some(name) => Some(options.setup.search.path()?.load(name)?),
        None => None,
    };
    let output_file = checked_output(options, format, input_map.iter().chain(&named_map))?;

    let map = named_map.or(input_map);
    let is_generated = source.is_none();
    let is_for_another_map = options.map.is_some() && waypoints.map.is_some();
    if is_generated || is_for_another_map {
        waypoints.map = map.as_ref().map(|map| map.name.clone());
    }
    let map_name = match &map {
        Some(map) => map.name.clone(),
        None => path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
    };
    let bytes = format
        .write(&waypoints, map.as_ref(), &map_name)
        .map_err(|error| anyhow!("{shown_path}: {}", printable(&format!("{error}"))))?;
    output_file.save(bytes)?;

    let summary = Summary {
        format: format.to_string(),
        waypoints: waypoints.points().len(),
        links: waypoints.stored_link_count(),
        generated: is_generated,
        lost: format.losses(&waypoints, map.as_ref()),
    };
    if !summary.lost.is_empty() {
        terminal::warn(&format!(
            "{shown_path} has no place for {}",
            summary.lost.join("; ")
        ));
    }
    terminal::report(options.setup.json, &summary, || {
        describe(&summary, &shown_path, source.as_deref())
    })
}

fn read_input(options: &Options) -> Result<Input> {
    if let Some(file) = WaypointFile::open(Path::new(&options.input)).transpose()? {
        return Ok(Input {
            waypoints: file.waypoints,
            source: Some(file.source),
            map: None,
        });
    }
    let mut map = options.setup.search.path()?.open(&options.input)?;
    options.setup.apply_waypoints_option(&mut map)?;
    if options.generate {
        map.waypoints = None;
    }
    let Some(file) = map.waypoints.take() else {
        let waypoints = options.setup.build_venue(&map)?.pathways().clone();
        return Ok(Input {
            waypoints,
            source: None,
            map: Some(map),
        });
    };
    for fault in &file.faults {
        terminal::warn(&printable(&format!("{}: {fault}", file.source)));
    }
    Ok(Input {
        waypoints: file.waypoints,
        source: Some(file.source),
        map: Some(map),
    })
}

/// Waypoints may be written over their own file, and a compiled map over the one that it is a copy
/// of. No other input may be replaced.
fn checked_output<'a>(
    options: &Options,
    format: WaypointFormat,
    maps: impl Iterator<Item = &'a Map>,
) -> Result<Output> {
    let mut inputs = Vec::from_iter(options.setup.engine.game_file());
    inputs.extend(maps.flat_map(|map| map.files.clone()));
    inputs.retain(|input| !WaypointFile::is_replaceable(input, format));
    let output_file = Output::edited("convert", &options.output, options.force);
    output_file.check_against(&inputs)?;
    Ok(output_file)
}

fn describe(summary: &Summary, shown_path: &str, source: Option<&str>) -> String {
    let points = counted(summary.waypoints, "waypoint");
    let links = counted(summary.links, "link");
    match source {
        Some(source) => format!(
            "{shown_path}: {points} and {links} from {}",
            printable(source)
        ),
        None => format!("{shown_path}: {points} and {links}, laid out from the navigation"),
    }
}
