//! `fragmind view`: a live match or a recording in the browser.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::Args;
use fragmind::native::Mode;
use fragmind_arena::{Arena, Limits, Management};
use fragmind_check::Verdict;
use fragmind_control::{QuotaMode, Reply, Rule, Settings};
use fragmind_formats::recording::{self, Lines};
use fragmind_support::text::printable;
use fragmind_team::HasEngine;
use fragmind_viewer::{LiveMatch, Terminal, Viewer, WaypointEditor};

use crate::match_files::{MatchFileOptions, MatchFiles, start_stream};
use crate::options::{MatchOptions, ViewerOptions};
use crate::{signals, terminal};

const DEFAULT_TICK_RATE: u32 = 60;
const SNAPSHOTS_PER_SECOND: u32 = 60;

#[derive(Args)]
#[command(mut_arg("map", |map| map.help("A map, a recording, or - for a debug stream on standard input")))]
pub struct Options {
    #[command(flatten)]
    page: ViewerOptions,
    #[command(flatten)]
    play: MatchOptions,
    #[command(flatten)]
    files: MatchFileOptions,
}

pub fn run(options: &Options) -> Result<()> {
    // A build without the page says so before it has spent time on a map.
    Viewer::check_page()?;
    let name = &options.play.map;
    if name == "-" {
        show_recording(&options.page, name, Box::new(std::io::stdin()))
    } else if recording::is_recording(Path::new(name)) {
        show_recording(&options.page, name, Box::new(File::open(name)?))
    } else {
        show_match(&options.page, &options.play, &options.files)
    }
}

fn show_recording(page: &ViewerOptions, name: &str, source: Box<dyn Read + Send>) -> Result<()> {
    let lines = Lines::open(source).map_err(|error| anyhow!("{}: {error}", printable(name)))?;
    signals::catch()?;
    fragmind_viewer::replay(page.open()?, lines, signals::is_interrupted, terminal::warn);
    Ok(())
}

fn show_match(
    page: &ViewerOptions,
    options: &MatchOptions,
    file_options: &MatchFileOptions,
) -> Result<()> {
    let map = options.setup.load_map(&options.map)?;
    let checked_files = file_options.check(&options.inputs(&map))?;
    let venue = options.build_venue(&map)?;
    let console = options.console(&venue, population_settings(options, venue.mode))?;
    let mut files = MatchFiles::open(checked_files)?;
    signals::catch()?;

    let limits = options.limits(Limits::default());
    let tick_rate = options.tick_rate.unwrap_or(DEFAULT_TICK_RATE);
    let mut arena = fragmind_check::empty_arena(&venue, limits, options.seed, tick_rate);
    let verdict = Verdict::of(&venue);
    terminal::warn_of_problems(&verdict);
    start_stream(&mut arena, SNAPSHOTS_PER_SECOND, &verdict, &[])?;
    let mut management = Management::new(console, &arena, options.seed);
    let viewer = page.open()?;
    let terminal = Terminal {
        note: terminal::note,
        warn: terminal::warn,
    };
    let editor = WaypointEditor::new(&viewer, map, arena.bots.engine(), terminal);
    let mut live = LiveMatch::new(viewer, editor, &venue);

    let outcome = play_to_end(&mut live, &mut arena, &mut management, &mut files);
    // The edits that are still on their way are kept even if the match has ended with an error.
    live.disconnect(&mut arena, &mut management);
    run_console(&mut live, &mut arena, &mut management);
    live.finish(&mut arena);
    outcome?;
    let verdict = verdict.after_match(&arena.state);
    files.finish(&arena, &verdict)?;
    options.print_result(&arena, verdict)
}

/// A quota makes a bot leave when a person joins. In training, the script's bots would count
/// against it.
fn population_settings(options: &MatchOptions, mode: Mode) -> Settings {
    let count = options.bot_count(mode);
    let rule = if mode == Mode::Training {
        Rule::Count
    } else {
        Rule::Quota
    };
    Settings {
        rule,
        count,
        quota: count,
        quota_mode: QuotaMode::Fill,
        ..Settings::default()
    }
}

fn play_to_end(
    live: &mut LiveMatch,
    arena: &mut Arena,
    management: &mut Management,
    files: &mut MatchFiles,
) -> Result<()> {
    let mut has_quit = false;
    while !has_quit && !signals::is_interrupted() && !arena.state.is_intermission() {
        let is_tick_due = live.prepare_tick(arena, management);
        has_quit = run_console(live, arena, management);
        if is_tick_due {
            arena.tick();
            live.finish_tick(arena);
            files.record_tick(arena, |line| live.show(line))?;
        }
    }
    Ok(())
}

/// Runs the console's statements that are due, and returns whether one of them was `quit`.
fn run_console(live: &mut LiveMatch, arena: &mut Arena, management: &mut Management) -> bool {
    let mut has_quit = false;
    management.run(arena, |reply| match reply {
        Reply::Text(text) => live.print(&text, false),
        Reply::Problem(problem) => {
            live.print(&problem, true);
            terminal::warn(&problem);
        }
        other => has_quit |= other == Reply::Quit,
    });
    live.acknowledge_commands(arena);
    has_quit
}
