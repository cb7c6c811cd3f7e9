//! A match without a window, which is played as fast as the machine allows.

use anyhow::Result;
use fragmind::native::Mode;
use fragmind_arena::{Arena, Limits, Management};
use fragmind_check::Verdict;
use fragmind_control::{Reply, Settings};
use fragmind_formats::Map;
use fragmind_support::text::printable;
use fragmind_team::HasEngine;
use indicatif::ProgressBar;

use crate::options::MatchOptions;
use crate::usage_error::UsageError;
use crate::{signals, terminal};

const DEFAULT_TICK_RATE: u32 = 40;
const TICKS_PER_PROGRESS_UPDATE: u64 = 256;

pub struct HeadlessMatch {
    pub arena: Arena,
    pub verdict: Verdict,
    management: Management,
    limits: Limits,
}

impl HeadlessMatch {
    /// Sets the match up. `usual_limits` says when it ends if the options do not.
    pub fn new(map: Map, options: &MatchOptions, usual_limits: fn(Mode) -> Limits) -> Result<Self> {
        let venue = options.build_venue(&map)?;
        // The venue has all that is needed of the map, which may be large.
        drop(map);
        let settings = Settings {
            count: options.bot_count(venue.mode),
            ..Settings::default()
        };
        let console = options.console(&venue, settings)?;
        let verdict = Verdict::of(&venue);
        let limits = options.limits(usual_limits(venue.mode));
        let tick_rate = options.tick_rate.unwrap_or(DEFAULT_TICK_RATE);
        let arena = fragmind_check::empty_arena(&venue, limits, options.seed, tick_rate);
        let start = arena.state.leading_score();
        if limits.score.is_some_and(|limit| limit <= start) {
            return Err(UsageError::ScoreLimitReached {
                mode: venue.mode,
                start,
            }
            .into());
        }
        let management = Management::new(console, &arena, options.seed);
        Ok(Self {
            arena,
            verdict,
            management,
            limits,
        })
    }

    /// Plays until the match ends or is interrupted, and then completes the verdict.
    pub fn play(&mut self, after_tick: impl FnMut(&mut Arena) -> Result<()> + Send) -> Result<()> {
        let bar =
            terminal::progress_bar("Playing", self.limits.seconds.unwrap_or(0.0).ceil() as u64);
        // This runs on the pool, whose threads then hand work to each other without waking this one.
        let outcome = rayon::scope(|_| self.play_to_end(after_tick, &bar));
        bar.finish_and_clear();
        keep_unsaved_waypoints(&self.arena);
        self.verdict = self.verdict.after_match(&self.arena.state);
        outcome
    }

    fn play_to_end(
        &mut self,
        mut after_tick: impl FnMut(&mut Arena) -> Result<()>,
        bar: &ProgressBar,
    ) -> Result<()> {
        let arena = &mut self.arena;
        for tick in 0_u64.. {
            let mut has_quit = false;
            self.management.run(arena, |reply| match reply {
                Reply::Text(text) => bar.suspend(|| terminal::note(&text)),
                Reply::Problem(problem) => bar.suspend(|| terminal::warn(&problem)),
                other => has_quit |= other == Reply::Quit,
            });
            // One tick of the intermission is played, for the bots to see it.
            let is_last = arena.state.is_intermission() || has_quit || signals::is_interrupted();
            arena.tick();
            after_tick(arena)?;
            if is_last {
                break;
            }
            if tick % TICKS_PER_PROGRESS_UPDATE == 0 {
                bar.set_position(arena.state.time() as u64);
            }
        }
        Ok(())
    }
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
