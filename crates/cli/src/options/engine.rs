//! The options that choose the game and the threads, and building or loading navigation.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use fragmind::native::Mode;
use fragmind_bot::Venue;
use fragmind_game::Game;
use fragmind_nav::Nav;
use fragmind_support::cache::CacheError;
use fragmind_support::text::printable;
use fragmind_world::Level;

use crate::{terminal, user_cache};

const PROGRESS_STEPS: u16 = 1000;

#[derive(Args, Clone)]
pub struct BuildOptions {
    /// The game whose movement, weapons and items apply: openarena, quake (or quakeworld),
    /// halflife, source, industry, battlegrounds, fortress, infantry, or a .toml file [default: the map's
    /// own]
    #[arg(long)]
    pub game: Option<String>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Build navigation afresh, and do not store it
    #[arg(long)]
    no_cache: bool,
}

impl BuildOptions {
    pub fn start_threads(&self) {
        let count = self.threads.map_or(0, usize::from);
        // This fails only if they have been started for an earlier map.
        let _ = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build_global();
    }

    /// Loads the game that `--game` names, if it was given.
    pub fn requested_game(&self) -> Result<Option<Game>> {
        let Some(name) = &self.game else {
            return Ok(None);
        };
        let name = if name.eq_ignore_ascii_case("quakeworld") {
            "quake"
        } else {
            name
        };
        Ok(Some(Game::load(name)?))
    }

    pub fn game_file(&self) -> Option<PathBuf> {
        self.game
            .as_ref()
            .map(PathBuf::from)
            .filter(|path| path.is_file())
    }

    pub fn venue(&self, level: Level, game: Game, mode: Mode) -> Result<Venue> {
        let name = level.name.clone();
        Venue::build(level, game, mode, |level, game| {
            self.navigation(level, game)
        })
        .context(name)
    }

    fn navigation(&self, level: &Level, game: &Game) -> Result<Nav> {
        let cache = if self.no_cache {
            None
        } else {
            user_cache::open()?
        };
        let Some(cache) = cache else {
            return build_navigation(level, game);
        };
        if let Some(nav) = Nav::load(&cache, level, game) {
            tracing::info!(
                "the navigation has {} areas, and was in the cache",
                nav.areas().count()
            );
            return Ok(nav);
        }
        let nav = build_navigation(level, game)?;
        if let Err(error) = nav.store(&cache, level, game) {
            let remedy = match error {
                CacheError::TooLarge { .. } => "raise FRAGMIND_CACHE_LIMIT",
                CacheError::Write(_) | CacheError::List { .. } | CacheError::Remove { .. } => {
                    "set FRAGMIND_CACHE to a writable folder"
                }
            };
            terminal::warn(&printable(&format!(
                "navigation could not be cached ({error}); {remedy}"
            )));
        }
        Ok(nav)
    }
}

fn build_navigation(level: &Level, game: &Game) -> Result<Nav> {
    let started = Instant::now();
    let bar = terminal::progress_bar("Building navigation", PROGRESS_STEPS.into());
    let built = Nav::build(level, game, &|progress| {
        bar.set_message(progress.stage);
        bar.set_position((progress.fraction * f32::from(PROGRESS_STEPS)) as u64);
    });
    bar.finish_and_clear();
    let nav = built?;
    tracing::info!(
        "the navigation has {} areas, and took {:.2?} to build",
        nav.areas().count(),
        started.elapsed()
    );
    Ok(nav)
}
