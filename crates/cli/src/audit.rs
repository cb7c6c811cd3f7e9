use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use fragmind_check::{FloorPlan, audit};
use fragmind_support::text::printable;
use serde::Serialize;

use crate::output::{self, progress_bar};
use crate::outputs::{self, Force};
use crate::setup::Setup;

#[derive(Args)]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    map: String,
    /// Draw the ways that the bot went, with the unreached pickups in red
    #[arg(long, value_name = "FILE.svg", value_parser = outputs::svg_path)]
    plan: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    setup: Setup,
}

#[derive(Serialize)]
struct Summary<'a> {
    map: &'a str,
    pickups: usize,
    reached: usize,
    unreached: Vec<Unreached<'a>>,
}

#[derive(Serialize)]
struct Unreached<'a> {
    classname: &'a str,
    origin: [f32; 3],
    why: String,
}

pub fn run(options: &Options) -> Result<()> {
    let map = options.setup.map(&options.map)?;
    let plan_file = outputs::checked_plan(options.plan.as_deref(), options.force, &options.setup.inputs(&map))?;
    let venue = Arc::new(options.setup.venue_of(&map)?);
    let pickups = venue.level.loose_pickups();
    let bar = progress_bar("Walking to each pickup", pickups.len() as u64);
    let visits = audit(&venue, &|| bar.inc(1));
    bar.finish_and_clear();
    if let Some(plan_file) = plan_file {
        let mut plan = FloorPlan::new(&venue);
        visits.iter().for_each(|visit| plan.trail(&visit.trail, 0.7));
        for (pickup, is_reached) in pickups.iter().zip(visits.iter().map(|visit| visit.result.is_ok())) {
            plan.mark(pickup.origin, is_reached, if is_reached { "pickup reached" } else { "pickup not reached" });
        }
        plan_file.save_checked(plan.to_svg())?;
    }
    let unreached = pickups.iter().zip(&visits).filter_map(|(pickup, visit)| {
        Some(Unreached {
            classname: &pickup.classname,
            origin: pickup.placed.into(),
            why: visit.result.as_ref().err()?.to_string(),
        })
    });
    let unreached: Vec<Unreached<'_>> = unreached.collect();
    let summary =
        Summary { map: &venue.level.name, pickups: pickups.len(), reached: pickups.len() - unreached.len(), unreached };
    output::report(options.setup.json, &summary, || {
        let row = |Unreached { classname, origin: [x, y, z], why }: &Unreached<'_>| {
            format!("  {:<24} {:<20} {why}\n", printable(classname), format!("{x:.0} {y:.0} {z:.0}"))
        };
        let rows: String = summary.unreached.iter().map(row).collect();
        format!("{}: a bot reached {} of {} pickups\n{rows}", summary.map, summary.reached, summary.pickups)
    })
}
