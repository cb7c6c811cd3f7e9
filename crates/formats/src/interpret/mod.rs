//! What a map's entities mean: from keys and brushes to a [`Level`].

mod faults;
mod keys;
mod movers;
mod places;
mod triggers;

use std::collections::HashMap;

use fragmind_game::Mode;
use fragmind_world::{Brush, Brushes, Entity, Level, MoverId};
use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(crate) use self::faults::faults;
pub(crate) use self::keys::Keys;
use crate::Map;
use crate::map::Model;

/// Which game's defaults and habits the entities follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Quake,
    Quake3,
}

/// One entity, with what is worked out about it up front.
struct Thing<'a> {
    entity: &'a Entity,
    class: String,
    model: Option<&'a Model>,
    in_play: bool,
    mover: Option<MoverId>,
}

struct Interpreter<'a> {
    dialect: Dialect,
    things: Vec<Thing<'a>>,
    /// The things in play, by their `targetname` in lower case.
    named: HashMap<String, Vec<usize>>,
}

pub(crate) fn level(map: &Map, mode: Mode) -> Level {
    let interpreter = Interpreter::new(map, mode);
    let collision = Brushes::new(&interpreter.fixed_brushes());
    let mut triggers = interpreter.triggers();
    let movers = interpreter.movers(&mut triggers);
    // Modes that leave out the same solids and triggers share their navigation.
    let shaping =
        interpreter.things.iter().filter(|thing| thing.model.is_some() || thing.entity.get("targetname").is_some());
    let choices: Vec<u8> = shaping.map(|thing| u8::from(thing.in_play)).collect();
    Level {
        name: map.name.clone(),
        spawns: interpreter.spawns(),
        pickups: interpreter.pickups(&collision, &movers),
        objectives: interpreter.objectives(&collision, &movers),
        collision: Box::new(collision),
        movers,
        triggers,
        gravity: map.entities().first().and_then(|world| world.number("gravity")).filter(|&gravity| gravity >= 1.0),
        fingerprint: xxh3_64_with_seed(&choices, map.fingerprint),
    }
}

impl<'a> Interpreter<'a> {
    fn new(map: &'a Map, mode: Mode) -> Self {
        let dialect = map.contents.dialect;
        let (mut things, mut named) = (Vec::new(), HashMap::<String, Vec<usize>>::new());
        let mut mover_ids = 0..MoverId::MAX;
        for (entity, model) in map.entities().iter().zip(&map.contents.models) {
            let (class, model, in_play) = (entity.classname(), model.as_ref(), is_in_play(entity, mode, dialect));
            let moves = in_play && model.is_some() && movers::CLASSES.contains(&class.as_str());
            if let Some(name) = entity.get("targetname").filter(|_| in_play) {
                named.entry(name.to_ascii_lowercase()).or_default().push(things.len());
            }
            things.push(Thing { entity, class, model, in_play, mover: if moves { mover_ids.next() } else { None } });
        }
        Self { dialect, things, named }
    }

    fn fixed_brushes(&self) -> Vec<Brush> {
        let is_fixed = |thing: &&Thing<'_>| match thing.class.as_str() {
            "worldspawn" | "func_static" | "func_group" => thing.in_play,
            "func_wall" | "func_detail" | "func_detail_wall" | "func_detail_fence" => {
                thing.in_play && self.dialect == Dialect::Quake
            }
            _ => false,
        };
        let models = self.things.iter().filter(is_fixed).filter_map(|thing| thing.model);
        models.flat_map(|model| model.brushes.iter().map(|brush| brush.clone().translated(model.origin))).collect()
    }

    /// What `thing`'s `target` key names.
    fn targets(&self, thing: &Thing<'_>) -> impl Iterator<Item = &Thing<'a>> + use<'a, '_> {
        let found = thing.entity.get("target").and_then(|name| self.named.get(&name.to_ascii_lowercase()));
        found.into_iter().flatten().map(|&index| &self.things[index])
    }
}

fn is_in_play(entity: &Entity, mode: Mode, dialect: Dialect) -> bool {
    const NOT_IN_DEATHMATCH: u32 = 2048;
    if dialect == Dialect::Quake && entity.has_flag(NOT_IN_DEATHMATCH) {
        return false;
    }
    let name = if mode == Mode::Deathmatch { "ffa" } else { mode.name() };
    let lists_mode = |key: &str| entity.get(key).map(|modes| modes.contains(name));
    let is_excluded = entity.number(if mode.has_teams() { "notteam" } else { "notfree" }).is_some_and(|n| n != 0.0);
    !is_excluded && lists_mode("!gametype") != Some(true) && lists_mode("gametype") != Some(false)
}
