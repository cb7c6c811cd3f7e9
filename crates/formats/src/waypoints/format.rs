//! The formats that waypoints can be stored in.

use std::fmt;
use std::path::Path;

use fragmind_support::text;

use super::hpb::HpbKind;
use crate::error::WaypointWriteError;

const FORMATS_BY_EXTENSION: [(&str, WaypointFormat); 7] = [
    ("waypoints", WaypointFormat::Native),
    ("map", WaypointFormat::Fragment),
    ("ent", WaypointFormat::Entities),
    ("bsp", WaypointFormat::Compiled),
    ("gbw", WaypointFormat::Hpb(HpbKind::Grave)),
    ("wpt", WaypointFormat::Hpb(HpbKind::Hpb)),
    ("HPB_wpt", WaypointFormat::Hpb(HpbKind::Hpb)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaypointFormat {
    /// The file is fragmind's TOML.
    Native,
    Hpb(HpbKind),
    /// The file holds waypoint entities alone.
    Fragment,
    /// The file holds all of a map's entities.
    Entities,
    /// The file is a copy of a compiled map.
    Compiled,
}

impl WaypointFormat {
    /// Returns the format that a file of this name is written in.
    ///
    /// # Errors
    /// [`WaypointWriteError::UnknownExtension`] if no format has the file's extension.
    pub fn for_file(path: &Path) -> Result<Self, WaypointWriteError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let (_, format) = text::one_of(
            "endings of waypoint files",
            &extension,
            &FORMATS_BY_EXTENSION,
            |(name, _)| name,
        )?;
        Ok(format)
    }
}

impl fmt::Display for WaypointFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Native => "waypoints",
            Self::Hpb(kind) => kind.tag(),
            Self::Fragment | Self::Entities | Self::Compiled => "entities",
        })
    }
}
