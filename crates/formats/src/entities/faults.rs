//! Finds the mistakes in a map's entities that a game would ignore in silence.

use fragmind_support::text::{letters_apart, suggestion, typo_of};
use fragmind_world::Entity;

use super::definitions::EntityClass;
use super::key_faults::{KeyFault, count_numbers, definition_faults};
use super::movers::MOVER_CLASSES;
use super::waypoint_classes::{WAYPOINT_CLASSES, is_waypoint};
use crate::map_data::{Dialect, MapData, MapFormat};

const NUMBER_KEYS: [&str; 11] = [
    "angle",
    "height",
    "speed",
    "wait",
    "lip",
    "dmg",
    "health",
    "delay",
    "count",
    "random",
    "spawnflags",
];
const VECTOR_KEYS: [&str; 2] = ["origin", "angles"];
/// Besides movers and items, losing one of these classes to a typo changes how a map plays.
const IMPORTANT_CLASSES: [&str; 18] = [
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

/// Returns a sentence for each mistake in the entities that are not waypoints.
pub(crate) fn map_faults(data: &MapData) -> Vec<String> {
    let names: Vec<&str> = data
        .entities
        .iter()
        .filter_map(|entity| entity.get("targetname"))
        .collect();
    let mut sentences = Vec::new();
    for entity in data.entities.iter().filter(|entity| !is_waypoint(entity)) {
        let class = entity.classname();
        for KeyFault { line, message } in entity_faults(entity, data.dialect, &names) {
            sentences.push(match line {
                0 => format!("{class}: {message}"),
                _ => format!("line {line}, {class}: {message}"),
            });
        }
    }
    sentences
}

/// Returns a sentence for each mistake in the waypoint entities.
pub(crate) fn waypoint_faults(data: &MapData) -> Vec<String> {
    let mut sentences = Vec::new();
    for entity in data.entities.iter().filter(|entity| is_waypoint(entity)) {
        let class_and_name = format!(
            "{} {}",
            entity.classname(),
            entity.get("targetname").unwrap_or_default()
        );
        let subject = class_and_name.trim_end();
        for KeyFault { line, message } in definition_faults(entity) {
            if data.format.is_compiled() {
                sentences.push(format!("{subject}: {message}"));
            } else {
                sentences.push(format!("line {line}, {subject}: {message}"));
            }
        }
    }
    // For a map's source, `map_faults` checks all classes.
    if data.format == MapFormat::Entities {
        sentences.extend(data.entities.iter().filter_map(misspelt_waypoint_class));
    }
    sentences
}

fn misspelt_waypoint_class(entity: &Entity) -> Option<String> {
    let class = entity.classname();
    let meant = typo_of(&class, WAYPOINT_CLASSES)?;
    Some(format!(
        "line {}, {class}: no such class; did you mean {meant}?",
        entity.line_of("classname")
    ))
}

/// Checks one entity. `names` are those of all entities in the map.
fn entity_faults(entity: &Entity, dialect: Dialect, names: &[&str]) -> Vec<KeyFault> {
    let class = entity.classname();
    let mut faults = Vec::new();
    if let Some(message) = check_class(&class, dialect) {
        faults.push(KeyFault {
            line: entity.line_of("classname"),
            message,
        });
    }
    if class.starts_with("trigger_") || class == "func_button" {
        faults.extend(missing_target(entity, names));
    }
    if class == "worldspawn" {
        faults.extend(misspelt_mode_key(entity));
    }
    if EntityClass::find(&class).is_some() {
        faults.extend(definition_faults(entity));
    } else {
        faults.extend(malformed_numbers(entity));
    }
    faults
}

fn check_class(class: &str, dialect: Dialect) -> Option<String> {
    if class == "trigger_once" && dialect == Dialect::Quake3 {
        return Some("Quake III has no such class; use a trigger_multiple with wait -1".to_owned());
    }
    let (prefix, rest) = class.split_once('_')?;
    let meant = match typo_of(class, IMPORTANT_CLASSES.into_iter().chain(MOVER_CLASSES)) {
        Some(known_class) => known_class.to_owned(),
        None => format!("{}_{rest}", typo_of(prefix, ITEM_PREFIXES)?),
    };
    Some(format!("no such class; did you mean {meant}?"))
}

fn missing_target(entity: &Entity, names: &[&str]) -> Option<KeyFault> {
    let target = entity.get("target")?;
    if target.is_empty() || names.iter().any(|name| name.eq_ignore_ascii_case(target)) {
        return None;
    }
    let message = format!(
        "nothing is named {target}, its target{}",
        suggestion(target, names.iter().copied())
    );
    Some(KeyFault {
        line: entity.line_of("target"),
        message,
    })
}

fn misspelt_mode_key(worldspawn: &Entity) -> Option<KeyFault> {
    let is_typo =
        |key: &str| key.starts_with('_') && letters_apart(&key.to_ascii_lowercase(), "_mode") == 1;
    let (index, (key, _)) = worldspawn
        .pairs
        .iter()
        .enumerate()
        .find(|(_, (key, _))| is_typo(key))?;
    Some(KeyFault {
        line: worldspawn.line_at(index),
        message: format!("it has no key {key}; did you mean _mode?"),
    })
}

fn malformed_numbers(entity: &Entity) -> Vec<KeyFault> {
    let check = |key: &str, count: usize, expected: &str| {
        let value = entity.get(key)?;
        if value.is_empty() || count_numbers(value) == Some(count) {
            return None;
        }
        Some(KeyFault {
            line: entity.line_of(key),
            message: format!("{key} is `{value}`, but should be {expected}"),
        })
    };
    let in_numbers = NUMBER_KEYS
        .into_iter()
        .filter_map(|key| check(key, 1, "a number"));
    let in_vectors = VECTOR_KEYS
        .into_iter()
        .filter_map(|key| check(key, 3, "three numbers with spaces between"));
    in_numbers.chain(in_vectors).collect()
}
