//! `fragmind audit`: whether a map is playable, and which pickups a bot can really walk to.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use fragmind_bot::Venue;
use fragmind_check::{FloorPlan, PickupTrip, Verdict, audit};
use fragmind_support::text::printable;
use fragmind_world::{Provenance, Vec3};
use serde::Serialize;

use crate::options::Setup;
use crate::output_files::{self, Force};
use crate::terminal::{self, progress_bar};

const TRAIL_OPACITY: f32 = 0.7;

#[derive(Args)]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    map: String,
    /// Draw the ways that the bot went, with the unreached pickups in red
    #[arg(long, value_name = "FILE.svg", value_parser = output_files::svg_path)]
    plan: Option<PathBuf>,
    /// Exit with 1 unless the map is playable and every pickup is reached
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Serialize)]
struct Summary<'a> {
    map: &'a str,
    mode: &'static str,
    pickups: usize,
    reached: usize,
    unreached: Vec<Remark<'a>>,
    /// These were reached, but only by a trick.
    tricks: Vec<Remark<'a>>,
    /// The game never spawns these, so they are not counted.
    left_out: Vec<Remark<'a>>,
    #[serde(flatten)]
    verdict: Verdict,
}

/// A pickup that the summary lists, with the reason why.
#[derive(Serialize)]
struct Remark<'a> {
    classname: &'a str,
    origin: Vec3,
    why: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<&'static str>,
}

pub fn run(options: &Options) -> Result<()> {
    let map = options.setup.load_map(&options.map)?;
    let plan_file = output_files::checked_plan(
        options.plan.as_deref(),
        options.force,
        &options.setup.inputs(&map),
    )?;
    let venue = Arc::new(options.setup.build_venue(&map)?);

    let bar = progress_bar(
        "Walking to each pickup",
        venue.counted_pickups().count() as u64,
    );
    let trips = audit(&venue, &|| bar.inc(1));
    bar.finish_and_clear();

    if let Some(plan_file) = plan_file {
        plan_file.save_keeping_backup(draw_plan(&venue, &trips))?;
    }
    let summary = summarise(&venue, &trips);
    terminal::report(options.setup.json, &summary, || {
        describe(&summary, &venue.level.provenance)
    })?;
    if options.strict {
        ensure!(summary.verdict.playable, "the map is not playable");
        ensure!(summary.unreached.is_empty(), "not every pickup was reached");
    }
    Ok(())
}

fn summarise<'a>(venue: &'a Arc<Venue>, trips: &[PickupTrip]) -> Summary<'a> {
    let remark = |pickup: usize, why: &str| Remark {
        classname: &venue.level.pickups[pickup].classname,
        origin: venue.level.pickups[pickup].map_origin,
        why: why.to_owned(),
        needs: None,
    };
    let mut unreached = Vec::new();
    let mut tricks = Vec::new();
    for trip in trips {
        if let Err(reason) = &trip.result {
            unreached.push(remark(trip.pickup, reason));
        } else if let Some(trick) = venue.nav.trick_needed(trip.pickup) {
            let name = trick.link_kind().name();
            let why = format!("reached, but only by a {}", name.replace('_', " "));
            tricks.push(Remark {
                needs: Some(name),
                ..remark(trip.pickup, &why)
            });
        }
    }
    let if_left_out = |pickup: usize| Some(remark(pickup, venue.why_never_spawned(pickup)?));
    Summary {
        map: &venue.level.name,
        mode: venue.mode.name(),
        pickups: trips.len(),
        reached: trips.len() - unreached.len(),
        unreached,
        tricks,
        left_out: (0..venue.level.loose_pickups().len())
            .filter_map(if_left_out)
            .collect(),
        verdict: Verdict::of(venue),
    }
}

fn draw_plan(venue: &Venue, trips: &[PickupTrip]) -> String {
    let mut plan = FloorPlan::new(venue);
    for trip in trips {
        plan.draw_trail(&trip.trail, TRAIL_OPACITY);
    }
    for trip in trips {
        let is_reached = trip.result.is_ok();
        let label = if is_reached {
            "pickup reached"
        } else {
            "pickup not reached"
        };
        plan.draw_mark(venue.level.pickups[trip.pickup].origin, is_reached, label);
    }
    plan.to_svg()
}

fn describe(summary: &Summary<'_>, provenance: &Provenance) -> String {
    let mut text = format!(
        "{}: a bot reached {} of {} pickups\n",
        summary.map, summary.reached, summary.pickups
    );
    for remark in summary.unreached.iter().chain(&summary.tricks) {
        let position = provenance.coordinates(remark.origin);
        text += &format!(
            "  {:<24} {position:<20} {}\n",
            printable(remark.classname),
            remark.why
        );
    }
    if !summary.left_out.is_empty() {
        text += &format!(
            "Not counted, as the game never spawns them: {}.\n",
            summary.left_out.len()
        );
    }
    text + &terminal::describe_verdict(&summary.verdict, "")
}
