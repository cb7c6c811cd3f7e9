//! `fragmind nav`: builds a map's navigation and counts it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fragmind_bot::Venue;
use fragmind_check::FloorPlan;
use fragmind_nav::LinkKind;
use serde::Serialize;

use crate::options::Setup;
use crate::output_files::{self, Force};
use crate::terminal;

#[derive(Args)]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    map: String,
    /// Draw the areas and links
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
    areas: usize,
    links: BTreeMap<&'static str, usize>,
}

pub fn run(options: &Options) -> Result<()> {
    let map = options.setup.load_map(&options.map)?;
    let plan_file = output_files::checked_plan(
        options.plan.as_deref(),
        options.force,
        &options.setup.inputs(&map),
    )?;
    let venue = options.setup.build_venue(&map)?;
    if let Some(plan_file) = plan_file {
        plan_file.save_keeping_backup(draw_plan(&venue))?;
    }

    let links = venue.nav.links();
    let count_of = |kind: LinkKind| links.iter().filter(|link| link.kind == kind).count();
    let counts: Vec<_> = LinkKind::ALL
        .iter()
        .map(|&kind| (kind.name(), count_of(kind)))
        .collect();
    let summary = Summary {
        map: &venue.level.name,
        areas: venue.nav.areas().len(),
        links: counts.iter().copied().collect(),
    };
    terminal::report(options.setup.json, &summary, || {
        let mut text = format!(
            "{}: {} areas, {} links\n",
            summary.map,
            summary.areas,
            links.len()
        );
        for (name, count) in counts {
            if count > 0 {
                text += &format!("{count:>8}  {name}\n");
            }
        }
        text
    })
}

fn draw_plan(venue: &Venue) -> String {
    let mut plan = FloorPlan::new(venue);
    plan.draw_links();
    for (index, pickup) in venue.level.pickups.iter().enumerate() {
        let has_route = venue.nav.unreachable_reason(index).is_none();
        let label = if has_route {
            "pickup"
        } else {
            "pickup with no route"
        };
        plan.draw_mark(pickup.origin, has_route, label);
    }
    plan.to_svg()
}
