//! The options that the commands share, and getting from a map's name to a venue.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use fragmind::{Game, Level, Mode, Nav, Venue};
use fragmind_formats::SearchPath;
use fragmind_nav::Cache;
use fragmind_world::text::printable;

use crate::output::{progress_bar, warn};

#[derive(Args)]
pub struct Search {
    /// A folder to look for maps in, before the games' usual ones. May be repeated
    #[arg(long, value_name = "DIR")]
    data: Vec<PathBuf>,
    /// Print the result as one JSON value
    #[arg(long)]
    pub json: bool,
}

impl Search {
    pub fn path(&self) -> Result<SearchPath> {
        Ok(SearchPath::new(&self.data)?.with_installed_games())
    }
}

#[derive(Args)]
pub struct Setup {
    /// The game whose movement, weapons and items apply: openarena, or a .toml file
    #[arg(long, default_value = "openarena")]
    game: String,
    /// deathmatch or team
    #[arg(long, default_value_t)]
    pub mode: Mode,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Build navigation afresh, and do not store it
    #[arg(long)]
    no_cache: bool,
    #[command(flatten)]
    pub search: Search,
}

impl Setup {
    pub fn venue(&self, map: &str) -> Result<Arc<Venue>> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .use_current_thread()
            .build_global()?;
        let game = Game::load(&self.game)?;
        let level = self.search.path()?.load(map)?.level(self.mode)?;
        let game = game.on(&level);
        let nav = self.navigation(&level, &game);
        Ok(Arc::new(Venue::new(level, game, self.mode, nav)))
    }

    fn navigation(&self, level: &Level, game: &Game) -> Nav {
        const STEPS: u16 = 1000;
        let folder =
            std::env::var_os("FRAGMIND_CACHE").map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("fragmind")));
        let cache = folder.filter(|_| !self.no_cache).map(Cache::new);
        if let Some(nav) = cache.as_ref().and_then(|cache| cache.load(level, game)) {
            return nav;
        }
        let bar = progress_bar("Building navigation", STEPS.into());
        let nav = Nav::build(level, game, &|progress| {
            bar.set_message(progress.stage);
            bar.set_position((progress.share * f32::from(STEPS)) as u64);
        });
        bar.finish_and_clear();
        if let Some(Err(error)) = cache.map(|cache| cache.store(level, game, &nav)) {
            warn(&format!("navigation could not be cached ({error}); set FRAGMIND_CACHE to a writable folder"));
        }
        nav
    }
}

pub fn warn_of_unknown_items(venue: &Venue) {
    let classes = venue.level.pickups.iter().map(|pickup| pickup.classname.as_str());
    let unknown: BTreeSet<String> =
        classes.filter(|class| venue.game.item_id(class).is_none()).map(printable).collect();
    if !unknown.is_empty() {
        let (game, classes) = (printable(&venue.game.name), Vec::from_iter(unknown).join(", "));
        warn(&format!("{game} has no such items, so they are left out: {classes}"));
    }
}
