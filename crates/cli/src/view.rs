use std::io::{ErrorKind, IsTerminal, Read};
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use fragmind::native::Mode;
use fragmind_arena::{Arena, Limits, Management};
use fragmind_control::{QuotaMode, Reply, Rule, Settings};
use fragmind_formats::recording::{self, Lines};
use fragmind_support::text::printable;
use fragmind_team::HasEngine;
use fragmind_viewer::{Live, Terminal, Viewer, WaypointEditor};

use crate::journal::Journal;
use crate::output;
use crate::play::{self, catch_signals};

const USUAL_PORT: u16 = 8960;
const TICK_RATE: u32 = 60;

#[derive(Args)]
#[command(mut_arg("map", |map| map.help("A map, a recording, or - for a debug stream on standard input")))]
pub struct Options {
    #[command(flatten)]
    page: Page,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Args)]
pub struct Page {
    /// The page's port; 0 for any [default: 8960, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to serve the page on. Whoever can reach it can use the console and save waypoints
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Page {
    pub fn open(&self) -> Result<Viewer> {
        Viewer::check_page().map_err(|problem| anyhow!(problem))?;
        let port = self.port.unwrap_or(USUAL_PORT);
        let listener = match TcpListener::bind((self.listen, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && self.port.is_none() => {
                TcpListener::bind((self.listen, 0))
            }
            bound => bound,
        };
        let problem = || format!("cannot listen on port {port} of {}; choose another with --port", self.listen);
        let viewer = Viewer::serve(listener.with_context(problem)?)?;
        output::note(&format!("The viewer is at {}  (Ctrl-C ends it)", viewer.url()));
        if !self.no_open && std::io::stderr().is_terminal() {
            // Without a browser to open, the address has been printed.
            let _ = open::that_detached(viewer.url());
        }
        Ok(viewer)
    }
}

pub fn run(Options { page, play: options }: &Options) -> Result<()> {
    Viewer::check_page().map_err(|problem| anyhow!(problem))?;
    let source: Box<dyn Read + Send> = match options.map.as_str() {
        "-" => Box::new(std::io::stdin()),
        file if recording::is_one(Path::new(file)) => Box::new(std::fs::File::open(file)?),
        _ => return play(page, options),
    };
    let lines = Lines::open(source).map_err(|problem| anyhow!("{}: {problem}", printable(&options.map)))?;
    let is_interrupted = catch_signals()?;
    fragmind_viewer::replay(page.open()?, lines, is_interrupted, output::warn);
    Ok(())
}

fn play(page: &Page, options: &play::Options) -> Result<()> {
    let map = options.setup.map(&options.map)?;
    let files = options.check_files(&map)?;
    let venue = Arc::new(options.setup.venue_of(&map)?);
    // A script's bots would count against a quota.
    let rule = if venue.mode == Mode::Training { Rule::Count } else { Rule::Quota };
    let console = options.console(&venue, |count| Settings {
        count,
        quota: count,
        rule,
        quota_mode: QuotaMode::Fill,
        ..Settings::default()
    })?;
    let (mut journal, is_interrupted) = (Journal::open(files)?, catch_signals()?);
    let mut arena = fragmind_check::arena_at(
        &venue,
        options.limits(Limits::default()),
        options.seed,
        options.tick_rate.unwrap_or(TICK_RATE),
    );
    arena.bots.start_stream_at(TICK_RATE);
    let mut management = Management::new(console, &arena, options.seed);
    let viewer = page.open()?;
    let terminal = Terminal { note: output::note, warn: output::warn };
    let editor = WaypointEditor::new(&viewer, map, arena.bots.engine(), terminal);
    let mut live = Live::new(viewer, editor);

    let played = play_until_end(&mut live, &mut arena, &mut management, &mut journal, is_interrupted);
    // The edits that are still on their way are kept even if the match has ended with an error.
    live.disconnect(&mut arena, &mut management);
    run_console(&live, &mut arena, &mut management);
    live.finish(&mut arena);
    played?;
    journal.finish(&arena)?;
    options.print_result(&arena)
}

fn play_until_end(
    live: &mut Live,
    arena: &mut Arena,
    management: &mut Management,
    journal: &mut Journal,
    is_interrupted: impl Fn() -> bool,
) -> Result<()> {
    let mut has_quit = false;
    while !(has_quit || is_interrupted() || arena.state.is_intermission()) {
        let is_due = live.prepare(arena, management);
        has_quit = run_console(live, arena, management);
        if is_due {
            arena.tick();
            journal.note(arena, |line| live.show(line))?;
        }
    }
    Ok(())
}

/// Runs the console's statements that are due, and returns whether one of them was `quit`.
fn run_console(live: &Live, arena: &mut Arena, management: &mut Management) -> bool {
    let mut has_quit = false;
    management.run(arena, |reply| match reply {
        Reply::Text(text) => live.print(&text, false),
        Reply::Problem(problem) => {
            live.print(&problem, true);
            output::warn(&problem);
        }
        _ => has_quit = true,
    });
    has_quit
}
