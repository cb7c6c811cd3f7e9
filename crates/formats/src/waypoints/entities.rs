//! Eliminator's `cn_wpt` entities. What they have no key for gets one with an underscore, which Quake passes over.

use fragmind_world::{Entity, Layout, Marks, Vec3, Waypoint, Waypoints};

use super::native::{mark_named, mark_names};
use super::navpoints;
use crate::catalogue;
use crate::interpret::Keys;

const CLASS: &str = "cn_wpt";
/// The target of an Endpoint.
const NOWHERE: &str = "-";
/// What `items` is taken to be if it is a word.
const NO_NUMBER: f32 = -1.0;
const SWITCHES: [(&str, Marks); 3] =
    [("jump_flag", Marks::PRESS), ("button0", Marks::CAMP), ("swim_flag", Marks::SWIM)];
const OTHER_KEYS: [&str; 14] = [
    "classname",
    "origin",
    "targetname",
    "target",
    "noise4",
    "items",
    "speed",
    "height",
    "angle",
    "view_ofs",
    "_targets",
    "_marks",
    "_entity",
    "_graph",
];

pub(crate) fn is_waypoint(entity: &Entity) -> bool {
    [CLASS, navpoints::CLASS].contains(&&*entity.classname())
}

pub(crate) fn faults(entities: &[Entity], in_text_file: bool) -> Vec<String> {
    let of_entity = |entity: &Entity| {
        let subject = format!("{} {}", entity.classname(), entity.get("targetname").unwrap_or_default());
        catalogue::slips(entity).into_iter().map(move |(line, slip)| match in_text_file {
            true => format!("line {line}, {}: {slip}", subject.trim_end()),
            false => format!("{}: {slip}", subject.trim_end()),
        })
    };
    entities.iter().filter(|entity| is_waypoint(entity)).flat_map(of_entity).collect()
}

/// A sentence for each entity whose class is nearly a waypoint's.
pub(crate) fn misspelt(entities: &[Entity]) -> impl Iterator<Item = String> {
    entities.iter().filter_map(|entity| {
        let class = entity.classname();
        let meant = fragmind_support::text::typo_of(&class, [CLASS, navpoints::CLASS])?;
        Some(format!("line {}, {class}: no such class; did you mean {meant}?", entity.line_of("classname")))
    })
}

/// Lines count only `in_text_file`.
pub(crate) fn read(entities: &[Entity], in_text_file: bool) -> Waypoints {
    let own = || entities.iter().filter(|entity| is_waypoint(entity));
    let graph_of = own().find_map(|entity| entity.get("_graph"));
    let point = |entity: &Entity| Waypoint { line: in_text_file.then_some(entity.line), ..waypoint(entity) };
    let layout = match graph_of {
        Some(_) => Layout::Graph,
        None if own().any(|entity| entity.classname() == navpoints::CLASS) => Layout::Navpoints,
        None => Layout::Pathways,
    };
    Waypoints::new(layout, graph_of.filter(|map| !map.is_empty()).map(str::to_owned), own().map(point).collect())
}

fn waypoint(entity: &Entity) -> Waypoint {
    if entity.classname() == navpoints::CLASS {
        return navpoints::read(entity);
    }
    let name = |key: &str| entity.get(key).filter(|name| !name.is_empty() && *name != NOWHERE);
    let list = |key: &str| entity.get(key).into_iter().flat_map(str::split_whitespace);
    let switched = SWITCHES.iter().filter(|(key, _)| entity.non_zero(key).is_some()).map(|&(_, mark)| mark);
    let may_end = (name("target").is_none() && name("noise4").is_some()).then_some(Marks::MAY_END);
    let is_known = |key: &str| {
        OTHER_KEYS.into_iter().chain(SWITCHES.map(|(key, _)| key)).any(|known| known.eq_ignore_ascii_case(key))
    };
    Waypoint {
        name: entity.get("targetname").unwrap_or_default().to_owned(),
        origin: entity.origin(),
        targets: name("target").into_iter().chain(name("noise4")).chain(list("_targets")).map(str::to_owned).collect(),
        marks: switched.chain(may_end).chain(list("_marks").filter_map(|name| mark_named(name).ok())).collect(),
        item_code: name("items").map_or(0.0, |_| entity.number("items").unwrap_or(NO_NUMBER)) as i32,
        entity: name("_entity").map(str::to_owned),
        jump_speed: entity.number("speed"),
        jump_height: entity.number("height"),
        angle: entity.number("angle"),
        camp: entity.vector("view_ofs"),
        other_keys: entity.pairs.iter().filter(|(key, _)| !is_known(key)).cloned().collect(),
        navpoint: None,
        line: None,
    }
}

pub(super) fn write(waypoints: &Waypoints) -> impl Iterator<Item = Entity> {
    waypoints.points().iter().enumerate().map(|(id, point)| {
        let mut entity =
            point.navpoint.as_ref().map_or_else(|| entity(point), |navpoint| navpoints::write(point, navpoint));
        if id == 0 && waypoints.layout == Layout::Graph {
            entity.pairs.push(("_graph".to_owned(), waypoints.map.clone().unwrap_or_default()));
        }
        entity
    })
}

fn entity(point: &Waypoint) -> Entity {
    let vector = |at: Vec3| format!("{} {} {}", at.x, at.y, at.z);
    let list = |words: Vec<String>| (!words.is_empty()).then(|| words.join(" "));
    let ending = point.marks.contains(Marks::MAY_END).then(|| NOWHERE.to_owned());
    let mut targets = ending.into_iter().chain(point.targets.iter().cloned());
    let unkeyed = SWITCHES.iter().fold(point.marks - Marks::MAY_END, |marks, &(_, mark)| marks - mark);
    let keys = [
        ("classname", Some(CLASS.to_owned())),
        ("origin", Some(vector(point.origin))),
        ("targetname", Some(point.name.clone())),
        ("target", targets.next().or(Some(NOWHERE.to_owned()))),
        ("noise4", targets.next()),
        ("items", Some(point.item_code.to_string())),
        ("speed", point.jump_speed.map(|speed| speed.to_string())),
        ("angle", point.angle.map(|angle| angle.to_string())),
        ("height", point.jump_height.map(|height| height.to_string())),
        ("view_ofs", point.camp.map(vector)),
        ("_targets", list(targets.collect())),
        ("_marks", list(mark_names(unkeyed))),
        ("_entity", point.entity.clone()),
    ];
    let switches = SWITCHES.map(|(key, mark)| (key, point.marks.contains(mark).then(|| "1".to_owned())));
    let pairs = keys.into_iter().chain(switches).filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Entity::of(pairs.chain(point.other_keys.iter().cloned()).collect())
}
