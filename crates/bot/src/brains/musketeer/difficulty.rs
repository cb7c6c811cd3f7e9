use std::sync::LazyLock;

use fragmind_game::{Abilities, Skill};
use serde::Deserialize;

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
struct Stored {
    difficulties: [Difficulty; 4],
}

static BUILT_IN: LazyLock<Stored> = LazyLock::new(|| {
    fragmind_support::settings_file::from_toml(include_str!("musketeer.toml"))
        .expect("the built-in settings are checked by the tests")
});

impl Difficulty {
    /// An aimed shot has this share of the aim's randomness.
    pub const AIMED: f32 = 1.0 / 6.0;

    pub fn of(skill: Skill) -> Self {
        BUILT_IN.difficulties[skill.level().round() as usize]
    }

    pub fn abilities(self, usual: Abilities) -> Abilities {
        Abilities { aim_error: self.aim_randomness * Self::AIMED, turn_rate: self.turn_speed, ..usual }
    }
}
