//! Reads and writes the binary waypoint files of HPB Bot, and of Grave Bot and Sandbot, which grew
//! from it. A file is a header, a record for each point, and then each point's links.

use std::collections::HashMap;

use fragmind_support::text;
use fragmind_world::{Marks, Waypoint, WaypointLayout, Waypoints};

use crate::binary::{Record, until_nul};
use crate::error::{HpbPart, WaypointReadError, WaypointWriteError};
use crate::limits;

const HEADER_BYTES: usize = 52;
const TAG_BYTES: usize = 8;
const HEADER_VERSION: usize = 2;
const HEADER_POINT_COUNT: usize = 4;
const HEADER_MAP_NAME_OFFSET: usize = 20;
const MAP_NAME_FIELD_BYTES: usize = 32;
pub(super) const MAX_MAP_NAME_BYTES: usize = MAP_NAME_FIELD_BYTES - 1;

const POINT_FLAGS: usize = 0;
const POINT_ORIGIN: usize = 1;
const POINT_ITEM_NAME_OFFSET: usize = 16;
const MAX_ITEM_NAME_BYTES: usize = 19;
// Sandbot has 64 bits of flags, which moves the origin along.
const SANDBOT_POINT_HIGH_FLAGS: usize = 1;
const SANDBOT_POINT_ORIGIN: usize = 2;
/// These flags mean the same to Sandbot. It gives the others meanings of its own.
const SANDBOT_SHARED_FLAGS: u64 = ((1 << 20) - 1) | Marks::DELETED.bits();

/// A link count and each link are this long.
const LINK_BYTES: usize = 2;
/// The bots that read these files take no more.
const MAX_POINTS: usize = 1024;

/// The bot whose variant of the format a file is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum HpbKind {
    #[strum(serialize = "HPB_bot")]
    Hpb,
    #[strum(serialize = "[Grave]")]
    Grave,
    Crabbed,
    Sandbot,
}

impl HpbKind {
    pub(super) fn of(file: &[u8]) -> Option<Self> {
        let kinds = <Self as strum::VariantArray>::VARIANTS;
        kinds
            .iter()
            .copied()
            .find(|kind| file.starts_with(kind.tag().as_bytes()))
    }

    /// Returns the text that this bot's files start with.
    pub(super) fn tag(self) -> &'static str {
        self.into()
    }

    fn version(self) -> i32 {
        match self {
            Self::Hpb | Self::Grave | Self::Crabbed => 4,
            Self::Sandbot => 1,
        }
    }

    fn record_bytes(self) -> usize {
        match self {
            Self::Hpb => 16,
            Self::Grave | Self::Crabbed => 36,
            Self::Sandbot => 24,
        }
    }
}

pub(super) fn read(kind: HpbKind, file: &[u8]) -> Result<Waypoints, WaypointReadError> {
    let mut remaining = file;
    let header = take(&mut remaining, HEADER_BYTES, HpbPart::Header)?;
    let version = Record(header).int(HEADER_VERSION);
    if version != kind.version() {
        return Err(WaypointReadError::UnsupportedVersion {
            bot: kind.tag(),
            found: version,
            supported: kind.version(),
        });
    }
    let count = Record(header).unsigned_int(HEADER_POINT_COUNT) as usize;
    let records = take(
        &mut remaining,
        count.saturating_mul(kind.record_bytes()),
        HpbPart::Waypoints { count },
    )?;

    let mut points = Vec::with_capacity(count);
    for (id, record) in records.chunks_exact(kind.record_bytes()).enumerate() {
        let targets = read_links(&mut remaining, id, count)?;
        let point = read_point(kind, id, Record(record))?;
        points.push(Waypoint { targets, ..point });
    }
    Ok(Waypoints::new(
        WaypointLayout::Graph,
        read_name(&header[HEADER_MAP_NAME_OFFSET..]),
        points,
    ))
}

fn take<'a>(
    remaining: &mut &'a [u8],
    length: usize,
    part: HpbPart,
) -> Result<&'a [u8], WaypointReadError> {
    remaining
        .split_off(..length)
        .ok_or(WaypointReadError::CutShort(part))
}

/// Reads the links of point `id`, as the names of their targets. There are `count` points.
fn read_links(
    remaining: &mut &[u8],
    id: usize,
    count: usize,
) -> Result<Vec<String>, WaypointReadError> {
    let link_count = Record(take(remaining, LINK_BYTES, HpbPart::Links { id })?).short(0) as usize;
    let links = Record(take(
        remaining,
        LINK_BYTES * link_count,
        HpbPart::Links { id },
    )?);
    let mut targets = Vec::new();
    for link in 0..link_count {
        let target = links.signed_short(link);
        if target < 0 || target as usize >= count {
            return Err(WaypointReadError::LinkOutOfRange { id, target, count });
        }
        targets.push(target.to_string());
    }
    Ok(targets)
}

