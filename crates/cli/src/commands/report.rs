//! `fragmind report`: the map report on one map, or on two versions of it side by side.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use fragmind::native::Mode;
use fragmind_arena::Limits;
use fragmind_check::{
    MatchStatistics, PlayedMatch, Verdict, comparison_html, is_report, report_html,
};
use fragmind_formats::Map;
use fragmind_support::text::printable;
use serde::Serialize;

use crate::headless_match::HeadlessMatch;
use crate::options::MatchOptions;
use crate::output_files::{self, Force, Output};
use crate::{signals, terminal};

/// On most maps this gives enough lives to judge each spawn point.
const USUAL_SECONDS: f64 = 30.0 * 60.0;

#[derive(Args)]
pub struct Options {
    /// Play the same match on this older version of the map, and show the two side by side
    #[arg(long, value_name = "OLD")]
    compare: Option<String>,
    /// The page to write [default: the map's name and .html, in the current folder]
    #[arg(short, long, value_name = "FILE.html", value_parser = output_files::html_path)]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    match_options: MatchOptions,
}

#[derive(Serialize)]
struct Summary<'a> {
    report: String,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

struct Trial {
    headless: HeadlessMatch,
    statistics: MatchStatistics,
}

impl Trial {
    fn play(map: Map, options: &MatchOptions) -> Result<Self> {
        let usual_limits = |_: Mode| Limits {
            score: None,
            seconds: Some(USUAL_SECONDS),
        };
        let mut headless = HeadlessMatch::new(map, options, usual_limits)?;
        let mut statistics = MatchStatistics::default();
        headless.play(|arena| {
            let events = Vec::from_iter(arena.state.drain_events());
            statistics.record_tick(&arena.state, &events);
            Ok(())
        })?;
        ensure!(!signals::is_interrupted(), "the match was interrupted");
        Ok(Self {
            headless,
            statistics,
        })
    }

    fn played(&self) -> PlayedMatch<'_> {
        PlayedMatch {
            arena: &self.headless.arena,
            statistics: &self.statistics,
            verdict: &self.headless.verdict,
        }
    }
}

pub fn run(options: &Options) -> Result<()> {
    let match_options = &options.match_options;
    let map = match_options.setup.load_map(&match_options.map)?;
    let old_map = options
        .compare
        .as_ref()
        .map(|name| match_options.setup.load_map(name))
        .transpose()?;
    let path = options
        .output
        .clone()
        .unwrap_or_else(|| format!("{}.html", map.name).into());
    let output = Output::generated("--output", &path, is_report, options.force);
    let inputs = Vec::from_iter(
        old_map
            .iter()
            .chain([&map])
            .flat_map(|map| match_options.inputs(map)),
    );
    output_files::check([&output], &inputs)?;

    signals::catch()?;
    let trial = Trial::play(map, match_options)?;
    let page = match options.compare.as_deref().zip(old_map) {
        Some((old_name, old_map)) => {
            let old_trial = Trial::play(old_map, match_options)?;
            comparison_html(
                [old_name, &match_options.map],
                [old_trial.played(), trial.played()],
            )
        }
        None => report_html(trial.played()),
    };
    output.save_keeping_backup(page)?;

    let summary = Summary {
        report: path.display().to_string(),
        verdict: &trial.headless.verdict,
    };
    terminal::report(match_options.setup.json, &summary, || {
        format!(
            "{}\nThe report is in {}.\n",
            summary.verdict.headline(),
            printable(&summary.report)
        )
    })
}
