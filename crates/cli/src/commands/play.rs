//! `fragmind play`: a match without a window, as fast as the machine allows.

use anyhow::{Result, ensure};
use fragmind_arena::{Arena, Limits, Management};
use fragmind_check::Verdict;
use fragmind_control::{Reply, Settings};
use fragmind_support::text::printable;
use fragmind_team::HasEngine;
use indicatif::ProgressBar;

use crate::match_files::{MatchFiles, start_stream};
use crate::options::MatchOptions;
use crate::usage_error::UsageError;
use crate::{signals, terminal};

const DEFAULT_TICK_RATE: u32 = 40;
const RECORDED_SNAPSHOTS_PER_SECOND: u32 = 20;
const TICKS_PER_PROGRESS_UPDATE: u64 = 256;

pub fn run(options: &MatchOptions) -> Result<()> {
    let map = options.setup.load_map(&options.map)?;
    let checked_files = options.check_files(&map)?;
    let venue = options.build_venue(&map)?;
    // The venue has all that is needed of the map, which may be large.
    drop(map);
    let settings = Settings {
        count: options.bot_count(venue.mode),
        ..Settings::default()
    };
    let console = options.console(&venue, settings)?;
    let verdict = Verdict::of(&venue);
    let limits = options.limits(Limits::usual(venue.mode));
    let tick_rate = options.tick_rate.unwrap_or(DEFAULT_TICK_RATE);
    let mut arena = fragmind_check::empty_arena(&venue, limits, options.seed, tick_rate);
    let start = arena.state.leading_score();
    if limits.score.is_some_and(|limit| limit <= start) {
        return Err(UsageError::ScoreLimitReached {
            mode: venue.mode,
            start,
        }
        .into());
    }
    let mut files = MatchFiles::open(checked_files)?;
    if options.files.record.is_some() {
        start_stream(&mut arena, RECORDED_SNAPSHOTS_PER_SECOND, &verdict)?;
    }
    let mut management = Management::new(console, &arena, options.seed);

    signals::catch()?;
    let bar = terminal::progress_bar("Playing", limits.seconds.unwrap_or(0.0).ceil() as u64);
    // This runs on the pool, whose threads then hand work to each other without waking this one.
    let outcome = rayon::scope(|_| play_to_end(&mut arena, &mut management, &mut files, &bar));
    bar.finish_and_clear();
    keep_unsaved_waypoints(&arena);
    outcome?;

    let verdict = verdict.after_match(&arena.state);
    files.finish(&arena, &verdict)?;
    options.print_result(&arena, verdict)?;
    ensure!(!signals::is_interrupted(), "the match was interrupted");
    Ok(())
}

/// The console may have edited the waypoints, and the match may have ended before it saved them.
fn keep_unsaved_waypoints(arena: &Arena) {
    let warning = match fragmind_viewer::keep_unsaved_waypoints(arena.bots.engine()) {
        Ok(None) => return,
        Ok(Some(path)) => {
            format!(
                "unsaved waypoint edits are kept in {}; `fragmind view` offers them back",
                path.display()
            )
        }
        Err(error) => format!("unsaved waypoint edits could not be kept: {error}"),
    };
    terminal::warn(&printable(&warning));
}

fn play_to_end(
    arena: &mut Arena,
    management: &mut Management,
    files: &mut MatchFiles,
    bar: &ProgressBar,
) -> Result<()> {
    for tick in 0_u64.. {
        let mut has_quit = false;
        management.run(arena, |reply| match reply {
            Reply::Text(text) => bar.suspend(|| terminal::note(&text)),
            Reply::Problem(problem) => bar.suspend(|| terminal::warn(&problem)),
            other => has_quit |= other == Reply::Quit,
        });
        // One tick of the intermission is played, for the bots to see it.
        let is_last = arena.state.is_intermission() || has_quit || signals::is_interrupted();
        arena.tick();
        files.record_tick(arena, |_| {})?;
        if is_last {
            break;
        }
        if tick % TICKS_PER_PROGRESS_UPDATE == 0 {
            bar.set_position(arena.state.time() as u64);
        }
    }
    Ok(())
}
