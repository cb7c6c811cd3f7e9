//! Tells from its entities which mode a map was made for.

use fragmind_game::Mode;
use fragmind_world::Entity;

use super::spawn_points::has_counter_strike_sides;
use crate::map_data::MapData;

/// Returns the mode of a map that is played in no other.
pub(crate) fn certain_mode(data: &MapData) -> Option<Mode> {
    let has = |class: &str| has_class(&data.entities, class);
    if has("info_administrator") && has("info_scientist_start") {
        Some(Mode::Industry)
    } else if has("info_player_british") && has("flag") {
        Some(Mode::Flags)
    } else if has("func_bomb_target") || has("info_bomb_target") {
        Some(Mode::Bomb)
    } else if has_counter_strike_sides(data)
        || (has("info_player_terrorist") && has("info_player_counterterrorist"))
    {
        Some(Mode::Team)
    } else {
        None
    }
}

/// Returns the mode that a map has objectives for, though it may be played without them.
pub(crate) fn likely_mode(data: &MapData) -> Option<Mode> {
    let has_any = |classes: &[&str]| classes.iter().any(|class| has_class(&data.entities, class));
    if has_any(&["bot_generator", "bot_proxy"]) {
        Some(Mode::Training)
    } else if has_any(&["team_ctf_redflag", "item_flag_team1", "item_teamflag"]) {
        Some(Mode::Ctf)
    } else if has_any(&["team_control_point", "dod_control_point"]) {
        Some(Mode::Flags)
    } else if has_any(&["info_tfdetect"]) {
        Some(Mode::Team)
    } else {
        None
    }
}

fn has_class(entities: &[Entity], class: &str) -> bool {
    entities.iter().any(|entity| {
        entity
            .get("classname")
            .is_some_and(|own| own.eq_ignore_ascii_case(class))
    })
}
