use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use fragmind::{BrainKind, Mode, Vec3};
use fragmind_arena::{Arena, Event, Limits, Management};
use fragmind_check::FloorPlan;
use fragmind_director::{Reply, Settings};
use fragmind_formats::DEFAULT_MAP;

use crate::event_log::EventLog;
use crate::lineup::Lineup;
use crate::output::{self, WholeFile, progress_bar};
use crate::scoreboard::Scoreboard;
use crate::setup::Setup;

/// Trails are drawn for this many seconds at most, which keeps the picture small.
const LONGEST_TRAIL: f64 = 600.0;

/// By a signal. The match then ends early, with its files complete.
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    #[arg(default_value = DEFAULT_MAP)]
    map: String,
    /// How many bots play, besides any that the map brings [default: 6; none in training]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(0..=4096))]
    bots: Option<u16>,
    #[command(flatten)]
    lineup: Lineup,
    /// Play exactly this long, with no score limit [default: to the score limit, 10 minutes at most]
    #[arg(long, value_name = "M", value_parser = minutes, allow_hyphen_values = true)]
    minutes: Option<f64>,
    /// The score that ends the match [default: 20; 50 for a team; 8 captures]
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = value_parser!(i32).range(1..))]
    frags: Option<i32>,
    /// The same seed gives the same match
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Ticks in a game second
    #[arg(long, value_name = "HZ", default_value_t = 40, value_parser = value_parser!(u32).range(20..=1000))]
    tick_rate: u32,
    /// Write what happens to a file, as JSON Lines
    #[arg(long, value_name = "FILE", value_parser = output::log_path)]
    events: Option<PathBuf>,
    /// Draw where the bots went, and where they died by their own fault
    #[arg(long, value_name = "FILE.svg", value_parser = output::svg_path)]
    plan: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

pub fn minutes(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|minutes| *minutes > 0.0 && *minutes <= 1e6)
        .ok_or("give a number above 0, up to a million".into())
}

impl Options {
    fn limits(&self, mode: Mode) -> Limits {
        let usual = Limits::usual(mode);
        match self.minutes {
            Some(minutes) => Limits { score: None, seconds: Some(minutes * 60.0) },
            None => Limits { score: self.frags.or(usual.score), ..usual },
        }
    }
}

/// Where the bots went, and where they died by their own fault.
#[derive(Default)]
struct Tracks {
    trails: Vec<Vec<Vec3>>,
    mishaps: Vec<Vec3>,
}

pub fn run(options: &Options) -> Result<()> {
    let venue = options.setup.venue(&options.map)?;
    let count = options.bots.map_or(if venue.mode == Mode::Training { 0 } else { 6 }, usize::from);
    let brain = if venue.game.buildings.is_some() { BrainKind::Fortress } else { BrainKind::default() };
    let settings = Settings { count, brains: vec![brain], ..Settings::default() };
    let console = options.lineup.console(settings, &options.setup.search.data)?;
    let mut log = options.events.as_deref().map(EventLog::create).transpose()?;
    let picture = options.plan.as_deref().map(WholeFile::create).transpose()?;
    let mut tracks = picture.as_ref().map(|_| Tracks::default());

    let mut arena = Arena::new(Arc::clone(&venue), options.limits(venue.mode), options.seed, options.tick_rate);
    let mut management = Management::new(console, &arena, options.seed);
    // On the pool, whose threads then hand work to each other without waking this one.
    rayon::scope(|_| play(options, &mut arena, &mut management, log.as_mut(), tracks.as_mut()))?;

    log.map(EventLog::finish).transpose()?;
    if let Some((mut file, tracks)) = picture.zip(tracks) {
        let mut plan = FloorPlan::new(&venue);
        tracks.trails.iter().for_each(|trail| plan.trail(trail, 0.3));
        tracks.mishaps.into_iter().for_each(|place| plan.mark(place, false, "self death"));
        file.write(plan.to_string().as_bytes())?;
        file.finish()?;
    }
    let scoreboard = Scoreboard::of(&arena, options.seed);
    output::report(options.setup.json, &scoreboard, || scoreboard.to_string())?;
    ensure!(!IS_INTERRUPTED.load(Relaxed), "the match was interrupted");
    Ok(())
}

/// Plays to the end of the match, or until a script or a signal stops it.
fn play(
    options: &Options,
    arena: &mut Arena,
    management: &mut Management,
    mut log: Option<&mut EventLog>,
    mut tracks: Option<&mut Tracks>,
) -> Result<()> {
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed))?;
    let mut has_quit = false;
    let bar = progress_bar("Playing", options.limits(arena.state.venue().mode).seconds.unwrap_or(0.0).ceil() as u64);
    let mut events = Vec::new();
    for tick in 0_u64.. {
        management.run(arena, |reply| match reply {
            Reply::Text(text) if text.is_empty() => {}
            Reply::Text(text) => bar.suspend(|| output::note(&text)),
            Reply::Problem(problem) => bar.suspend(|| output::warn(&problem)),
            _ => has_quit = true,
        });
        // One tick of the intermission is played, for the bots to see it.
        let is_last = arena.state.is_intermission() || has_quit || IS_INTERRUPTED.load(Relaxed);
        arena.tick();
        let state = &mut arena.state;
        events.extend(state.drain_events());
        for (time, event) in events.drain(..) {
            log.as_mut().map(|log| log.write(time, &event, state)).transpose()?;
            if let (Event::Kill { killer, victim, .. }, Some(tracks)) = (event, &mut tracks)
                && killer.is_none_or(|killer| killer == victim)
            {
                tracks.mishaps.push(state.bodies[usize::from(victim)].origin);
            }
        }
        if let Some(tracks) =
            tracks.as_mut().filter(|_| state.time() < LONGEST_TRAIL && tick % u64::from(options.tick_rate / 10) == 0)
        {
            tracks.trails.resize(state.bodies.len(), Vec::new());
            tracks.trails.iter_mut().zip(&state.bodies).for_each(|(trail, body)| trail.push(body.origin));
        }
        if tick % 256 == 0 {
            bar.set_position(state.time() as u64);
        }
        if is_last {
            break;
        }
    }
    bar.finish_and_clear();
    Ok(())
}
