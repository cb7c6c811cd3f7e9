//! The options that the commands share, and getting from a map's name to a venue.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use fragmind::native::Mode;
use fragmind_arena::modes;
use fragmind_bot::Venue;
use fragmind_formats::{Map, MeshAxes, MeshUnit, SearchPath, UpAxis, WaypointFile};
use fragmind_game::Game;
use fragmind_nav::Nav;
use fragmind_support::cache::CacheError;
use fragmind_support::text::printable;
use fragmind_world::Level;

use crate::output::{progress_bar, warn};
use crate::{cache, choices};

#[derive(Args)]
pub struct Search {
    /// A folder to look for maps in, before the games' usual ones. May be repeated
    #[arg(long, value_name = "DIR")]
    pub data: Vec<PathBuf>,
    /// A mesh's unit: m, cm, mm, ft, in, or a number of game units [default: its side file's, or m]
    #[arg(long, hide_short_help = true)]
    unit: Option<MeshUnit>,
    /// A mesh's up axis: y or z [default: its side file's, or y]
    #[arg(long, hide_short_help = true)]
    up: Option<UpAxis>,
}

impl Search {
    pub fn path(&self) -> Result<SearchPath> {
        let mut path = SearchPath::new(&self.data)?.with_installed_games();
        path.axes = MeshAxes { unit: self.unit, up: self.up };
        Ok(path)
    }
}

#[derive(Args, Clone)]
pub struct Engine {
    /// The game whose movement, weapons and items apply: openarena, quake (or quakeworld), halflife, source, industry,
    /// battlegrounds, fortress, or a .toml file [default: the map's own]
    #[arg(long)]
    game: Option<String>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Build navigation afresh, and do not store it
    #[arg(long)]
    no_cache: bool,
}

impl Engine {
    /// Starts the threads, and loads the game if one was asked for.
    pub fn start_named(&self) -> Result<Option<Game>> {
        // That fails only if they have been started for an earlier map.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build_global();
        let name =
            self.game.as_deref().map(|name| if name.eq_ignore_ascii_case("quakeworld") { "quake" } else { name });
        Ok(name.map(Game::load).transpose()?)
    }

    /// The same, with the game `usual` unless another was asked for.
    pub fn start(&self, usual: &str) -> Result<Game> {
        self.start_named()?.map_or_else(|| Ok(Game::load(usual)?), Ok)
    }

    pub fn venue(&self, level: Level, game: Game, mode: Mode) -> Result<Venue> {
        let nav = self.navigation(&level, &game).map_err(|error| anyhow::anyhow!("{}: {error}", level.name))?;
        Ok(Venue::new(level, game, mode, nav))
    }

    fn navigation(&self, level: &Level, game: &Game) -> Result<Nav> {
        const STEPS: u16 = 1000;
        let cache = if self.no_cache { None } else { cache::of_user()? };
        if let Some(nav) = cache.as_ref().and_then(|cache| Nav::load(cache, level, game)) {
            return Ok(nav);
        }
        let bar = progress_bar("Building navigation", STEPS.into());
        let nav = Nav::build(level, game, &|progress| {
            bar.set_message(progress.stage);
            bar.set_position((progress.share * f32::from(STEPS)) as u64);
        });
        bar.finish_and_clear();
        let nav = nav?;
        if let Some(Err(error)) = cache.map(|cache| nav.store(&cache, level, game)) {
            let remedy = match error {
                CacheError::TooLarge { .. } => "raise FRAGMIND_CACHE_LIMIT",
                CacheError::Write(_) | CacheError::List { .. } | CacheError::Remove { .. } => {
                    "set FRAGMIND_CACHE to a writable folder"
                }
            };
            warn(&printable(&format!("navigation could not be cached ({error}); {remedy}")));
        }
        Ok(nav)
    }
}

#[derive(Args)]
pub struct Setup {
    /// The game mode [default: the map's own, which is deathmatch unless it says otherwise]
    #[arg(long, value_parser = choices::modes())]
    mode: Option<Mode>,
    /// Use these waypoints in place of the map's own: a waypoint file, or a .map, .ent or .bsp with cn_wpt entities
    #[arg(long, value_name = "FILE")]
    pub waypoints: Option<PathBuf>,
    #[command(flatten)]
    engine: Engine,
    #[command(flatten)]
    pub search: Search,
    /// Print the result as one JSON value
    #[arg(long)]
    pub json: bool,
}

impl Setup {
    /// Lists the files that are read to play `map`, none of which may be written over.
    pub fn inputs(&self, map: &Map) -> Vec<PathBuf> {
        let mut inputs = map.files.clone();
        inputs.extend(self.game_file());
        inputs
    }

    pub fn game_file(&self) -> Option<PathBuf> {
        self.engine.game.as_ref().map(PathBuf::from).filter(|path| path.is_file())
    }

    pub fn map(&self, name: &str) -> Result<Map> {
        let mut map = self.search.path()?.load(name)?;
        self.lay_waypoints_over(&mut map).map(|()| map)
    }

    pub fn lay_waypoints_over(&self, map: &mut Map) -> Result<()> {
        self.waypoints.as_deref().map_or(Ok(()), |path| Ok(map.lay_over(WaypointFile::open_any(path)?)?))
    }

    /// Also warns of what is wrong with the map.
    pub fn venue_of(&self, map: &Map) -> Result<Venue> {
        let mode = self.mode.unwrap_or_else(|| own_mode(map));
        let game = self.engine.start(mode.game().unwrap_or(map.game()))?;
        game.check_mode(mode).map_err(anyhow::Error::msg)?;
        let level = map.level(mode)?;
        (modes::entry(mode).check_level)(&level)
            .map_err(|missing| anyhow::anyhow!("{}: {missing}", printable(&map.source)))?;
        let game = game.on(&level);
        // On the pool, whose threads then hand work to each other without waking this one.
        let venue = rayon::scope(|_| self.engine.venue(level, game, mode))?;
        map.faults().iter().chain(&fragmind_check::faults(&venue)).for_each(|fault| warn(fault));
        Ok(venue)
    }
}

/// Returns the mode that a map asks for, or deathmatch.
fn own_mode(map: &Map) -> Mode {
    let Some(name) = map.mode_name() else { return Mode::default() };
    modes::named(name).unwrap_or_else(|problem| {
        warn(&printable(&format!("{}: worldspawn: _mode is `{name}`, but {problem}", map.source)));
        Mode::default()
    })
}
