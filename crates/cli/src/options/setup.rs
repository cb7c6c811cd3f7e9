//! The options of every command that plays on a map, and getting from a map's name to a venue.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use fragmind::native::Mode;
use fragmind_arena::modes;
use fragmind_bot::Venue;
use fragmind_formats::{Map, WaypointFile};
use fragmind_game::Game;
use fragmind_support::text::printable;

use super::engine::BuildOptions;
use super::map_search::MapSearch;
use crate::{choices, terminal};

#[derive(Args)]
pub struct Setup {
    /// The game mode [default: the one that the map names or was made for, or else deathmatch]
    #[arg(long, value_parser = choices::modes())]
    mode: Option<Mode>,
    /// Use these waypoints in place of the map's own: a waypoint file, or a .map, .ent or .bsp with
    /// cn_wpt entities
    #[arg(long, value_name = "FILE")]
    pub waypoints: Option<PathBuf>,
    #[command(flatten)]
    pub engine: BuildOptions,
    #[command(flatten)]
    pub search: MapSearch,
    /// Print the result as one JSON value
    #[arg(long)]
    pub json: bool,
}

impl Setup {
    /// Lists the files that are read to play `map`, none of which may be written over.
    pub fn inputs(&self, map: &Map) -> Vec<PathBuf> {
        let mut inputs = map.files.clone();
        inputs.extend(self.engine.game_file());
        inputs
    }

    pub fn load_map(&self, name: &str) -> Result<Map> {
        let mut map = self.search.path()?.load(name)?;
        self.apply_waypoints_option(&mut map)?;
        Ok(map)
    }

    pub fn apply_waypoints_option(&self, map: &mut Map) -> Result<()> {
        if let Some(path) = &self.waypoints {
            map.replace_waypoints(WaypointFile::open_file_or_map(path)?)?;
        }
        Ok(())
    }

    /// Gets a map ready to be played, and warns of what is wrong with it.
    pub fn build_venue(&self, map: &Map) -> Result<Venue> {
        self.engine.start_threads();
        let requested_game = self.engine.requested_game()?;
        let mode = self
            .mode
            .unwrap_or_else(|| default_mode(map, requested_game.as_ref()));
        let game = match requested_game {
            Some(game) => game,
            None => Game::load(mode.default_game().unwrap_or(map.game_name()))?,
        };
        game.check_mode(mode)?;
        log_choices(map, &game, mode);

        let level = map.level(mode)?;
        (modes::entry(mode).check_level)(&level).with_context(|| printable(&map.source))?;
        let game = game.adapted_to(&level);
        // This runs on the pool, whose threads then hand work to each other without waking this
        // one.
        let venue = rayon::scope(|_| self.engine.venue(level, game, mode))?;
        terminal::warn_all(map.faults());
        terminal::warn_all(fragmind_check::level_faults(&venue));
        Ok(venue)
    }
}

fn log_choices(map: &Map, game: &Game, mode: Mode) {
    tracing::info!(
        "the map is {}, read as {}",
        printable(&map.source),
        map.format()
    );
    tracing::info!(
        "the game is {}, and the mode is {mode}",
        printable(&game.name)
    );
    if let Some(file) = &map.waypoints {
        tracing::info!("the waypoints are from {}", printable(&file.source));
    }
}

/// Returns the mode that a map asks for or was made for, or deathmatch.
fn default_mode(map: &Map, requested_game: Option<&Game>) -> Mode {
    let Some(name) = map.mode_name() else {
        let can_be_played = requested_game.is_none_or(|game| game.check_mode(map.mode()).is_ok());
        let (mode, suggestion) = if can_be_played {
            (map.mode(), map.suggested_mode())
        } else {
            (Mode::default(), Some(map.mode()))
        };
        // The built-in maps have what every mode needs.
        if let Some(suggestion) = suggestion.filter(|_| !map.files.is_empty()) {
            terminal::note(&format!(
                "note: {} is played as {mode}, but has what --mode {suggestion} needs",
                map.name
            ));
        }
        return mode;
    };
    modes::named(name).unwrap_or_else(|error| {
        terminal::warn(&printable(&format!(
            "{}: worldspawn: _mode is `{name}`, but {error}",
            map.source
        )));
        Mode::default()
    })
}
