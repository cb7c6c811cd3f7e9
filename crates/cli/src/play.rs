use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use fragmind::native::{Mode, Team};
use fragmind_arena::{Arena, Limits, Management};
use fragmind_bot::{BrainKind, Venue};
use fragmind_control::{Console, Reply, Settings};
use fragmind_formats::{DEFAULT_MAP, Map};

use crate::journal::{CheckedFiles, Files, Journal};
use crate::lineup::Lineup;
use crate::output::{self, progress_bar};
use crate::scoreboard::Scoreboard;
use crate::setup::Setup;

const RECORDED_SNAPSHOTS_A_SECOND: u32 = 20;

#[derive(Args)]
#[group(id = "match")]
pub struct Options {
    /// A map file, a built-in map, or the name of a map in the games' folders
    #[arg(default_value = DEFAULT_MAP)]
    pub map: String,
    /// How many bots play, besides any that the map brings [default: 6; none in training]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(0..=4096))]
    bots: Option<u16>,
    /// How many teams play, in team and hill [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=Team::ALL.len() as i64))]
    teams: Option<u8>,
    #[command(flatten)]
    lineup: Lineup,
    /// Play exactly this long, with no score limit [default: to the score limit, 10 minutes at most; in view, without end]
    #[arg(long, value_name = "M", value_parser = minutes, allow_hyphen_values = true)]
    minutes: Option<f64>,
    /// The score that ends the match [default: 20; 50 for a team; 8 captures]
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = value_parser!(i32).range(1..))]
    frags: Option<i32>,
    /// The same seed gives the same match
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Ticks in a game second [default: 40; in view, 60]
    #[arg(long, value_name = "HZ", value_parser = value_parser!(u32).range(20..=1000))]
    pub tick_rate: Option<u32>,
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub setup: Setup,
}

pub fn minutes(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|minutes| *minutes > 0.0 && *minutes <= 1e6)
        .ok_or("give a number above 0, up to a million".into())
}

impl Options {
    pub fn limits(&self, usual: Limits) -> Limits {
        match self.minutes {
            Some(minutes) => Limits { score: None, seconds: Some(minutes * 60.0) },
            None => Limits { score: self.frags.or(usual.score), ..usual },
        }
    }

    /// `settings` makes them for a number of bots.
    pub fn console(&self, venue: &Venue, settings: impl FnOnce(usize) -> Settings) -> Result<Console> {
        let count = self.bots.map_or(if venue.mode == Mode::Training { 0 } else { 6 }, usize::from);
        let brain = BrainKind::default_for(&venue.game);
        self.lineup
            .personality
            .iter()
            .flat_map(|own| own.faults_in(&venue.game))
            .for_each(|fault| output::warn(&fault));
        self.lineup.console(Settings { brains: vec![brain], ..settings(count) }, &self.setup.search.data, self.seed)
    }

    /// Sets the map up for the mode and the teams that were asked for.
    pub fn venue_of(&self, map: &Map) -> Result<Arc<Venue>> {
        let mut venue = self.setup.venue_of(map)?;
        if let Some(count) = self.teams.map(usize::from) {
            let mode = venue.mode;
            ensure!(mode.has_teams(), "{mode} has no teams; leave --teams out, or give --mode team");
            let is_allowed = count == venue.team_count || fragmind_arena::modes::entry(mode).allows_more_teams;
            ensure!(is_allowed, "{mode} is played by {} teams; leave --teams out", venue.team_count);
            Arc::make_mut(&mut venue.playfield).team_count = count;
        }
        Ok(Arc::new(venue))
    }

    /// Makes sure, before the match, that its files can be written.
    pub fn check_files(&self, map: &Map) -> Result<CheckedFiles> {
        let mut inputs = self.setup.inputs(map);
        inputs.extend(self.lineup.inputs());
        self.files.check(&inputs)
    }

    pub fn print_result(&self, arena: &Arena) -> Result<()> {
        let scoreboard = Scoreboard::of(arena, self.seed);
        output::report(self.setup.json, &scoreboard, || scoreboard.to_string())
    }
}

/// From now on a signal only makes the returned function true, so that a match can end with its files complete.
pub fn catch_signals() -> Result<impl Fn() -> bool + Sync> {
    static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed))?;
    Ok(|| IS_INTERRUPTED.load(Relaxed))
}

pub fn run(options: &Options) -> Result<()> {
    let map = options.setup.map(&options.map)?;
    let files = options.check_files(&map)?;
    let venue = options.venue_of(&map)?;
    drop(map);
    let console = options.console(&venue, |count| Settings { count, ..Settings::default() })?;
    let (mut journal, limits) = (Journal::open(files)?, options.limits(Limits::usual(venue.mode)));
    let mut arena = fragmind_check::arena_at(&venue, limits, options.seed, options.tick_rate.unwrap_or(40));
    if options.files.record.is_some() {
        arena.bots.start_stream_at(RECORDED_SNAPSHOTS_A_SECOND);
    }
    let (mut management, is_interrupted) = (Management::new(console, &arena, options.seed), catch_signals()?);
    let bar = progress_bar("Playing", limits.seconds.unwrap_or(0.0).ceil() as u64);
    // On the pool, whose threads then hand work to each other without waking this one.
    rayon::scope(|_| {
        for tick in 0_u64.. {
            let mut has_quit = false;
            management.run(&mut arena, |reply| match reply {
                Reply::Text(text) => bar.suspend(|| output::note(&text)),
                Reply::Problem(problem) => bar.suspend(|| output::warn(&problem)),
                _ => has_quit = true,
            });
            // One tick of the intermission is played, for the bots to see it.
            let is_last = arena.state.is_intermission() || has_quit || is_interrupted();
            arena.tick();
            journal.note(&mut arena, |_| {})?;
            if is_last {
                break;
            } else if tick % 256 == 0 {
                bar.set_position(arena.state.time() as u64);
            }
        }
        anyhow::Ok(())
    })?;
    bar.finish_and_clear();
    journal.finish(&arena)?;
    options.print_result(&arena)?;
    ensure!(!is_interrupted(), "the match was interrupted");
    Ok(())
}
