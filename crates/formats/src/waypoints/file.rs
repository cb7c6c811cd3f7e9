//! Waypoints together with the file that they came from.

use std::path::Path;

use fragmind_support::text;
use fragmind_world::{FileVersion, Waypoints};

use super::format::WaypointFormat;
use super::hpb::{self, HpbKind};
use super::{entity_list, native};
use crate::error::{Cause, MapError, WaypointReadError};
use crate::limits::MAX_TEXT_BYTES;
use crate::map_data::MapData;
use crate::{disk, entities};

const GZIP_TAG: &[u8] = &[0x1F, 0x8B];
/// A file that has a zero in this many of its first bytes is binary, unless it is UTF-16.
const BINARY_PROBE_BYTES: usize = 4;

/// Waypoints, and where they came from.
#[derive(Clone, Debug)]
pub struct WaypointFile {
    /// Messages use this to name the file.
    pub source: String,
    pub format: WaypointFormat,
    pub waypoints: Waypoints,
    /// Each sentence names a mistake in a waypoint's keys.
    pub faults: Vec<String>,
    /// The waypoints were read from this file on disk, and it holds nothing else.
    pub(crate) stored: Option<FileVersion>,
}

impl WaypointFile {
    /// Reads a file in one of the formats that hold only waypoints. Returns `None` for any other.
    pub fn open(path: &Path) -> Option<Result<Self, MapError>> {
        let bytes = disk::read_file(path).ok()?;
        let parsed = Self::parse(&path.display().to_string(), &bytes)?;
        Some(parsed.map(|file| Self {
            stored: Some(disk::file_version(path, &bytes)),
            ..file
        }))
    }

    /// Passes the file through if its waypoints may be used on this map.
    ///
    /// # Errors
    /// Fails if the file says that it is for another map.
    pub fn checked_for_map(self, map_name: &str) -> Result<Self, MapError> {
        match &self.waypoints.map {
            Some(made_for) if !names_map(made_for, map_name) => {
                let cause = Cause::WaypointsForOtherMap {
                    made_for: made_for.clone(),
                    map_name: map_name.to_owned(),
                };
                Err(MapError::new(&self.source, cause))
            }
            Some(_) | None => Ok(self),
        }
    }

    /// Does what [`Self::open`] does, for bytes that need not be on disk.
    pub(crate) fn parse(source: &str, bytes: &[u8]) -> Option<Result<Self, MapError>> {
        if bytes.starts_with(GZIP_TAG) && source.to_lowercase().ends_with(".wpt") {
            return Some(Err(MapError::new(source, WaypointReadError::JkBottiFormat)));
        }
        if let Some(kind) = HpbKind::of(bytes) {
            return Some(Self::from_reading(
                source,
                WaypointFormat::Hpb(kind),
                hpb::read(kind, bytes),
            ));
        }
        if bytes.len() > MAX_TEXT_BYTES || is_binary(bytes) {
            return None;
        }
        let text = text::decode(bytes);
        if !native::is_native(&text) {
            return None;
        }
        Some(Self::from_reading(
            source,
            WaypointFormat::Native,
            native::read(&text),
        ))
    }

    /// Reads the waypoint entities of a map. Returns `None` if it has none.
    pub(crate) fn from_entities(source: &str, data: &MapData) -> Option<Self> {
        let is_text_file = !data.format.is_compiled();
        let waypoints = entity_list::read(&data.entities, is_text_file);
        if waypoints.points().is_empty() {
            return None;
        }
        let faults = entities::waypoint_faults(data);
        Some(Self {
            source: source.to_owned(),
            format: WaypointFormat::Entities,
            waypoints,
            faults,
            stored: None,
        })
    }

    fn from_reading(
        source: &str,
        format: WaypointFormat,
        reading: Result<Waypoints, WaypointReadError>,
    ) -> Result<Self, MapError> {
        let waypoints = reading.map_err(|cause| MapError::new(source, cause))?;
        Ok(Self {
            source: source.to_owned(),
            format,
            waypoints,
            faults: Vec::new(),
            stored: None,
        })
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    bytes.len() > BINARY_PROBE_BYTES
        && bytes[..BINARY_PROBE_BYTES].contains(&0)
        && !text::is_utf16(bytes)
}

/// Returns whether the name in a file means this map. The binary formats cut a long name short.
fn names_map(stored_name: &str, map_name: &str) -> bool {
    let may_be_truncated = stored_name.len() >= hpb::MAX_MAP_NAME_BYTES;
    stored_name.eq_ignore_ascii_case(map_name)
        || (may_be_truncated
            && map_name
                .to_lowercase()
                .starts_with(&stored_name.to_lowercase()))
}
