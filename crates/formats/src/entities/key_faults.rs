//! Checks an entity's keys and values against the definition of its class.

use fragmind_support::text::suggestion;
use fragmind_world::{Connection, Entity};

use super::definitions::{EntityClass, KeyDefinition, ValueType};

/// Every class may have these keys.
const COMMON_KEYS: [KeyDefinition; 7] = [
    KeyDefinition {
        name: "classname",
        value_type: ValueType::Other,
    },
    KeyDefinition {
        name: "targetname",
        value_type: ValueType::Other,
    },
    KeyDefinition {
        name: "origin",
        value_type: ValueType::Vector,
    },
    KeyDefinition {
        name: "angle",
        value_type: ValueType::Number,
    },
    KeyDefinition {
        name: "angles",
        value_type: ValueType::Vector,
    },
    KeyDefinition {
        name: "spawnflags",
        value_type: ValueType::Number,
    },
    KeyDefinition {
        name: "spectateOnDeath",
        value_type: ValueType::Other,
    },
];
/// Editors and compilers add these keys to any entity.
const EDITOR_KEYS: [&str; 6] = [
    "id",
    "hammerid",
    "comments",
    "parentname",
    "model",
    "globalname",
];

struct KeyRange {
    key: &'static str,
    min: f32,
    max: f32,
}

const KEY_RANGES: [KeyRange; 5] = [
    KeyRange {
        key: "difficulty",
        min: -1.0,
        max: 3.0,
    },
    KeyRange {
        key: "actionOnDeath",
        min: 0.0,
        max: 2.0,
    },
    KeyRange {
        key: "britAltChance",
        min: 0.0,
        max: 1.0,
    },
    KeyRange {
        key: "amerAltChance",
        min: 0.0,
        max: 1.0,
    },
    KeyRange {
        key: "enemyNoticeRange",
        min: 0.0,
        max: 2.0,
    },
];

/// Newer versions of Hammer put this between an output's fields, in place of a comma.
const ESCAPE_SEPARATOR: char = '\u{1B}';
/// An output needs a target and an input.
const MIN_OUTPUT_FIELDS: usize = 2;
/// The fields after the target, the input and the parameter are numbers.
const TEXT_OUTPUT_FIELDS: usize = 3;

/// A mistake in one of an entity's keys.
pub(super) struct KeyFault {
    /// This is 0 if the entity does not come from a text.
    pub line: usize,
    pub message: String,
}

/// Finds misspelt keys, and values of the wrong kind. A class without a definition has no faults.
pub(super) fn definition_faults(entity: &Entity) -> Vec<KeyFault> {
    let Some(class) = EntityClass::find(&entity.classname()) else {
        return Vec::new();
    };
    let mut faults = Vec::new();
    for (index, (key, value)) in entity.pairs.iter().enumerate() {
        if let Some(message) = check_pair(class, key, value) {
            faults.push(KeyFault {
                line: entity.line_at(index),
                message,
            });
        }
    }
    faults
}

/// Counts the numbers in a value. Returns `None` if any of its words is no number.
pub(super) fn count_numbers(value: &str) -> Option<usize> {
    let are_all_numbers = value
        .split_whitespace()
        .all(|word| word.parse::<f32>().is_ok());
    are_all_numbers.then(|| value.split_whitespace().count())
}

fn known_keys(class: &EntityClass) -> impl Iterator<Item = &KeyDefinition> {
    class.keys.iter().chain(&COMMON_KEYS)
}

fn check_pair(class: &EntityClass, key: &str, value: &str) -> Option<String> {
    if let Some(definition) = known_keys(class).find(|known| known.name.eq_ignore_ascii_case(key)) {
        check_type(key, value, definition.value_type).or_else(|| check_range(key, value))
    } else if class
        .outputs
        .iter()
        .any(|output| output.eq_ignore_ascii_case(key))
    {
        check_output(key, value)
    } else if key.starts_with('_') || Connection::parse(key, value).is_some() {
        None
    } else {
        check_unknown_key(class, key)
    }
}

fn check_type(key: &str, value: &str, value_type: ValueType) -> Option<String> {
    match (value_type, count_numbers(value)) {
        (ValueType::Number, Some(0 | 1)) | (ValueType::Vector, Some(3)) | (ValueType::Other, _) => {
            None
        }
        (ValueType::Number, _) => Some(format!("{key} is `{value}`, which is no number")),
        (ValueType::Vector, _) => Some(format!("{key} is `{value}`, which is not three numbers")),
    }
}

fn check_range(key: &str, value: &str) -> Option<String> {
    let KeyRange { min, max, .. } = KEY_RANGES
        .into_iter()
        .find(|range| range.key.eq_ignore_ascii_case(key))?;
    let number: f32 = value.trim().parse().ok()?;
    if (min..=max).contains(&number) {
        return None;
    }
    Some(format!(
        "{key} is `{value}`, but should be from {min} to {max}"
    ))
}

fn check_output(key: &str, value: &str) -> Option<String> {
    let separator = if value.contains(ESCAPE_SEPARATOR) {
        ESCAPE_SEPARATOR
    } else {
        ','
    };
    let fields: Vec<&str> = value.split(separator).map(str::trim).collect();
    let has_valid_numbers = fields
        .iter()
        .skip(TEXT_OUTPUT_FIELDS)
        .all(|field| field.is_empty() || field.parse::<f32>().is_ok());
    if fields.len() >= MIN_OUTPUT_FIELDS && has_valid_numbers {
        return None;
    }
    Some(format!(
        "{key} is `{value}`, but should be `target,input,parameter,delay,times`"
    ))
}

/// Reports a key that looks like a typo. Only the `bot_` classes have all their keys defined, so
/// for them any unknown key is reported.
fn check_unknown_key(class: &EntityClass, key: &str) -> Option<String> {
    let suggestion = suggestion(key, known_keys(class).map(|known| known.name));
    let must_be_defined = class.name.starts_with("bot_") && !EDITOR_KEYS.contains(&key);
    if suggestion.is_empty() && !must_be_defined {
        return None;
    }
    Some(format!("it has no key {key}{suggestion}"))
}
