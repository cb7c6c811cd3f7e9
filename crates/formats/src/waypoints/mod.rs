//! Waypoint files: their formats, where they are looked for, and how edits are saved to them.

pub(crate) mod entities;
mod export;
mod fidelity;
mod file_in_use;
mod hpb;
pub(crate) mod lookup;
mod native;
mod navpoints;
pub(crate) mod saving;

use std::fmt;
use std::path::Path;

use fragmind_support::text;
use fragmind_world::{FileVersion, Marks, Waypoints};

pub use self::export::Exporter;
pub use self::fidelity::same_waypoints;
pub use self::file_in_use::{FileInUse, NewGraphFormat};
pub use self::hpb::HpbKind;
pub use self::saving::{Overwrite, SaveError, SaveReport};
use crate::error::Parsed;
use crate::{Map, MapError, entity_lump, search};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaypointFormat {
    Native,
    Hpb(HpbKind),
    /// `cn_wpt` entities alone.
    Fragment,
    /// All of a map's entities.
    Entities,
    /// A copy of a compiled map.
    Compiled,
}

impl WaypointFormat {
    /// The one that a file of this name is written in.
    pub fn for_file(path: &Path) -> Result<Self, String> {
        const NAMED: [(&str, WaypointFormat); 7] = [
            ("waypoints", WaypointFormat::Native),
            ("map", WaypointFormat::Fragment),
            ("ent", WaypointFormat::Entities),
            ("bsp", WaypointFormat::Compiled),
            ("gbw", WaypointFormat::Hpb(HpbKind::Grave)),
            ("wpt", WaypointFormat::Hpb(HpbKind::Hpb)),
            ("HPB_wpt", WaypointFormat::Hpb(HpbKind::Hpb)),
        ];
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        text::one_of("endings of waypoint files", &extension, &NAMED, |named| named.0)
            .map(|named| named.1)
            .map_err(String::from)
    }

    /// The file's bytes. `map` is what entities are added to, and `name` is for a format that must name its map.
    pub fn write(self, waypoints: &Waypoints, map: Option<&Map>, name: &str) -> Result<Vec<u8>, String> {
        let among_entities = |map: &Map| {
            let others = map.entities().iter().filter(|entity| !entities::is_waypoint(entity)).cloned();
            text::encode(&entity_lump::source(others.chain(entities::write(waypoints))), map.is_latin1())
        };
        match (self, map.filter(|map| !map.has_own_brushes())) {
            (Self::Native, _) => Ok(native::write(waypoints).into()),
            (Self::Hpb(kind), _) => hpb::write(kind, waypoints, waypoints.map.as_deref().unwrap_or(name)),
            (Self::Fragment, _) | (Self::Entities, None) => Ok(entity_lump::source(entities::write(waypoints)).into()),
            (Self::Entities, Some(map)) => Ok(among_entities(map)),
            (Self::Compiled, Some(map)) if map.format().is_compiled() => {
                entity_lump::replace(&map.file, &among_entities(map))
            }
            (Self::Compiled, _) => Err("a .bsp is written as a copy of a compiled map; name a .bsp with --map".into()),
        }
    }

    /// What [`Self::write`] leaves out.
    pub fn losses(self, waypoints: &Waypoints, map: Option<&Map>) -> Vec<&'static str> {
        if self == Self::Entities && map.is_none_or(Map::has_own_brushes) {
            return vec!["the map's other entities, unless a compiled map is named with --map"];
        }
        let any = |has: fn(&fragmind_world::Waypoint) -> bool| waypoints.points().iter().any(has);
        let Self::Hpb(kind) = self else {
            let is_lossy = self != Self::Native
                && any(|point| point.targets.iter().skip(2).any(|name| name.contains(char::is_whitespace)));
            return Vec::from_iter(
                is_lossy.then_some("a point's third and later links, where they are to names with spaces"),
            );
        };
        let losses = [
            ("names", waypoints.points().iter().enumerate().any(|(id, point)| point.name != id.to_string())),
            (
                "links to missing names",
                hpb::indices(waypoints).iter().map(Vec::len).sum::<usize>() < waypoints.stored_link_count(),
            ),
            ("item pathways", any(|point| point.item_code != 0)),
            ("the speeds of jumps", any(|point| point.jump().is_some())),
            (
                "camping, swimming and floor buttons",
                any(|point| point.marks.intersects(Marks::CAMP | Marks::SWIM | Marks::PRESS)),
            ),
            ("the teams, chances and radii of navpoints", any(|point| point.navpoint.is_some())),
            ("item names", kind == HpbKind::Hpb && any(|point| point.entity.is_some())),
            ("other keys", any(|point| !point.other_keys.is_empty())),
        ];
        losses.into_iter().filter(|&(_, is_lost)| is_lost).map(|(what, _)| what).collect()
    }
}

