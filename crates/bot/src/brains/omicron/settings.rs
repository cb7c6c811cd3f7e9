//! The Omicron brain's timers, item weights and chat lines, which are read from `omicron.toml`.

use std::sync::LazyLock;

use fragmind_support::settings_file;
use serde::Deserialize;

pub(super) static BUILT_IN: LazyLock<Settings> = LazyLock::new(|| {
    settings_file::from_toml(include_str!("omicron.toml"))
        .expect("the built-in settings are checked by the tests")
});

/// The contents of `omicron.toml`, which explains each key. Times are in seconds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    pub spawn_pause: f32,
    pub long_term_time: f32,
    #[serde(rename = "least_long_term_value")]
    pub min_long_term_value: f32,
    #[serde(rename = "most_roams")]
    pub max_roam_goals: u32,
    pub nearby_range: f32,
    pub nearby_interval: f32,
    pub nearby_time: f32,
    #[serde(rename = "least_nearby_weight")]
    pub min_nearby_weight: f32,
    #[serde(rename = "least_battle_weight")]
    pub min_battle_weight: f32,
    pub battle_item_time: f32,
    pub mechanism_interval: f32,
    pub chase_time: f32,
    pub retreat_time: f32,
    pub retreat_unseen_time: f32,
    pub chat: ChatSettings,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ChatSettings {
    pub characters_per_minute: f32,
    pub after_kill_chance: f32,
    pub idle_per_minute: f32,
    pub after_kill: Vec<String>,
    pub idle: Vec<String>,
}
