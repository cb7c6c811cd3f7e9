//! `fragmind nav`: builds a map's navigation, counts it, and can bake it.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use fragmind_bot::Venue;
use fragmind_check::{FloorPlan, Verdict, is_plan};
use fragmind_nav::{LinkKind, Nav};
use serde::Serialize;

use crate::options::Setup;
use crate::output_files::{self, Force, Output};
use crate::terminal;

#[derive(Args)]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    map: String,
    /// Draw the areas and links
    #[arg(long, value_name = "FILE.svg", value_parser = output_files::svg_path)]
    plan: Option<PathBuf>,
    /// Write the navigation for a game to ship, and to give to the library with the same map and game
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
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
    let plan_file = options
        .plan
        .as_deref()
        .map(|path| Output::generated("--plan", path, is_plan, options.force));
    let baked_file = options
        .out
        .as_deref()
        .map(|path| Output::generated("--out", path, is_baked, options.force));
    output_files::check(
        plan_file.iter().chain(&baked_file),
        &options.setup.inputs(&map),
    )?;

    let venue = Arc::new(options.setup.build_venue(&map)?);
    terminal::warn_of_problems(&Verdict::of(&venue));
    if let Some(baked_file) = baked_file {
        baked_file.save_keeping_backup(venue.nav.to_bytes(&venue.level, &venue.game))?;
    }
    if let Some(plan_file) = plan_file {
        plan_file.save_keeping_backup(draw_plan(&venue))?;
    }

    let links = venue.nav.links();
    let count_of = |kind: LinkKind| links.clone().filter(|link| link.kind == kind).count();
    let counts: Vec<_> = LinkKind::ALL
        .iter()
        .map(|&kind| (kind.name(), count_of(kind)))
        .collect();
    let summary = Summary {
        map: &venue.level.name,
        areas: venue.nav.areas().count(),
        links: counts.iter().copied().collect(),
    };
    terminal::report(options.setup.json, &summary, || {
        let mut text = format!(
            "{}: {} areas, {} links\n",
            summary.map,
            summary.areas,
            links.count()
        );
        for (name, count) in counts {
            if count > 0 {
                text += &format!("{count:>8}  {name}\n");
            }
        }
        text
    })
}

fn is_baked(path: &Path) -> bool {
    File::open(path).is_ok_and(Nav::is_baked)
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
