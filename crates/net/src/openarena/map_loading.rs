//! Finds the exact map that an OpenArena server plays, and the archives that a pure server needs.
//!
//! A server sends no checksum of its map. The map is therefore taken from an archive whose checksum
//! the server names, and its items are compared with the server's.

use fragmind_formats::{Archive, SearchPath};
use fragmind_game::Game;
use fragmind_world::{Level, flat};

use super::config::{ItemPlacement, OpenArenaConfig, ProgramArchives, ServerArchive};
use crate::client::server_config::LoadedMap;
use crate::client::units::seconds_from_ms;
use crate::error::{MapLoadError, MissingContent};
use crate::options::MapSources;

const CGAME_PROGRAM: &str = "vm/cgame.qvm";
const UI_PROGRAM: &str = "vm/ui.qvm";
/// A server's item matches a pickup of the level that is within this horizontal distance.
const MAX_ITEM_OFFSET: f32 = 8.0;
/// One in this many items may be unmatched, since mods swap some items and movers carry others.
const ITEMS_PER_TOLERATED_MISMATCH: usize = 5;

/// Loads the server's map. This is slow. An error names the files that are missing.
pub(super) fn load_map(
    config: &OpenArenaConfig,
    sources: &MapSources,
) -> Result<LoadedMap<OpenArenaConfig>, MapLoadError> {
    let files = LocalFiles {
        search: &sources.search,
        archives: sources.search.archives(),
        map_path: format!("maps/{}.bsp", config.map_name),
    };
    let game = sources.game_or("openarena")?;
    let mut level = files.load_level(config, &game)?;
    let program_archives = match &config.pure_archives {
        Some(pure_archives) => Some(files.find_programs(pure_archives)?),
        None => None,
    };

    level.gravity = config.gravity.or(level.gravity);
    if config.rules.has_no_items || config.game_type.has_rounds() {
        for pickup in &mut level.pickups {
            pickup.in_play = false;
        }
    }
    let mut game = game.adapted_to(&level);
    game.movement.speed = config.speed.unwrap_or(game.movement.speed);
    game.movement.snap_velocity = config.rules.snaps_velocity;
    if let Some(step_ms) = config.rules.fixed_step_ms {
        game.movement.max_step_seconds = seconds_from_ms(step_ms);
    }
    let make_venue = &sources.make_venue;
    let (playfield, venue) =
        make_venue(level, game, config.game_type.mode()).map_err(MapLoadError::Venue)?;
    Ok(LoadedMap {
        config: config.clone(),
        playfield,
        venue,
        pure_checksums: program_archives,
    })
}

/// The game files on this machine, among which one map is looked for.
struct LocalFiles<'a> {
    search: &'a SearchPath,
    archives: Vec<Archive>,
    map_path: String,
}

impl LocalFiles<'_> {
    fn load_level(&self, config: &OpenArenaConfig, game: &Game) -> Result<Level, MapLoadError> {
        let map_name = &config.map_name;
        let referenced = &config.referenced_archives;
        let exact_archive = self.exact_archive_holding(&self.map_path, referenced);
        let found = match exact_archive {
            Some(archive) => Some(archive.load_map(map_name)),
            None => self.search.find(map_name),
        };
        let Some(map) = found else {
            return Err(self.error_for(
                MissingContent::Map {
                    map: map_name.clone(),
                },
                referenced,
            ));
        };
        let level = map?.unchecked_level(config.game_type.mode());

        let mut same_named_archives = referenced
            .iter()
            .filter_map(|wanted| self.archive_named_like(wanted));
        let is_other_version = exact_archive.is_none()
            && same_named_archives.any(|archive| archive.contains(&self.map_path));
        if is_other_version
            || level.spawns.is_empty()
            || !has_same_items(&level, game, &config.items)
        {
            return Err(self.error_for(
                MissingContent::MapVersion {
                    map: map_name.clone(),
                },
                referenced,
            ));
        }
        Ok(level)
    }

    fn find_programs(
        &self,
        pure_archives: &[ServerArchive],
    ) -> Result<ProgramArchives, MapLoadError> {
        let find = |program| {
            let archive = self.exact_archive_holding(program, pure_archives);
            archive
                .cloned()
                .ok_or_else(|| self.error_for(MissingContent::PureArchives, pure_archives))
        };
        Ok(ProgramArchives {
            cgame: find(CGAME_PROGRAM)?,
            ui: find(UI_PROGRAM)?,
        })
    }

    /// Returns the local copy of the first of `server_archives` that holds the file at `path`.
    fn exact_archive_holding(
        &self,
        path: &str,
        server_archives: &[ServerArchive],
    ) -> Option<&Archive> {
        server_archives
            .iter()
            .filter_map(|wanted| self.exact_archive(wanted))
            .find(|archive| archive.contains(path))
    }

    fn exact_archive(&self, wanted: &ServerArchive) -> Option<&Archive> {
        self.archives
            .iter()
            .find(|archive| archive.checksum() == wanted.checksum)
    }

    fn archive_named_like(&self, wanted: &ServerArchive) -> Option<&Archive> {
        self.archives
            .iter()
            .find(|archive| archive.name().eq_ignore_ascii_case(&wanted.name))
    }

    /// Returns an error that names those of `server_archives` that are not here, or else the map.
    fn error_for(
        &self,
        missing: MissingContent,
        server_archives: &[ServerArchive],
    ) -> MapLoadError {
        let mut files = Vec::new();
        for wanted in server_archives
            .iter()
            .filter(|wanted| self.exact_archive(wanted).is_none())
        {
            let note = if self.archive_named_like(wanted).is_some() {
                " (the one here is another version)"
            } else {
                ""
            };
            files.push(format!("{}.pk3{note}", wanted.name));
        }
        if files.is_empty() {
            files.push(self.map_path.clone());
        }
        MapLoadError::NeedsServerFiles { missing, files }
    }
}

/// Returns whether the level has pickups where the server has items. This identifies a map well,
/// even a loose file that has no archive to go by.
fn has_same_items(level: &Level, game: &Game, server_items: &[ItemPlacement]) -> bool {
    let is_known = |placement: &&ItemPlacement| {
        game.items
            .iter()
            .any(|item| item.number == Some(placement.number))
    };
    let is_unmatched = |placement: &&ItemPlacement| {
        level
            .pickups
            .iter()
            .all(|pickup| flat(pickup.origin - placement.origin).length() > MAX_ITEM_OFFSET)
    };
    let known_count = server_items.iter().filter(is_known).count();
    let unmatched_count = server_items
        .iter()
        .filter(is_known)
        .filter(is_unmatched)
        .count();
    unmatched_count * ITEMS_PER_TOLERATED_MISMATCH <= known_count
}
