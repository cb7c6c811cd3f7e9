//! Grave Bot's skill and weapon tables, which are read from `grave.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fragmind_game::{Abilities, Skill};
use fragmind_support::{Random, settings_file};
use fragmind_world::hypot;
use serde::Deserialize;

use crate::Tuning;
use crate::settings::weapon_preferences::WeaponTweak;

const BOTSKILL_COUNT: usize = 5;
/// Grave Bot's reaction time grows with distance. It is this many times the table's at the 512
/// units of a usual fight.
const USUAL_DISTANCE_REACTION_FACTOR: f32 = 2.17;
/// Grave Bot's best aim has no error, and its steady circle is easy to aim from. Under fair play this
/// error is added, without which it would hit more often than any person.
const FAIR_AIM_ERROR_DEGREES: f32 = 1.8;

static BUILT_IN: LazyLock<SettingsFile> = LazyLock::new(|| {
    settings_file::from_toml(include_str!("grave.toml"))
        .expect("the built-in settings are checked by the tests")
});

static WEAPON_TABLE: LazyLock<Vec<WeaponTweak>> = LazyLock::new(|| {
    let mut table = Vec::new();
    for (class, properties) in &BUILT_IN.weapons {
        for (property, &value) in properties {
            let tweak = WeaponTweak::new(class, property, value);
            table.push(tweak.expect("the built-in weapon table is checked by the tests"));
        }
    }
    table
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingsFile {
    skills: [SkillRow; BOTSKILL_COUNT],
    /// The `botweapon` properties of each weapon class.
    weapons: BTreeMap<String, BTreeMap<String, f32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SkillRow {
    reaction: ReactionRange,
    turn_rate: f32,
    aim_error: f32,
}

/// The file gives this as a list of two numbers.
#[derive(Deserialize)]
struct ReactionRange {
    min_seconds: f32,
    max_seconds: f32,
}

pub(crate) fn weapon_table() -> &'static [WeaponTweak] {
    &WEAPON_TABLE
}

/// Returns the game's abilities with Grave Bot's own reaction time, turn rate and aim error.
pub(crate) fn abilities(
    game_abilities: Abilities,
    skill: Skill,
    tuning: &Tuning,
    random: &mut Random,
) -> Abilities {
    let row_index = skill.botskill() - 1;
    let row = &BUILT_IN.skills[row_index];
    let min_reaction = tuning.min_reaction_seconds[row_index].unwrap_or(row.reaction.min_seconds);
    let max_reaction = tuning.max_reaction_seconds[row_index].unwrap_or(row.reaction.max_seconds);
    let reaction = random.between(min_reaction, max_reaction.max(min_reaction));
    let fair_error = if tuning.fair_play {
        FAIR_AIM_ERROR_DEGREES
    } else {
        0.0
    };
    Abilities {
        reaction: reaction * USUAL_DISTANCE_REACTION_FACTOR,
        turn_rate: row.turn_rate,
        aim_error: hypot(row.aim_error, fair_error),
        ..game_abilities
    }
}
