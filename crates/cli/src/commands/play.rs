//! `fragmind play`: a match without a window, as fast as the machine allows.

use anyhow::{Result, ensure};
use clap::Args;
use fragmind_arena::Limits;
use fragmind_team::HasEngine;

use crate::headless_match::HeadlessMatch;
use crate::match_files::{MatchFileOptions, MatchFiles, start_stream};
use crate::options::MatchOptions;
use crate::signals;

const RECORDED_SNAPSHOTS_PER_SECOND: u32 = 20;

#[derive(Args)]
#[group(id = "play")]
pub struct Options {
    #[command(flatten)]
    pub match_options: MatchOptions,
    #[command(flatten)]
    pub files: MatchFileOptions,
}

pub fn run(
    Options {
        match_options: options,
        files: file_options,
    }: &Options,
) -> Result<()> {
    let map = options.setup.load_map(&options.map)?;
    let checked_files = file_options.check(&options.inputs(&map))?;
    let mut headless = HeadlessMatch::new(map, options, Limits::usual)?;
    let mut files = MatchFiles::open(checked_files)?;
    if file_options.record.is_some() {
        let venue = headless.arena.bots.engine().venue();
        let findings = fragmind_check::lint(&venue.level.waypoints, Some(venue)).findings;
        start_stream(
            &mut headless.arena,
            RECORDED_SNAPSHOTS_PER_SECOND,
            &headless.verdict,
            &findings,
        )?;
    }

    signals::catch()?;
    headless.play(|arena| files.record_tick(arena, |_| {}))?;

    files.finish(&headless.arena, &headless.verdict)?;
    options.print_result(&headless.arena, headless.verdict)?;
    ensure!(!signals::is_interrupted(), "the match was interrupted");
    Ok(())
}