fn read_point(kind: HpbKind, id: usize, record: Record<'_>) -> Result<Waypoint, WaypointReadError> {
    let is_sandbot = kind == HpbKind::Sandbot;
    let origin = record.vector(if is_sandbot {
        SANDBOT_POINT_ORIGIN
    } else {
        POINT_ORIGIN
    });
    if !limits::is_within_map(origin) {
        return Err(WaypointReadError::BadOrigin { id, origin });
    }

    let mut flags = u64::from(record.unsigned_int(POINT_FLAGS));
    let mut other_keys = Vec::new();
    if is_sandbot {
        flags |= u64::from(record.unsigned_int(SANDBOT_POINT_HIGH_FLAGS)) << u32::BITS;
        let sandbot_flags = flags & !SANDBOT_SHARED_FLAGS;
        if sandbot_flags != 0 {
            other_keys.push(("_sandbot_flags".to_owned(), sandbot_flags.to_string()));
        }
        flags &= SANDBOT_SHARED_FLAGS;
    }

    // Only the longest records have room for an item's name.
    let item_name_field = record
        .0
        .get(POINT_ITEM_NAME_OFFSET..POINT_ITEM_NAME_OFFSET + MAX_ITEM_NAME_BYTES);
    Ok(Waypoint {
        name: id.to_string(),
        origin,
        marks: Marks::from_bits_retain(flags),
        entity: item_name_field.and_then(read_name),
        other_keys,
        ..Waypoint::default()
    })
}

fn read_name(field: &[u8]) -> Option<String> {
    let name = until_nul(field);
    if name.is_empty() {
        None
    } else {
        Some(text::decode(name))
    }
}

/// Returns each point's links as the indices of their targets, including deleted ones. A link to a
/// missing name is left out, and a repeated name means the first point that has it.
pub(crate) fn link_indices(waypoints: &Waypoints) -> Vec<Vec<u16>> {
    let mut index_by_name = HashMap::<&str, u16>::new();
    for (index, point) in waypoints.points().iter().enumerate() {
        index_by_name.entry(&point.name).or_insert(index as u16);
    }
    let target_indices = |point: &Waypoint| {
        point
            .targets
            .iter()
            .filter_map(|name| index_by_name.get(name.as_str()).copied())
            .collect()
    };
    waypoints.points().iter().map(target_indices).collect()
}

pub(crate) fn write(
    kind: HpbKind,
    waypoints: &Waypoints,
    map_name: &str,
) -> Result<Vec<u8>, WaypointWriteError> {
    const FILE_FLAGS: i32 = 0;

    if kind == HpbKind::Sandbot {
        return Err(WaypointWriteError::SandbotIsReadOnly);
    }
    let points = waypoints.points();
    if points.len() > MAX_POINTS {
        return Err(WaypointWriteError::TooManyWaypoints {
            limit: MAX_POINTS,
            count: points.len(),
        });
    }

    let mut file = name_field(kind.tag(), TAG_BYTES, TAG_BYTES);
    file.extend(kind.version().to_le_bytes());
    file.extend(FILE_FLAGS.to_le_bytes());
    file.extend((points.len() as i32).to_le_bytes());
    file.extend(name_field(
        map_name,
        MAX_MAP_NAME_BYTES,
        MAP_NAME_FIELD_BYTES,
    ));
    for point in points {
        write_point(&mut file, kind, point);
    }
    for targets in link_indices(waypoints) {
        file.extend((targets.len() as u16).to_le_bytes());
        file.extend(targets.into_iter().flat_map(u16::to_le_bytes));
    }
    Ok(file)
}

fn write_point(file: &mut Vec<u8>, kind: HpbKind, point: &Waypoint) {
    let mut marks = point.marks;
    if point.jump_velocity().is_some() {
        marks |= Marks::JUMP;
    }
    file.extend((marks.bits() as u32).to_le_bytes());
    file.extend(point.origin.to_array().map(f32::to_le_bytes).as_flattened());
    let item_name = point.entity.as_deref().unwrap_or_default();
    file.extend(name_field(
        item_name,
        MAX_ITEM_NAME_BYTES,
        kind.record_bytes() - POINT_ITEM_NAME_OFFSET,
    ));
}

/// Encodes at most `max_name_bytes` of a name, in a field of `field_bytes` that ends in zeros.
fn name_field(name: &str, max_name_bytes: usize, field_bytes: usize) -> Vec<u8> {
    let mut bytes = text::encode(name, true);
    bytes.truncate(max_name_bytes);
    bytes.resize(field_bytes, 0);
    bytes
}
