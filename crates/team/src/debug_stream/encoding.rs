//! How points and a bot's mind are written in the debug stream.

use fragmind_bot::{ChosenPlace, DebugState};
use fragmind_nav::RatedPlace;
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
        "place": state.chosen_place.as_ref().map(chosen_place),
    })
}

fn chosen_place(chosen: &ChosenPlace) -> Value {
    let choice = &chosen.choice;
    let tests = choice.results.iter().map(|result| {
        json!({
            "name": result.test.name(),
            "score": to_hundredths(result.score),
            "weight": (!result.is_required).then(|| to_hundredths(result.weight)),
        })
    });
    let rated = |place: &RatedPlace| json!({ "at": point(place.origin), "score": to_hundredths(place.score) });
    json!({
        "purpose": chosen.purpose,
        "time": to_hundredths(chosen.time as f32),
        "best": rated(&choice.best),
        "tests": Vec::from_iter(tests),
        "others": Vec::from_iter(choice.runners_up.iter().map(rated)),
    })
}

fn to_hundredths(value: f32) -> f64 {
    (f64::from(value) * 100.0).round() / 100.0
}
