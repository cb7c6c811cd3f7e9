//! A map that has been read, with its waypoints, from which a level is built for any game mode.

mod detection;
mod faults;
mod loading;
mod waypoints;

use std::path::PathBuf;

use fragmind_game::Mode;
use fragmind_world::{Entity, Level, WaypointOrigin};

use crate::entities::{self, EntityCounts, LevelInput};
use crate::error::{Cause, MapError};
use crate::map_data::{GeometryStats, MapData, MapFormat};
use crate::maps::quake_directory::{self, QuakeWorldChecksums};
use crate::waypoints::WaypointFile;

/// A map file's contents, whatever the game mode.
pub struct Map {
    /// The file's name, without folder or extension.
    pub name: String,
    /// Messages use this to say where the map was read from.
    pub source: String,
    /// The waypoints in the map itself, or those that have replaced them.
    pub waypoints: Option<WaypointFile>,
    /// Every file that was read for the map, such as its archive, its side file and its waypoints.
    pub files: Vec<PathBuf>,
    /// A compiled map's bytes are kept for making copies. For any other map this is empty.
    pub(crate) compiled_bytes: Vec<u8>,
    pub(crate) data: MapData,
    pub(crate) fingerprint: u64,
    pub(crate) waypoint_origin: WaypointOrigin,
}

impl Map {
    pub fn format(&self) -> MapFormat {
        self.data.format
    }

    pub fn entities(&self) -> &[Entity] {
        &self.data.entities
    }

    /// Adds an entity without brushes, such as an item that a server has and the map's file lacks.
    pub fn add_point_entity(&mut self, entity: Entity) {
        self.data.entities.push(entity);
        self.data.models.push(None);
    }

    pub fn geometry(&self) -> GeometryStats {
        self.data.geometry
    }

    pub fn counts(&self) -> EntityCounts {
        EntityCounts::of(&self.data)
    }

    /// Returns whether the geometry is part of the entities, so that they are incomplete as keys
    /// alone.
    pub fn has_brushes_in_entities(&self) -> bool {
        self.format().is_editable()
    }

    /// Returns the checksums by which a QuakeWorld server knows the map, if one can load it.
    pub fn quakeworld_checksums(&self) -> Option<QuakeWorldChecksums> {
        if !self.format().is_quake_bsp() {
            return None;
        }
        quake_directory::checksums(&self.compiled_bytes).ok()
    }

    /// Returns the name of the built-in game that the map was made for.
    pub fn game_name(&self) -> &'static str {
        let game_of_mode = self.mode().default_game();
        game_of_mode
            .or_else(|| self.entities().iter().find_map(game_implied_by))
            .unwrap_or(self.data.dialect.game_name())
    }

    /// Returns the worldspawn's `_mode` key, which names the map's default mode.
    pub fn mode_name(&self) -> Option<&str> {
        self.entities().first()?.get("_mode")
    }

    /// Returns the mode that [`Self::mode_name`] names if that is one of the library's, or else the only
    /// one that the map can have been made for, and otherwise deathmatch.
    pub fn mode(&self) -> Mode {
        let named = self
            .mode_name()
            .map(|name| name.parse().unwrap_or_default());
        named
            .or_else(|| entities::certain_mode(&self.data))
            .unwrap_or_default()
    }

    /// Returns a mode that the map has objectives for, if it does not start in one of its own.
    pub fn suggested_mode(&self) -> Option<Mode> {
        let has_own_mode = self.mode_name().is_some() || self.mode() != Mode::Deathmatch;
        entities::likely_mode(&self.data).filter(|_| !has_own_mode)
    }

    /// Builds the level as `mode` plays it. Spawn points and pickups of other modes are kept, and
    /// marked as out of play.
    ///
    /// # Errors
    /// Fails if the map has no spawn point or nothing solid.
    pub fn level(&self, mode: Mode) -> Result<Level, MapError> {
        let level = self.unchecked_level(mode);
        if level.spawns.is_empty() {
            let cause = if self.format().is_mesh() {
                Cause::MeshWithoutSpawnPoint
            } else {
                Cause::NoSpawnPoint
            };
            return Err(MapError::new(&self.source, cause));
        }
        if level.collision.bounds().is_empty() {
            return Err(MapError::new(&self.source, Cause::NoBrushes));
        }
        Ok(level)
    }

    /// Builds the level as [`Self::level`] does, even if it cannot be played.
    pub fn unchecked_level(&self, mode: Mode) -> Level {
        let input = LevelInput {
            name: self.name.clone(),
            data: &self.data,
            waypoints: self
                .waypoints
                .as_ref()
                .map(|file| file.waypoints.clone())
                .unwrap_or_default(),
            waypoint_origin: self.waypoint_origin.clone(),
            map_fingerprint: self.fingerprint,
        };
        entities::build_level(input, mode)
    }
}

/// Returns the built-in game that an entity is peculiar to, if any.
fn game_implied_by(entity: &Entity) -> Option<&'static str> {
    let has_player_class = || {
        entity
            .get("class")
            .is_some_and(|class| !["", "auto"].contains(&class))
    };
    match entity.classname().as_str() {
        "info_player_british" => Some("battlegrounds"),
        "info_player_teamspawn" if entity.get("team_no").is_some() => None,
        "info_player_teamspawn" | "obj_sentrygun" | "obj_teleporter" | "bot_hint_sentrygun" => {
            Some("fortress")
        }
        "bot_generator" | "bot_proxy" if has_player_class() => Some("fortress"),
        _ => None,
    }
}
