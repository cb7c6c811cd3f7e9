//! Makes a [`Map`] from bytes, and replaces its entities with those of an entity file.

use std::path::{Path, PathBuf};

use fragmind_support::text;
use fragmind_world::WaypointOrigin;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Map, detection};
use crate::built_in::BuiltInMap;
use crate::companions::Companions;
use crate::error::{Cause, MapError};
use crate::search::SearchPath;
use crate::waypoints::WaypointFile;
use crate::{disk, entities, limits};

impl Map {
    /// Reads a map of any known format, which is told by its content. `source` names it in
    /// messages.
    ///
    /// # Errors
    /// Fails if the bytes are no map, are of an unsupported format, or are damaged.
    pub fn parse(source: &str, bytes: &[u8]) -> Result<Self, MapError> {
        Self::parse_from(source, bytes, None, &SearchPath::default())
    }

    /// Reads a map file from the disk, without looking for its entity file or waypoint file.
    pub(crate) fn read_file(path: &Path, search: &SearchPath) -> Result<Self, MapError> {
        let bytes = disk::read_file(path)?;
        Self::parse_from(&path.display().to_string(), &bytes, Some(path), search)
    }

    pub(crate) fn load_built_in(built_in: &BuiltInMap) -> Result<Self, MapError> {
        let mut map = Self::parse(built_in.name, built_in.map_source)?;
        if let Some(file) = built_in.waypoint_file() {
            map.waypoints = Some(file?);
        }
        map.waypoint_origin.searches_current_folder = true;
        Ok(map.with_found_waypoints())
    }

    /// Parses the bytes of the file at `path`. A mesh or a map's source may need other files.
    fn parse_from(
        source: &str,
        bytes: &[u8],
        path: Option<&Path>,
        search: &SearchPath,
    ) -> Result<Self, MapError> {
        let mut companions = Companions::new(path, search);
        let data = detection::read_any_format(bytes, &mut companions)
            .map_err(|cause| MapError::new(source, cause))?;
        limits::check_entity_count(data.entities.len())
            .map_err(|cause| MapError::new(source, cause))?;

        let mut waypoints = WaypointFile::from_entities(source, &data);
        if let Some(file) = &mut waypoints
            && entities::holds_only_waypoints(&data)
        {
            file.stored = path.map(|path| disk::file_version(path, bytes));
        }

        let fingerprint = companions.fingerprint(xxh3_64(bytes));
        let mut files = Vec::from_iter(path.map(Path::to_owned));
        files.extend(companions.files_read);
        Ok(Self {
            name: map_name(source),
            source: source.to_owned(),
            waypoints,
            files,
            compiled_bytes: if data.format.is_compiled() {
                bytes.to_vec()
            } else {
                Vec::new()
            },
            data,
            fingerprint,
            waypoint_origin: WaypointOrigin::default(),
        })
    }

    /// Replaces this compiled map's entities. A file that holds only waypoints replaces only those.
    pub(crate) fn with_entities_from(mut self, entity_file: Self) -> Result<Self, MapError> {
        if self.data.submodels.is_empty() {
            return Err(MapError::new(
                &entity_file.source,
                Cause::EntitiesNeedCompiledMap { map: self.source },
            ));
        }
        if entity_file.entities().iter().all(entities::is_waypoint) {
            if let Some(file) = entity_file.waypoints {
                self.use_waypoints(file)?;
            }
            return Ok(self);
        }

        self.data
            .set_entities(entity_file.data.entities)
            .map_err(|missing| {
                MapError::new(
                    &entity_file.source,
                    Cause::EntitiesForOtherMap {
                        missing,
                        map: self.source.clone(),
                    },
                )
            })?;
        self.waypoints = entity_file.waypoints;
        self.waypoint_origin.loaded_file = None;
        self.files.push(PathBuf::from(&entity_file.source));
        self.fingerprint =
            xxh3_64_with_seed(&entity_file.fingerprint.to_le_bytes(), self.fingerprint);
        self.source = format!("{} with {}", self.source, entity_file.source);
        Ok(self)
    }
}

/// Strips the folder or archive, and the extension, from a map's source.
fn map_name(source: &str) -> String {
    let file_name = source.rsplit(['/', '\\', ':']).next().unwrap_or(source);
    let stem = file_name
        .rsplit_once('.')
        .map_or(file_name, |(stem, _)| stem);
    text::printable(stem)
}
