use std::sync::LazyLock;

use serde::Deserialize;

/// The contents of `omicron.toml`, which explains each.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    pub spawn_pause: f32,
    pub long_term_time: f32,
    pub least_long_term_value: f32,
    pub most_roams: u32,
    pub nearby_range: f32,
    pub nearby_interval: f32,
    pub nearby_time: f32,
    pub least_nearby_weight: f32,
    pub least_battle_weight: f32,
    pub battle_item_time: f32,
    pub mechanism_interval: f32,
    pub chase_time: f32,
    pub retreat_time: f32,
    pub retreat_unseen_time: f32,
    pub chat: Chat,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Chat {
    pub characters_per_minute: f32,
    pub after_kill_chance: f32,
    pub idle_per_minute: f32,
    pub after_kill: Vec<String>,
    pub idle: Vec<String>,
}

pub(super) static BUILT_IN: LazyLock<Settings> = LazyLock::new(|| {
    fragmind_support::settings_file::from_toml(include_str!("omicron.toml"))
        .expect("the built-in settings are checked by the tests")
});