impl fmt::Display for WaypointFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Native => "waypoints",
            Self::Hpb(kind) => kind.name(),
            Self::Fragment | Self::Entities | Self::Compiled => "entities",
        })
    }
}

/// Waypoints, and where they came from.
#[derive(Clone, Debug)]
pub struct WaypointFile {
    pub source: String,
    pub format: WaypointFormat,
    pub waypoints: Waypoints,
    /// Slips in their keys, one sentence each.
    pub faults: Vec<String>,
    /// They were read from this file on disk, and it holds nothing else.
    pub(crate) stored: Option<FileVersion>,
}

impl WaypointFile {
    /// `None` if the file is none of the formats that hold only waypoints.
    pub fn open(path: &Path) -> Option<Result<Self, MapError>> {
        let bytes = search::read_file(path).ok()?;
        let parsed = Self::parse(&path.display().to_string(), &bytes)?;
        Some(parsed.map(|file| Self { stored: Some(saving::file_version(path, &bytes)), ..file }))
    }

    /// Like [`Self::open`], but a map gives its `cn_wpt` entities.
    pub fn open_any(path: &Path) -> Result<Self, MapError> {
        let source = path.display().to_string();
        let bytes = search::read_file(path)?;
        let stored = Some(saving::file_version(path, &bytes));
        if let Some(parsed) = Self::parse(&source, &bytes) {
            return parsed.map(|file| Self { stored, ..file });
        }
        let map = Map::parse(&source, &bytes)?;
        let stored = stored.filter(|_| map.holds_only_waypoints());
        Ok(Self { stored, ..Self::of_map(map)? })
    }

    /// Like [`Self::open_any`], for bytes that need not be on disk.
    fn parse_any(source: &str, bytes: &[u8]) -> Result<Self, MapError> {
        Self::parse(source, bytes).unwrap_or_else(|| Self::of_map(Map::parse(source, bytes)?))
    }

    fn of_map(map: Map) -> Result<Self, MapError> {
        let own = map.waypoints.filter(|file| !file.waypoints.is_empty());
        own.ok_or_else(|| MapError::new(&map.source, "it holds no waypoints"))
    }

    /// Refuses waypoints that say that they are for another map.
    pub fn for_map(self, own: &str) -> Result<Self, MapError> {
        // The binary formats cut a long name short.
        let is_own = |name: &str| {
            name.eq_ignore_ascii_case(own) || (name.len() >= 31 && own.to_lowercase().starts_with(&name.to_lowercase()))
        };
        let Some(other) = self.waypoints.map.as_deref().filter(|name| !is_own(name)) else { return Ok(self) };
        let remedy = "to use them anyway, convert them with --map";
        Err(MapError::new(&self.source, format!("these waypoints are for the map {other}, not {own}; {remedy}")))
    }

    /// Whether the file at `path` is of the kind that `format` writes, and so can be replaced by one.
    pub fn is_replaceable(path: &Path, format: WaypointFormat) -> bool {
        let is_alike = |map: Map| match format {
            WaypointFormat::Compiled => map.format().is_compiled(),
            WaypointFormat::Entities => !map.has_own_brushes(),
            _ => map.entities().iter().all(entities::is_waypoint),
        };
        let is_own = |bytes: Vec<u8>| {
            bytes.is_empty() || Self::parse("", &bytes).is_some() || Map::parse("", &bytes).is_ok_and(is_alike)
        };
        search::read_file(path).is_ok_and(is_own)
    }

    pub(crate) fn parse(source: &str, bytes: &[u8]) -> Option<Result<Self, MapError>> {
        let read: Parsed<(WaypointFormat, Waypoints)> = match bytes {
            [0x1F, 0x8B, ..] if source.to_lowercase().ends_with(".wpt") => {
                Err("this is packed like jk_botti's waypoints, which are another format".into())
            }
            _ if let Some(kind) = HpbKind::of(bytes) => {
                hpb::read(kind, bytes).map(|read| (WaypointFormat::Hpb(kind), read))
            }
            _ if bytes.len() > crate::limits::LARGEST_TEXT => return None,
            _ if bytes.len() > 4 && bytes[..4].contains(&0) && !text::is_utf16(bytes) => return None,
            _ => native::read(&Some(text::decode(bytes)).filter(|text| native::is_one(text))?)
                .map(|read| (WaypointFormat::Native, read)),
        };
        let file = |(format, waypoints)| Self {
            source: source.to_owned(),
            format,
            waypoints,
            faults: Vec::new(),
            stored: None,
        };
        Some(read.map(file).map_err(|problem| MapError::new(source, problem)))
    }
}
