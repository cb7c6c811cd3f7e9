use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use console::style;
use fragmind_bot::Venue;
use fragmind_check::{Finding, FloorPlan, Lint, Severity, lint};
use fragmind_formats::{Format, WaypointFile};
use fragmind_support::text::printable;
use serde::Serialize;

use crate::output::{self, counted};
use crate::outputs::{self, Force};
use crate::setup::Setup;

#[derive(Args)]
pub struct Options {
    /// A map with waypoints, or a waypoint file
    file: String,
    /// Draw the waypoints and their links, with the findings in red
    #[arg(long, value_name = "FILE.svg", value_parser = outputs::svg_path)]
    plan: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Serialize)]
struct Summary<'a> {
    source: &'a str,
    waypoints: usize,
    findings: Vec<Row<'a>>,
    skipped: Vec<&'static str>,
    /// What reading the map has warned of, such as mistyped keys.
    faults: &'a [String],
}

#[derive(Serialize)]
struct Row<'a> {
    kind: &'static str,
    severity: &'static str,
    name: &'a str,
    line: Option<usize>,
    position: [f32; 3],
    message: &'a str,
    remedy: &'static str,
}

/// What is to be checked.
struct Subject {
    file: Option<WaypointFile>,
    /// Waypoints whose map cannot be found have none.
    venue: Option<Venue>,
    faults: Vec<String>,
    inputs: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let Subject { file, venue, faults, inputs } = load(options)?;
    let plan_file = outputs::checked_plan(options.plan.as_deref(), options.force, &inputs)?;
    let (source, waypoints) =
        file.map_or((options.file.clone(), Default::default()), |file| (file.source, file.waypoints));
    let Lint { findings, skipped } = lint(&waypoints, venue.as_ref());
    if let Some(plan_file) = plan_file {
        let venue = venue
            .as_ref()
            .ok_or(anyhow::anyhow!("there is no geometry to draw; name the map, and this file with --waypoints"))?;
        let mut plan = FloorPlan::new(venue);
        plan.waypoints(&waypoints);
        findings.iter().for_each(|finding| plan.mark(finding.position, false, "finding"));
        plan_file.save_checked(plan.to_svg())?;
    }
    if waypoints.is_empty()
        && venue.as_ref().is_none_or(|venue| {
            venue.level.devices.iter().all(|device| device.connections.is_empty() && device.spawn.is_none())
        })
    {
        output::warn(&format!("{} has no waypoints; `fragmind convert` writes some to start from", printable(&source)));
    }
    let skipped: Vec<&str> = skipped.iter().map(|rule| rule.name).collect();
    if !skipped.is_empty() {
        output::warn(&format!("there is no geometry, so these checks were skipped: {}", skipped.join(", ")));
    }
    let count = |severity: Severity| findings.iter().filter(|finding| finding.rule.severity == severity).count();
    let summary = Summary {
        source: &source,
        waypoints: waypoints.live().count(),
        findings: findings.iter().map(row).collect(),
        skipped,
        faults: &faults,
    };
    output::report(options.setup.json, &summary, || {
        let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
            .map(|severity| counted(count(severity), severity.name()));
        let findings: String = findings.iter().map(|finding| describe(finding, &source)).collect();
        let slips = if faults.is_empty() {
            String::new()
        } else {
            format!("; and {} in the map", counted(faults.len(), "fault"))
        };
        format!("{findings}{}: {errors}, {warnings}, {notes}{slips}", counted(summary.waypoints, "waypoint"))
    })?;
    ensure!(count(Severity::Error) == 0, "lint found {}", counted(count(Severity::Error), "error"));
    Ok(())
}

/// A file without geometry is checked against the map that it is named after, if that can be found.
fn load(options: &Options) -> Result<Subject> {
    let (setup, search) = (&options.setup, options.setup.search.path()?);
    let mut map = match WaypointFile::open(Path::new(&options.file)).transpose()? {
        Some(file) => match search.map_for(&file) {
            Some(map) => map?,
            None if setup.waypoints.is_some() => {
                bail!("{} is a waypoint file; name the map first", printable(&file.source))
            }
            None => {
                let inputs = vec![PathBuf::from(&file.source)];
                return Ok(Subject { file: Some(file), venue: None, faults: Vec::new(), inputs });
            }
        },
        None => search.open(&options.file).map(|opened| match opened.format() {
            Format::Entities => search
                .load(&options.file)
                .ok()
                .or_else(|| search.map_for(opened.waypoints.as_ref()?)?.ok())
                .unwrap_or(opened),
            _ => opened,
        })?,
    };
    setup.lay_waypoints_over(&mut map)?;
    let venue = (map.format() != Format::Entities).then(|| setup.venue_of(&map)).transpose()?;
    let faults = map.faults();
    faults.iter().filter(|_| venue.is_none()).for_each(|fault| output::warn(fault));
    let inputs = setup.inputs(&map);
    Ok(Subject { file: map.waypoints, venue, faults, inputs })
}

fn row(finding: &Finding) -> Row<'_> {
    let Finding { rule, name, line, position, problem, remedy } = finding;
    Row {
        kind: rule.name,
        severity: rule.severity.name(),
        name,
        line: *line,
        position: (*position).into(),
        message: problem,
        remedy,
    }
}

/// In the form that compilers use, so that editors can jump to the line.
fn describe(finding: &Finding, source: &str) -> String {
    let Row { kind, severity, name, line, position: [x, y, z], message, remedy } = row(finding);
    let label = style(format!("{severity}[{kind}]")).bold();
    let label = [label.clone().red(), label.clone().yellow(), label.cyan()][finding.rule.severity as usize].to_string();
    let line = line.map_or(String::new(), |line| format!(":{line}"));
    format!(
        "{}{line}: {label}: {} at {x:.0} {y:.0} {z:.0}: {message}\n    {}\n",
        printable(source),
        printable(name),
        style(remedy).dim()
    )
}
