//! What a map's entities mean: from keys and brushes to a [`Level`].

mod devices;
mod dialect;
mod faults;
mod fixtures;
mod industry;
mod motions;
mod movers;
mod places;
mod sites;
mod triggers;
mod wiring;

use std::collections::HashMap;

use fragmind_game::Mode;
use fragmind_world::{Entity, Ladder, Level, MoverId};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) use self::dialect::Dialect;
pub(crate) use self::faults::faults;
pub(crate) use self::places::{pickup_entities, spawn_kind};
use crate::Map;
use crate::model::Model;
pub(crate) use fragmind_world::Keys;

/// One entity, with what is worked out about it up front.
struct Thing<'a> {
    entity: &'a Entity,
    class: String,
    model: Option<&'a Model>,
    in_play: bool,
    mover: Option<MoverId>,
}

impl Thing<'_> {
    fn name(&self) -> Option<&str> {
        self.entity.get("targetname").filter(|name| !name.is_empty())
    }
}

struct Interpreter<'a> {
    mode: Mode,
    dialect: Dialect,
    things: Vec<Thing<'a>>,
    /// The things in play, by their `targetname` in lower case.
    named: HashMap<String, Vec<usize>>,
}

pub(crate) fn level(map: &Map, mode: Mode) -> Level {
    let interpreter = Interpreter::new(map, mode);
    let collision = interpreter.collision();
    let (own_triggers, mut triggers): (Vec<usize>, _) = interpreter.triggers().unzip();
    let movers = interpreter.movers(&mut triggers);
    let mut pickups = interpreter.pickups(map.entities(), &*collision, (&movers, &triggers));
    pickups.extend(interpreter.chargers(&*collision));
    triggers.extend(pickups.iter().filter(|pickup| pickup.in_play).filter_map(places::key_trigger));
    // Modes that leave out the same solids and triggers share their navigation.
    let shaping =
        interpreter.things.iter().filter(|thing| thing.model.is_some() || thing.entity.get("targetname").is_some());
    let mut choices: Vec<u8> = shaping.map(|thing| u8::from(thing.in_play)).collect();
    let waypoints = map.waypoints.as_ref().map(|file| file.waypoints.clone()).unwrap_or_default();
    let link_ends = waypoints.links().flat_map(|(from, to)| [from, to]).flat_map(|id| waypoints[id].origin.to_array());
    choices
        .extend(link_ends.chain(pickups.iter().flat_map(|pickup| pickup.origin.to_array())).flat_map(f32::to_le_bytes));
    let mut entities = interpreter.placed_entities();
    let sites = interpreter.objective_sites(&mut entities, &*collision);
    let mut level = Level {
        name: map.name.clone(),
        devices: Vec::new(),
        visibility: std::sync::Arc::clone(&map.drawing.visibility),
        spawns: interpreter.spawns(&*collision),
        pickups,
        flag_stands: interpreter.flag_stands(&*collision, &movers),
        sites,
        entities: entities.into(),
        ladders: map.drawing.ladders.iter().copied().map(Ladder).chain(interpreter.ladders(&*collision)).collect(),
        collision,
        movers,
        triggers,
        waypoints,
        waypoint_origin: map.waypoint_origin.clone(),
        gravity: map.entities().first().and_then(|world| world.number("gravity")).filter(|&gravity| gravity >= 1.0),
        fingerprint: xxh3_64_with_seed(&choices, map.fingerprint),
        is_single_threaded: false,
    };
    interpreter.add_devices(&mut level, &own_triggers);
    level
}

impl<'a> Interpreter<'a> {
    fn new(map: &'a Map, mode: Mode) -> Self {
        let dialect = map.drawing.dialect;
        let (mut things, mut named) = (Vec::new(), HashMap::<String, Vec<usize>>::new());
        let mut mover_ids = 0..MoverId::MAX;
        for (entity, model) in map.entities().iter().zip(&map.drawing.models) {
            let (class, model, in_play) = (entity.classname(), model.as_ref(), is_in_play(entity, mode, dialect));
            let mut thing = Thing { entity, class, model, in_play, mover: None };
            if in_play && model.is_some() && movers::moves(&thing, dialect) {
                thing.mover = mover_ids.next();
            }
            if let Some(name) = thing.name().filter(|_| in_play) {
                named.entry(name.to_ascii_lowercase()).or_default().push(things.len());
            }
            things.push(thing);
        }
        Self { mode, dialect, things, named }
    }
}

fn is_in_play(entity: &Entity, mode: Mode, dialect: Dialect) -> bool {
    const NOT_IN_DEATHMATCH: u32 = 2048;
    if matches!(dialect, Dialect::Quake | Dialect::HalfLife) && entity.has_flag(NOT_IN_DEATHMATCH) {
        return false;
    }
    let name = match mode {
        Mode::Deathmatch | Mode::Custom { has_teams: false, .. } => "ffa",
        Mode::Custom { has_teams: true, .. } => "team",
        named => named.name(),
    };
    let lists_mode = |key: &str| entity.get(key).map(|modes| modes.contains(name));
    let is_excluded = entity.number(if mode.has_teams() { "notteam" } else { "notfree" }).is_some_and(|n| n != 0.0);
    !is_excluded && lists_mode("!gametype") != Some(true) && lists_mode("gametype") != Some(false)
}
