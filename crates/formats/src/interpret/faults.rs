//! Slips in a map's entities that a game would pass over in silence.

use fragmind_support::text::{letters_apart, suggestion, typo_of};
use fragmind_world::Entity;

use super::{Dialect, movers};
use crate::{Map, catalogue};

const NUMBERS: [&str; 11] =
    ["angle", "height", "speed", "wait", "lip", "dmg", "health", "delay", "count", "random", "spawnflags"];
const VECTORS: [&str; 2] = ["origin", "angles"];
/// The classes whose loss would change how a map plays, besides movers and items.
const CLASSES: [&str; 18] = [
    "bot_generator",
    "bot_proxy",
    "bot_action_point",
    "bot_hint_sentrygun",
    "bot_navpoint",
    "cn_wpt",
    "logic_auto",
    "logic_relay",
    "logic_timer",
    "math_counter",
    "info_player_deathmatch",
    "trigger_push",
    "trigger_teleport",
    "trigger_hurt",
    "trigger_multiple",
    "target_position",
    "team_ctf_redflag",
    "team_ctf_blueflag",
];
const ITEM_PREFIXES: [&str; 4] = ["weapon", "ammo", "item", "holdable"];

pub(crate) fn faults(map: &Map) -> Vec<String> {
    let names: Vec<&str> = map.entities().iter().filter_map(|entity| entity.get("targetname")).collect();
    let of_entity = |entity: &Entity| {
        let of_keys =
            [("classname", wrong_class(entity, map.drawing.dialect)), ("target", wrong_target(entity, &names))];
        let slips = of_keys
            .into_iter()
            .filter_map(|(key, slip)| Some((entity.line_of(key), slip?)))
            .chain(wrong_mode(entity))
            .chain(wrong_numbers(entity).filter(|_| crate::EntityClass::named(&entity.classname()).is_none()))
            .chain(catalogue::slips(entity));
        slips
            .map(|(line, slip)| match line {
                0 => format!("{}: {slip}", entity.classname()),
                line => format!("line {line}, {}: {slip}", entity.classname()),
            })
            .collect::<Vec<_>>()
    };
    map.entities()
        .iter()
        .filter(|entity| !crate::waypoints::entities::is_waypoint(entity))
        .flat_map(of_entity)
        .collect()
}

fn wrong_class(entity: &Entity, dialect: Dialect) -> Option<String> {
    let class = entity.classname();
    if class == "trigger_once" && dialect == Dialect::Quake3 {
        return Some("Quake III has no such class; use a trigger_multiple with wait -1".to_owned());
    }
    let (prefix, rest) = class.split_once('_')?;
    let whole = typo_of(&class, CLASSES.into_iter().chain(movers::CLASSES)).map(str::to_owned);
    let meant = whole.or_else(|| typo_of(prefix, ITEM_PREFIXES).map(|prefix| format!("{prefix}_{rest}")))?;
    Some(format!("no such class; did you mean {meant}?"))
}

fn wrong_mode(entity: &Entity) -> Option<(usize, String)> {
    let slip = |(key, _): &(String, String)| match letters_apart(&key.to_ascii_lowercase(), "_mode") {
        1 if key.starts_with('_') => Some(format!("it has no key {key}; did you mean _mode?")),
        _ => None,
    };
    let mut pairs = entity.pairs.iter().enumerate().filter(|_| entity.classname() == "worldspawn");
    pairs.find_map(|(at, pair)| Some((entity.line_at(at), slip(pair)?)))
}

fn wrong_target(entity: &Entity, names: &[&str]) -> Option<String> {
    let class = entity.classname();
    let target = entity
        .get("target")
        .filter(|target| !target.is_empty() && (class.starts_with("trigger_") || class == "func_button"))?;
    names
        .iter()
        .all(|name| !name.eq_ignore_ascii_case(target))
        .then(|| format!("nothing is named {target}, its target{}", suggestion(target, names.iter().copied())))
}

fn wrong_numbers(entity: &Entity) -> impl Iterator<Item = (usize, String)> {
    let keys = NUMBERS.map(|key| (key, 1)).into_iter().chain(VECTORS.map(|key| (key, 3)));
    keys.filter_map(|(key, count)| {
        let value = entity.get(key).filter(|value| !value.is_empty())?;
        let is_right = value.split_whitespace().count() == count
            && value.split_whitespace().all(|word| word.parse::<f32>().is_ok());
        let wanted = if count == 1 { "a number" } else { "three numbers with spaces between" };
        (!is_right).then(|| (entity.line_of(key), format!("{key} is `{value}`, but should be {wanted}")))
    })
}
