//! Which class names are played, and which only look as if they should be.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fragmind_game::Game;
use fragmind_world::Entity;

use super::definitions::EntityClass;
use super::movers::MOVER_CLASSES;
use super::spawn_points::is_spawn_point;

/// These are played too, besides spawn points, items, movers and the classes that have definitions.
const OTHER_CLASSES: [&str; 31] = [
    "func_group",
    "func_static",
    "func_ladder",
    "func_water",
    "trigger_push",
    "trigger_teleport",
    "trigger_hurt",
    "trigger_multiple",
    "trigger_once",
    "trigger_gravity",
    "trigger_counter",
    "trigger_relay",
    "target_position",
    "target_push",
    "target_teleporter",
    "target_relay",
    "target_delay",
    "target_kill",
    "target_give",
    "target_remove_powerups",
    "info_null",
    "info_notnull",
    "info_teleport_destination",
    "misc_teleporter_dest",
    "team_ctf_redflag",
    "team_ctf_blueflag",
    "team_ctf_neutralflag",
    "func_capturezone",
    "trigger_capture_area",
    "info_administrator",
    "info_scientist_start",
];
/// A class with one of these in its name is most likely a spawn point or an objective.
const TELLING_WORDS: [&str; 16] = [
    "info_player_",
    "teamspawn",
    "_spawn",
    "playerspawn",
    "vip_start",
    "tfgoal",
    "obelisk",
    "neutralflag",
    "bomb_target",
    "hostage",
    "capture_area",
    "capturezone",
    "safetyzone",
    "escapezone",
    "team_train_watcher",
    "target_stoptimer",
];
/// These have such a word, and yet no part in any match.
const HARMLESS_WORDS: [&str; 5] = [
    "intermission",
    "coop",
    "start2",
    "spectator",
    "target_spawn",
];

static BUILT_IN_GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    Game::built_in_names()
        .filter_map(|name| Game::load(name).ok())
        .collect()
});

/// `class` is in lower case.
pub(crate) fn is_known_class(class: &str) -> bool {
    let is_known_item = || {
        super::is_item(class)
            && BUILT_IN_GAMES
                .iter()
                .any(|game| game.item_id(class).is_some())
    };
    is_spawn_point(class)
        || MOVER_CLASSES.contains(&class)
        || OTHER_CLASSES.contains(&class)
        || matches!(class, "func_bomb_target" | "info_bomb_target")
        || EntityClass::find(class).is_some()
        || is_known_item()
}

/// Counts the entities that look like spawn points or objectives and are not played, by class.
pub(crate) fn unplayed_classes(entities: &[Entity]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for class in entities.iter().map(Entity::classname) {
        let has_any = |words: &[&str]| words.iter().any(|word| class.contains(word));
        if has_any(&TELLING_WORDS) && !has_any(&HARMLESS_WORDS) && !is_known_class(&class) {
            *counts.entry(class).or_default() += 1;
        }
    }
    counts
}
