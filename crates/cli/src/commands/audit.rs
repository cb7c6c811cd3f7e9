//! `fragmind audit`: which pickups a bot can really walk to.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use fragmind_bot::Venue;
use fragmind_check::{FloorPlan, PickupTrip, audit};
use fragmind_support::text::printable;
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
    /// These were reached, but only by a trick.
    tricks: Vec<ReachedByTrick<'a>>,
}

#[derive(Serialize)]
struct ReachedByTrick<'a> {
    classname: &'a str,
    origin: [f32; 3],
    needs: &'static str,
}

#[derive(Serialize)]
struct Unreached<'a> {
    classname: &'a str,
    origin: [f32; 3],
    why: String,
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
        venue.level.loose_pickups().len() as u64,
    );
    let visits = audit(&venue, &|| bar.inc(1));
    bar.finish_and_clear();

    if let Some(plan_file) = plan_file {
        plan_file.save_keeping_backup(draw_plan(&venue, &visits))?;
    }
    let summary = summarise(&venue, &visits);
    terminal::report(options.setup.json, &summary, || describe(&summary))
}

/// There is one visit for each loose pickup, in the same order.
fn summarise<'a>(venue: &'a Venue, visits: &[PickupTrip]) -> Summary<'a> {
    let mut unreached = Vec::new();
    let mut tricks = Vec::new();
    for (index, (pickup, visit)) in venue.level.loose_pickups().iter().zip(visits).enumerate() {
        if let Err(reason) = &visit.result {
            unreached.push(Unreached {
                classname: &pickup.classname,
                origin: pickup.map_origin.into(),
                why: reason.to_string(),
            });
        } else if let Some(trick) = venue.nav.trick_needed(index) {
            tricks.push(ReachedByTrick {
                classname: &pickup.classname,
                origin: pickup.map_origin.into(),
                needs: trick.link_kind().name(),
            });
        }
    }
    Summary {
        map: &venue.level.name,
        pickups: visits.len(),
        reached: visits.len() - unreached.len(),
        unreached,
        tricks,
    }
}

fn draw_plan(venue: &Venue, visits: &[PickupTrip]) -> String {
    let mut plan = FloorPlan::new(venue);
    for visit in visits {
        plan.draw_trail(&visit.trail, TRAIL_OPACITY);
    }
    for (pickup, visit) in venue.level.loose_pickups().iter().zip(visits) {
        let is_reached = visit.result.is_ok();
        let label = if is_reached {
            "pickup reached"
        } else {
            "pickup not reached"
        };
        plan.draw_mark(pickup.origin, is_reached, label);
    }
    plan.to_svg()
}

fn describe(summary: &Summary<'_>) -> String {
    let mut text = format!(
        "{}: a bot reached {} of {} pickups\n",
        summary.map, summary.reached, summary.pickups
    );
    for pickup in &summary.unreached {
        text += &row(pickup.classname, pickup.origin, &pickup.why);
    }
    for pickup in &summary.tricks {
        let remark = format!("reached, but only by a {}", pickup.needs.replace('_', " "));
        text += &row(pickup.classname, pickup.origin, &remark);
    }
    text
}

fn row(classname: &str, [x, y, z]: [f32; 3], remark: &str) -> String {
    let position = format!("{x:.0} {y:.0} {z:.0}");
    format!("  {:<24} {position:<20} {remark}\n", printable(classname))
}
