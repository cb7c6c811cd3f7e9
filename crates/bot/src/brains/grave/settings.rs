use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::settings::weapon_preferences::Tweak;

/// The contents of `grave.toml`.
pub(super) struct Settings {
    pub skills: [SkillRow; 5],
    pub weapons: Vec<Tweak>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SkillRow {
    pub reaction: [f32; 2],
    pub turn_rate: f32,
    pub aim_error: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    skills: [SkillRow; 5],
    weapons: BTreeMap<String, BTreeMap<String, f32>>,
}

fn read(source: &str) -> Result<Settings, Box<dyn std::error::Error>> {
    let Stored { skills, weapons } = fragmind_support::settings_file::from_toml(source)?;
    let tweaks =
        weapons.iter().flat_map(|(class, fields)| fields.iter().map(|(field, &value)| Tweak::new(class, field, value)));
    Ok(Settings { skills, weapons: tweaks.collect::<Result<_, _>>()? })
}

pub(super) static BUILT_IN: LazyLock<Settings> =
    LazyLock::new(|| read(include_str!("grave.toml")).expect("the built-in settings are checked by the tests"));
