//! The files that a match can be written to.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use fragmind_arena::{Arena, Event};
use fragmind_check::{Finding, MatchStatistics, PlayedMatch, Verdict, level_faults, report_html};
use fragmind_formats::recording::{self, Recorder};
use fragmind_team::HasEngine;

use crate::event_log::{self, EventLog};
use crate::output_files::{self, Force, Output};

#[derive(Args)]
pub struct MatchFileOptions {
    /// Write what happens to a file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Record the match, for `fragmind view FILE`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write a page for the mapper: heat maps, pickups, spawn points, weapons, and what is wrong
    #[arg(long, value_name = "FILE.html", value_parser = output_files::html_path)]
    report: Option<PathBuf>,
    /// Draw where the bots went, and where they died by their own fault
    #[arg(long, value_name = "FILE.svg", value_parser = output_files::svg_path)]
    plan: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
}

/// The outputs of [`MatchFileOptions`], each of which may be written.
pub struct CheckedFiles {
    events: Option<Output>,
    record: Option<Output>,
    report: Option<Output>,
    plan: Option<Output>,
}

impl MatchFileOptions {
    pub fn check(&self, inputs: &[PathBuf]) -> Result<CheckedFiles> {
        let output = |option, path: &Option<PathBuf>, is_own| {
            path.as_deref()
                .map(|path| Output::generated(option, path, is_own, self.force))
        };
        let events = output("--events", &self.events, event_log::is_unedited);
        let record = output("--record", &self.record, is_packed_recording);
        let report = output("--report", &self.report, fragmind_check::is_report);
        let plan = output("--plan", &self.plan, fragmind_check::is_plan);
        output_files::check(
            [&events, &record, &report, &plan].into_iter().flatten(),
            inputs,
        )?;
        Ok(CheckedFiles {
            events,
            record,
            report,
            plan,
        })
    }
}

/// Starts the debug stream, which tells the viewer what is wrong with the level. A live match needs
/// no `findings`, since its editor runs the lint.
pub fn start_stream(
    arena: &mut Arena,
    snapshots_per_second: u32,
    verdict: &Verdict,
    findings: &[Finding],
) -> Result<()> {
    let mut described = serde_json::to_value(verdict)?;
    described["findings"] = serde_json::to_value(findings)?;
    described["faults"] = level_faults(arena.bots.engine().venue()).into();
    arena.bots.start_stream_at(snapshots_per_second);
    if let Some(stream) = arena.bots.commentary() {
        stream.set_verdict(described);
    }
    Ok(())
}

/// fragmind writes only packed recordings, so an unpacked one is someone's work.
fn is_packed_recording(path: &Path) -> bool {
    const GZIP_MAGIC: [u8; 2] = [0x1F, 0x8B];
    let mut start = [0; 2];
    let has_start = File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok();
    has_start && start == GZIP_MAGIC && recording::is_recording(path)
}

/// Writes a match to its files as it is played.
pub struct MatchFiles {
    log: Option<EventLog>,
    recorder: Option<Recorder>,
    report: Option<Output>,
    plan: Option<Output>,
    statistics: MatchStatistics,
    /// These are the last tick's events, with their times. The list is kept for its memory.
    events: Vec<(f64, Event)>,
}

impl MatchFiles {
    pub fn open(files: CheckedFiles) -> Result<Self> {
        Ok(Self {
            log: files
                .events
                .map(|output| EventLog::create(&output.destination))
                .transpose()?,
            recorder: files
                .record
                .map(|output| Recorder::create(&output.destination))
                .transpose()?,
            report: files.report,
            plan: files.plan,
            statistics: MatchStatistics::default(),
            events: Vec::new(),
        })
    }

    /// Writes what has happened in the last tick. `show` also gets the lines of the debug stream.
    pub fn record_tick(&mut self, arena: &mut Arena, mut show: impl FnMut(&str)) -> Result<()> {
        self.events.clear();
        self.events.extend(arena.state.drain_events());
        if let Some(log) = &mut self.log {
            for (time, event) in &self.events {
                log.write(*time, event, arena)?;
            }
        }
        if self.report.is_some() || self.plan.is_some() {
            self.statistics.record_tick(&arena.state, &self.events);
        }
        for line in arena.bots.stream() {
            if let Some(recorder) = &mut self.recorder {
                recorder.write(&line)?;
            }
            show(&line);
        }
        Ok(())
    }

    /// Completes every file, even if one of them fails.
    pub fn finish(self, arena: &Arena, verdict: &Verdict) -> Result<()> {
        let mut results = Vec::new();
        if let Some(log) = self.log {
            results.push(log.finish().map(output_files::report_backup));
        }
        if let Some(recorder) = self.recorder {
            results.push(
                recorder
                    .finish()
                    .map(output_files::report_backup)
                    .map_err(Into::into),
            );
        }
        if let Some(plan) = self.plan {
            results.push(
                plan.save_keeping_backup(self.statistics.to_plan_svg(arena.bots.engine().venue())),
            );
        }
        if let Some(report) = self.report {
            let played = PlayedMatch {
                arena,
                statistics: &self.statistics,
                verdict,
            };
            results.push(report.save_keeping_backup(report_html(played)));
        }
        results.into_iter().collect()
    }
}
