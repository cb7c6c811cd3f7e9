//! The files that a match can be written to.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fragmind_arena::{Arena, Event};
use fragmind_check::Chronicle;
use fragmind_director::Directed;
use fragmind_formats::WholeFile;
use fragmind_formats::recording::Recorder;

use crate::event_log::EventLog;
use crate::output;

#[derive(Args)]
pub struct Files {
    /// Write what happens to a file, as JSON Lines
    #[arg(long, value_name = "FILE", value_parser = output::log_path)]
    events: Option<PathBuf>,
    /// Record the match, for `fragmind view FILE`
    #[arg(long, value_name = "FILE", value_parser = output::recording_path)]
    pub record: Option<PathBuf>,
    /// Write a page for the mapper: heat maps, pickups, spawn points, weapons, and what is wrong
    #[arg(long, value_name = "FILE.html", value_parser = output::html_path)]
    report: Option<PathBuf>,
    /// Draw where the bots went, and where they died by their own fault
    #[arg(long, value_name = "FILE.svg", value_parser = output::svg_path)]
    plan: Option<PathBuf>,
}

pub struct Journal {
    log: Option<EventLog>,
    recorder: Option<Recorder>,
    report: Option<WholeFile>,
    plan: Option<WholeFile>,
    chronicle: Chronicle,
    /// Kept for its memory.
    events: Vec<(f64, Event)>,
}

impl Journal {
    /// A file that cannot be written is found out now, before the match.
    pub fn open(files: &Files) -> Result<Self> {
        Ok(Self {
            log: files.events.as_deref().map(EventLog::create).transpose()?,
            report: files.report.as_deref().map(WholeFile::create).transpose()?,
            plan: files.plan.as_deref().map(WholeFile::create).transpose()?,
            recorder: files.record.as_deref().map(Recorder::create).transpose()?,
            chronicle: Chronicle::default(),
            events: Vec::new(),
        })
    }

    /// Called after each tick. `show` also gets the lines of the debug stream.
    pub fn note(&mut self, arena: &mut Arena, show: impl Fn(&str)) -> Result<()> {
        self.events.clear();
        self.events.extend(arena.state.drain_events());
        if let Some(log) = &mut self.log {
            self.events.iter().try_for_each(|(time, event)| log.write(*time, event, arena))?;
        }
        if self.report.is_some() || self.plan.is_some() {
            self.chronicle.note(&arena.state, &self.events);
        }
        for line in arena.bots.stream() {
            self.recorder.iter_mut().try_for_each(|recorder| recorder.write(&line))?;
            show(&line);
        }
        Ok(())
    }

    pub fn finish(self, arena: &Arena) -> Result<()> {
        self.log.map(EventLog::finish).transpose()?;
        self.recorder.map(Recorder::finish).transpose()?;
        let save =
            |mut file: WholeFile, contents: String| file.write_all(contents.as_bytes()).and_then(|()| file.finish());
        self.plan.map(|file| save(file, self.chronicle.plan(arena.bots.engine().venue()))).transpose()?;
        self.report.map(|file| save(file, self.chronicle.report(arena))).transpose()?;
        Ok(())
    }
}
