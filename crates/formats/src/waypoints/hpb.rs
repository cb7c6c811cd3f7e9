//! The binary waypoint files of HPB Bot, and of Grave Bot and Sandbot, which grew from it.

use std::collections::HashMap;

use fragmind_support::text;
use fragmind_world::{Layout, Marks, Waypoint, Waypoints};

use crate::LARGEST_COORDINATE;
use crate::error::Parsed;
use crate::lump::Record;

const HEADER_SIZE: usize = 52;
const MAP_NAME_SIZE: usize = 32;
const ITEM_NAME_SIZE: usize = 19;
/// The bots that read these files take no more.
const MOST_POINTS: usize = 1024;
/// Sandbot gives the others meanings of its own.
const SANDBOT_SHARES: u64 = ((1 << 20) - 1) | Marks::DELETED.bits();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HpbKind {
    Hpb,
    Grave,
    Crabbed,
    Sandbot,
}

impl HpbKind {
    pub(super) fn of(file: &[u8]) -> Option<Self> {
        [Self::Hpb, Self::Grave, Self::Crabbed, Self::Sandbot]
            .into_iter()
            .find(|kind| file.starts_with(kind.name().as_bytes()))
    }

    /// Its files start with this.
    pub(super) fn name(self) -> &'static str {
        ["HPB_bot", "[Grave]", "Crabbed", "Sandbot"][self as usize]
    }

    fn version(self) -> i32 {
        if self == Self::Sandbot { 1 } else { 4 }
    }

    fn record_size(self) -> usize {
        [16, 36, 36, 24][self as usize]
    }
}

pub(super) fn read(kind: HpbKind, file: &[u8]) -> Parsed<Waypoints> {
    let mut rest = file;
    let mut take = |size: usize, part: &dyn Fn() -> String| {
        rest.split_off(..size).ok_or_else(|| format!("the file is cut short in {}; copy it again", part()))
    };
    let header = Record(take(HEADER_SIZE, &|| "its header".into())?);
    if header.int(2) != kind.version() {
        let (name, found, known) = (kind.name(), header.int(2), kind.version());
        return Err(format!("these are {name} waypoints of version {found}; fragmind reads version {known}"));
    }
    let count = header.int(4) as u32 as usize;
    let records = take(count.saturating_mul(kind.record_size()), &|| format!("its {count} waypoints"))?;
    let mut points = Vec::with_capacity(count);
    for (id, record) in records.chunks_exact(kind.record_size()).enumerate() {
        let part = || format!("the links of waypoint {id}");
        let length = Record(take(2, &part)?).short(0) as usize;
        let links = Record(take(2 * length, &part)?);
        let target = |at: usize| match links.short(at) as i16 {
            to if (to as usize) < count => Ok(to.to_string()),
            to => Err(format!("waypoint {id} has a link to number {to}, which is out of range: there are {count}")),
        };
        points
            .push(Waypoint { targets: (0..length).map(target).collect::<Parsed<_>>()?, ..waypoint(kind, id, record)? });
    }
    Ok(Waypoints::new(Layout::Graph, name_in(&header.0[20..]), points))
}

fn waypoint(kind: HpbKind, id: usize, record: &[u8]) -> Parsed<Waypoint> {
    let word = |at: usize| u64::from(Record(record).int(at) as u32);
    let (flags, known, origin) = match kind {
        HpbKind::Sandbot => (word(0) | word(1) << 32, SANDBOT_SHARES, Record(record).vector(2)),
        _ => (word(0), u64::MAX, Record(record).vector(1)),
    };
    if !origin.to_array().iter().all(|part| part.abs() <= LARGEST_COORDINATE) {
        return Err(format!("waypoint {id} is damaged: {origin} is not a place in a map"));
    }
    Ok(Waypoint {
        name: id.to_string(),
        origin,
        marks: Marks::from_bits_retain(flags & known),
        entity: record.get(16..16 + ITEM_NAME_SIZE).and_then(name_in),
        other_keys: Vec::from_iter(
            (flags & !known != 0).then(|| ("_sandbot_flags".into(), (flags & !known).to_string())),
        ),
        ..Waypoint::default()
    })
}

/// Junk may follow the terminator, and a name that fills its field has none.
fn name_in(field: &[u8]) -> Option<String> {
    field.split(|&byte| byte == 0).next().filter(|name| !name.is_empty()).map(text::decode)
}

/// For each point, the numbers of those that it names, deleted or not.
pub(super) fn indices(waypoints: &Waypoints) -> Vec<Vec<u16>> {
    let points = waypoints.points();
    let named: HashMap<&str, u16> =
        points.iter().enumerate().rev().map(|(id, point)| (&*point.name, id as u16)).collect();
    points.iter().map(|point| point.targets.iter().filter_map(|name| named.get(&**name).copied()).collect()).collect()
}

pub(super) fn write(kind: HpbKind, waypoints: &Waypoints, map: &str) -> Parsed<Vec<u8>> {
    let points = waypoints.points();
    if points.len() > MOST_POINTS {
        return Err(format!("the format holds {MOST_POINTS} waypoints at most, and there are {}", points.len()));
    }
    let field = |name: &str, room: usize, size: usize| {
        let mut bytes = text::encode(name, true);
        bytes.truncate(room);
        bytes.resize(size, 0);
        bytes
    };
    let mut file = field(kind.name(), 8, 8);
    file.extend([kind.version(), 0, points.len() as i32].map(i32::to_le_bytes).as_flattened());
    file.extend(field(map, MAP_NAME_SIZE - 1, MAP_NAME_SIZE));
    for point in points {
        let marks = point.marks | if point.jump().is_some() { Marks::JUMP } else { Marks::empty() };
        file.extend((marks.bits() as u32).to_le_bytes());
        file.extend(point.origin.to_array().map(f32::to_le_bytes).as_flattened());
        file.extend(field(point.entity.as_deref().unwrap_or_default(), ITEM_NAME_SIZE, kind.record_size() - 16));
    }
    for links in indices(waypoints) {
        file.extend([links.len() as u16].into_iter().chain(links).flat_map(u16::to_le_bytes));
    }
    Ok(file)
}
