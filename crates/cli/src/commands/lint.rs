//! `fragmind lint`: checks a map's script and its waypoints.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use console::style;
use fragmind_bot::Venue;
use fragmind_check::{Finding, FloorPlan, LintReport, Severity, lint};
use fragmind_formats::{Map, MapFormat, SearchPath, WaypointFile};
use fragmind_support::text::printable;
use fragmind_world::Waypoints;
use serde::Serialize;

use crate::options::Setup;
use crate::output_files::{self, Force};
use crate::terminal::{self, counted};

#[derive(Args)]
pub struct Options {
    /// A map with waypoints, or a waypoint file
    file: String,
    /// Draw the waypoints and their links, with the findings in red
    #[arg(long, value_name = "FILE.svg", value_parser = output_files::svg_path)]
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
    /// These are the warnings of reading the map, such as of mistyped keys.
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
    source: String,
    waypoints: Waypoints,
    /// Waypoints whose map cannot be found have no venue.
    venue: Option<Venue>,
    map_faults: Vec<String>,
    inputs: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let subject = load(options)?;
    let plan_file =
        output_files::checked_plan(options.plan.as_deref(), options.force, &subject.inputs)?;
    let LintReport { findings, skipped } = lint(&subject.waypoints, subject.venue.as_ref());
    if let Some(plan_file) = plan_file {
        plan_file.save_keeping_backup(draw_plan(&subject, &findings)?)?;
    }

    let summary = Summary {
        source: &subject.source,
        waypoints: subject.waypoints.live().count(),
        findings: findings.iter().map(row).collect(),
        skipped: skipped.iter().map(|rule| rule.name).collect(),
        faults: &subject.map_faults,
    };
    if subject.waypoints.is_empty() && !subject.venue.as_ref().is_some_and(has_script) {
        let source = printable(&subject.source);
        terminal::warn(&format!(
            "{source} has no waypoints; `fragmind convert MAP OUTPUT` writes some to start from"
        ));
    }
    if !summary.skipped.is_empty() {
        terminal::warn(&format!(
            "there is no geometry, so these checks were skipped: {}",
            summary.skipped.join(", ")
        ));
    }
    terminal::report(options.setup.json, &summary, || {
        describe(&summary, &findings)
    })?;
    let errors = count(&findings, Severity::Error);
    ensure!(errors == 0, "lint found {}", counted(errors, "error"));
    Ok(())
}

/// A file without geometry is checked against the map that it is named after, if that can be found.
fn load(options: &Options) -> Result<Subject> {
    let search = options.setup.search.path()?;
    let Some(file) = WaypointFile::open(Path::new(&options.file)).transpose()? else {
        return subject_of_map(options, open_with_geometry(&search, &options.file)?);
    };
    if let Some(map) = search.load_map_for_waypoints(&file) {
        return subject_of_map(options, map?);
    }
    if options.setup.waypoints.is_some() {
        bail!(
            "{} is a waypoint file; name the map first",
            printable(&file.source)
        );
    }
    Ok(Subject {
        inputs: vec![PathBuf::from(&file.source)],
        source: file.source,
        waypoints: file.waypoints,
        venue: None,
        map_faults: Vec::new(),
    })
}

/// Opens a map. A file of entities alone is laid over its map, if that can be found.
fn open_with_geometry(search: &SearchPath, name: &str) -> Result<Map> {
    let opened = search.open(name)?;
    if opened.format() != MapFormat::Entities {
        return Ok(opened);
    }
    if let Ok(map) = search.load(name) {
        return Ok(map);
    }
    if let Some(file) = &opened.waypoints
        && let Some(Ok(map)) = search.load_map_for_waypoints(file)
    {
        return Ok(map);
    }
    Ok(opened)
}

fn subject_of_map(options: &Options, mut map: Map) -> Result<Subject> {
    options.setup.apply_waypoints_option(&mut map)?;
    let venue = if map.format() == MapFormat::Entities {
        // Building a venue would have given these warnings.
        terminal::warn_all(map.faults());
        None
    } else {
        Some(options.setup.build_venue(&map)?)
    };
    let mut subject = Subject {
        source: options.file.clone(),
        waypoints: Waypoints::default(),
        venue,
        map_faults: map.faults(),
        inputs: options.setup.inputs(&map),
    };
    if let Some(file) = map.waypoints {
        subject.source = file.source;
        subject.waypoints = file.waypoints;
    }
    Ok(subject)
}

fn has_script(venue: &Venue) -> bool {
    venue
        .level
        .logic_entities
        .iter()
        .any(|entity| !entity.connections.is_empty() || entity.spawn.is_some())
}

fn draw_plan(subject: &Subject, findings: &[Finding]) -> Result<String> {
    let venue = subject
        .venue
        .as_ref()
        .context("there is no geometry to draw; name the map, and this file with --waypoints")?;
    let mut plan = FloorPlan::new(venue);
    plan.draw_waypoints(&subject.waypoints);
    for finding in findings {
        plan.draw_mark(finding.position, false, "finding");
    }
    Ok(plan.to_svg())
}

fn count(findings: &[Finding], severity: Severity) -> usize {
    findings
        .iter()
        .filter(|finding| finding.rule.severity == severity)
        .count()
}

fn row(finding: &Finding) -> Row<'_> {
    let Finding {
        rule,
        name,
        line,
        position,
        problem,
        remedy,
    } = finding;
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

fn describe(summary: &Summary<'_>, findings: &[Finding]) -> String {
    let mut text: String = findings
        .iter()
        .map(|finding| describe_finding(finding, summary.source))
        .collect();
    let severities = [Severity::Error, Severity::Warning, Severity::Note];
    let totals = severities.map(|severity| counted(count(findings, severity), severity.name()));
    text += &format!(
        "{}: {}",
        counted(summary.waypoints, "waypoint"),
        totals.join(", ")
    );
    if !summary.faults.is_empty() {
        text += &format!(
            "; and {} in the map",
            counted(summary.faults.len(), "fault")
        );
    }
    text
}

/// Uses the form that compilers use, so that editors can jump to the line.
fn describe_finding(finding: &Finding, source: &str) -> String {
    let Row {
        kind,
        severity,
        name,
        line,
        position: [x, y, z],
        message,
        remedy,
    } = row(finding);
    let label = style(format!("{severity}[{kind}]")).bold();
    let label = match finding.rule.severity {
        Severity::Error => label.red(),
        Severity::Warning => label.yellow(),
        Severity::Note => label.cyan(),
    };
    let source = printable(source);
    let line = line.map_or(String::new(), |line| format!(":{line}"));
    let name = printable(name);
    format!(
        "{source}{line}: {label}: {name} at {x:.0} {y:.0} {z:.0}: {message}\n    {}\n",
        style(remedy).dim()
    )
}
