use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fragmind_check::FloorPlan;
use fragmind_nav::LinkKind;
use serde::Serialize;

use crate::output;
use crate::outputs::{self, Force};
use crate::setup::Setup;

#[derive(Args)]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    map: String,
    /// Draw the areas and links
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
    areas: usize,
    links: BTreeMap<&'static str, usize>,
}

pub fn run(options: &Options) -> Result<()> {
    let map = options.setup.map(&options.map)?;
    let plan_file = outputs::checked_plan(options.plan.as_deref(), options.force, &options.setup.inputs(&map))?;
    let venue = options.setup.venue_of(&map)?;
    if let Some(plan_file) = plan_file {
        let mut plan = FloorPlan::new(&venue);
        plan.links();
        for (index, pickup) in venue.level.pickups.iter().enumerate() {
            let has_route = venue.nav.obstacle(index).is_none();
            plan.mark(pickup.origin, has_route, if has_route { "pickup" } else { "pickup with no route" });
        }
        plan_file.save_checked(plan.to_svg())?;
    }
    let links = venue.nav.links();
    let counts = LinkKind::NAMED.map(|(kind, name)| (name, links.iter().filter(|link| link.kind == kind).count()));
    let summary = Summary { map: &venue.level.name, areas: venue.nav.areas().len(), links: counts.into() };
    output::report(options.setup.json, &summary, || {
        let rows: String = counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|(name, count)| format!("{count:>8}  {name}\n"))
            .collect();
        format!("{}: {} areas, {} links\n{rows}", summary.map, summary.areas, links.len())
    })
}
