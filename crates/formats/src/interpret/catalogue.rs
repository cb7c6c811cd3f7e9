//! The entities that are there for bots, with their keys, and the slips that can be made in those.

use fragmind_world::Entity;
use fragmind_world::text::suggestion;

/// What a key holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Value {
    Text,
    Number,
    Vector,
}

use Value::{Number, Text, Vector};

/// Any entity may have these, and keys that start with an underscore.
const COMMON: &[(&str, Value)] = &[
    ("classname", Text),
    ("targetname", Text),
    ("origin", Vector),
    ("angle", Number),
    ("angles", Vector),
    ("spawnflags", Number),
];

const CLASSES: &[(&str, &[(&str, Value)])] = &[
    (
        "cn_wpt",
        &[
            ("target", Text),
            ("noise4", Text),
            ("items", Number),
            ("speed", Number),
            ("height", Number),
            ("jump_flag", Number),
            ("swim_flag", Number),
            ("button0", Number),
            ("view_ofs", Vector),
        ],
    ),
    (
        "bot_navpoint",
        &[
            ("britPointName", Text),
            ("amerPointName", Text),
            ("altPointName", Text),
            ("britAltChance", Number),
            ("amerAltChance", Number),
            ("forceBritAsForward", Number),
            ("radius", Number),
            ("enemyNoticeRange", Number),
        ],
    ),
    (
        "flag",
        &[
            ("FlagName", Text),
            ("CaptureRadius", Number),
            ("CaptureTime", Number),
            ("CapturePlayers", Number),
            ("ForTeam", Number),
            ("StartingTeam", Number),
            ("NotUncappable", Number),
            ("UncapOnDeath", Number),
            ("BotNoticeRange", Number),
            ("TeamBonus", Number),
            ("TeamBonusInterval", Number),
            ("PlayerBonus", Number),
            ("HUDSlot", Number),
            ("FullCap", Number),
            ("FlagMode", Number),
        ],
    ),
];

/// A sentence for each key that is nearly one of the entity's own, and for each value of the wrong kind.
pub(crate) fn slips(entity: &Entity) -> Vec<String> {
    let class = entity.classname();
    let Some((_, own)) = CLASSES.iter().find(|(known, _)| *known == class) else { return Vec::new() };
    let keys = || own.iter().chain(COMMON);
    let slip = |(key, value): &(String, String)| {
        let numbers = || {
            value
                .split_whitespace()
                .map(|word| word.parse::<f32>().ok())
                .collect::<Option<Vec<_>>>()
                .map(|all| all.len())
        };
        match keys().find(|(known, _)| known.eq_ignore_ascii_case(key)).map(|(_, kind)| kind) {
            Some(Number) if !matches!(numbers(), Some(0 | 1)) => {
                Some(format!("{key} is `{value}`, which is no number"))
            }
            Some(Vector) if numbers() != Some(3) => Some(format!("{key} is `{value}`, which is not three numbers")),
            Some(_) => None,
            None => Some(suggestion(key, keys().map(|(known, _)| *known)))
                .filter(|near| !near.is_empty() && !key.starts_with('_'))
                .map(|near| format!("it has no key {key}{near}")),
        }
    };
    entity.pairs.iter().filter_map(slip).collect()
}
