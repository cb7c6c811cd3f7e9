//! A soldier's figures at each skill, from `musketeer.toml`.

use std::sync::LazyLock;

use fragmind_game::{Abilities, Skill};
use fragmind_support::settings_file;
use serde::Deserialize;

/// An aimed shot has this share of the aim's randomness.
const AIMED_SHOT_SHARE: f32 = 1.0 / 6.0;
const SKILL_LEVEL_COUNT: usize = 4;

/// One row of `musketeer.toml`, which explains each figure.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Difficulty {
    pub aim_randomness: f32,
    pub reload_tendency: f32,
    pub long_fire_tendency: f32,
    pub turn_speed: f32,
    pub bravery: f32,
    pub melee_range_offset: f32,
    pub melee_reaction: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DifficultyFile {
    difficulties: [Difficulty; SKILL_LEVEL_COUNT],
}

static BUILT_IN: LazyLock<DifficultyFile> = LazyLock::new(|| {
    settings_file::from_toml(include_str!("musketeer.toml"))
        .expect("the built-in settings are checked by the tests")
});

impl Difficulty {
    pub fn of(skill: Skill) -> Self {
        BUILT_IN.difficulties[skill.level().round() as usize]
    }

    /// Returns the game's usual abilities with a soldier's own aim and turn rate.
    pub fn abilities(self, usual: Abilities) -> Abilities {
        Abilities {
            aim_error: self.aim_randomness * AIMED_SHOT_SHARE,
            turn_rate: self.turn_speed,
            ..usual
        }
    }
}
