//! Gives a map the waypoints of another file, and takes waypoints out of a file that may be a map.

use std::path::{Path, PathBuf};

use fragmind_world::{WaypointOrigin, Waypoints};

use super::Map;
use crate::built_in::BuiltInMap;
use crate::error::{Cause, MapError};
use crate::waypoints::lookup::Lookup;
use crate::waypoints::{WaypointFile, WaypointFormat, entity_list};
use crate::{disk, entities};

impl Map {
    /// Uses waypoints that the user has named in place of any others.
    ///
    /// # Errors
    /// Fails if the file says that it is for another map.
    pub fn replace_waypoints(&mut self, file: WaypointFile) -> Result<(), MapError> {
        let path = PathBuf::from(&file.source);
        self.use_waypoints(file)?;
        self.waypoint_origin.named_file = Some(path);
        Ok(())
    }

    /// Returns the absolute path of the file whose waypoints have replaced the map's, if any have.
    pub fn waypoint_file(&self) -> Option<PathBuf> {
        let WaypointOrigin {
            loaded_file,
            named_file,
            ..
        } = &self.waypoint_origin;
        let loaded_path = loaded_file.as_ref().map(|file| &file.path);
        loaded_path
            .or(named_file.as_ref())
            .map(|path| disk::absolute(path))
    }

    /// Returns the waypoints in the map file itself. A built-in map's waypoint file counts as part
    /// of it.
    pub fn embedded_waypoints(&self) -> Waypoints {
        match BuiltInMap::find(&self.source).and_then(BuiltInMap::waypoint_file) {
            Some(Ok(file)) => file.waypoints,
            Some(Err(_)) | None => entity_list::read(self.entities(), false),
        }
    }

    pub(crate) fn holds_only_waypoints(&self) -> bool {
        entities::holds_only_waypoints(&self.data)
    }

    /// Uses the waypoint file that is found for this map, if any is. An unusable one is only a
    /// fault, since nobody has asked for it.
    pub(crate) fn with_found_waypoints(mut self) -> Self {
        let lookup = Lookup {
            origin: &self.waypoint_origin,
            map_name: &self.name,
        };
        let Some(path) = lookup.find() else {
            return self;
        };
        let outcome =
            WaypointFile::open_file_or_map(&path).and_then(|file| self.use_waypoints(file));
        if let Err(error) = outcome {
            self.data.faults.push(format!("not used: {error}"));
        }
        self
    }

    pub(super) fn use_waypoints(&mut self, file: WaypointFile) -> Result<(), MapError> {
        let file = file.checked_for_map(&self.name)?;
        self.files.push(PathBuf::from(&file.source));
        self.waypoint_origin.loaded_file.clone_from(&file.stored);
        self.waypoints = Some(file);
        Ok(())
    }
}

impl WaypointFile {
    /// Reads a waypoint file as [`Self::open`] does, or else the waypoint entities of a map.
    ///
    /// # Errors
    /// Fails if the file cannot be read, is damaged, or is a map without waypoints.
    pub fn open_file_or_map(path: &Path) -> Result<Self, MapError> {
        let source = path.display().to_string();
        let bytes = disk::read_file(path)?;
        let version = disk::file_version(path, &bytes);
        if let Some(parsed) = Self::parse(&source, &bytes) {
            return Ok(Self {
                stored: Some(version),
                ..parsed?
            });
        }
        let map = Map::parse(&source, &bytes)?;
        let stored = map.holds_only_waypoints().then_some(version);
        Ok(Self {
            stored,
            ..Self::from_map(map)?
        })
    }

    /// Does what [`Self::open_file_or_map`] does, for bytes that need not be on disk.
    pub(crate) fn parse_any(source: &str, bytes: &[u8]) -> Result<Self, MapError> {
        match Self::parse(source, bytes) {
            Some(parsed) => parsed,
            None => Self::from_map(Map::parse(source, bytes)?),
        }
    }

    fn from_map(map: Map) -> Result<Self, MapError> {
        match map.waypoints {
            Some(file) if !file.waypoints.is_empty() => Ok(file),
            Some(_) | None => Err(MapError::new(&map.source, Cause::NoWaypoints)),
        }
    }

    /// Returns whether the file at `path` is of the kind that `format` writes, so that such a file
    /// may replace it.
    pub fn is_replaceable(path: &Path, format: WaypointFormat) -> bool {
        let Ok(bytes) = disk::read_file(path) else {
            return false;
        };
        if bytes.is_empty() || Self::parse("", &bytes).is_some() {
            return true;
        }
        let Ok(map) = Map::parse("", &bytes) else {
            return false;
        };
        match format {
            WaypointFormat::Compiled => map.format().is_compiled(),
            WaypointFormat::Entities => !map.has_brushes_in_entities(),
            WaypointFormat::Native | WaypointFormat::Hpb(_) | WaypointFormat::Fragment => {
                map.entities().iter().all(entities::is_waypoint)
            }
        }
    }
}
