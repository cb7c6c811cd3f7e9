//! How points and a bot's mind are written in the debug stream.

use fragmind_bot::DebugState;
use fragmind_world::Vec3;
use serde_json::{Value, json};

/// Rounds a point to whole units, which are enough to look at and compress well.
pub(super) fn point(position: Vec3) -> [i32; 3] {
    position.round().as_ivec3().into()
}

fn points(positions: &[Vec3]) -> Vec<[i32; 3]> {
    positions.iter().copied().map(point).collect()
}

pub(super) fn mind(state: &DebugState) -> Value {
    let enemies = state.contacts.iter().filter(|contact| contact.is_enemy);
    let beliefs = enemies.map(|enemy| {
        let whole_tenths = (enemy.time * 10.0).round();
        json!({
            "player": enemy.player,
            "at": point(enemy.position),
            "sensed": whole_tenths / 10.0,
            "toughness": enemy.toughness as i32,
        })
    });
    json!({
        "stack": state.behaviours,
        "goal": state.goal,
        "route": points(&state.route),
        "target": state.target,
        "beliefs": Vec::from_iter(beliefs),
        "guesses": points(&state.guesses),
        "cone": state.view_cone as i32,
    })
}
