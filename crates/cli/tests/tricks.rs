//! Pickups that only a trick leads to.

mod support;

use fragmind_testkit::MapBuilder;
use serde_json::Value;

fn audit(sketch: &MapBuilder) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trick.map");
    std::fs::write(&path, sketch.to_string()).unwrap();
    support::json(&format!("audit {}", path.display()))
}

#[test]
fn a_high_ledge_is_reached_by_a_rocket_jump_if_there_is_a_launcher() {
    let sketch = MapBuilder::room([-512, -128, 0], [512, 128, 640])
        .solid([128, -128, 0], [512, 128, 160])
        .spawn_point([-400, 0, 0])
        .on_floor("item_armor_body", [400, 0, 160]);
    assert_eq!(audit(&sketch)["reached"], 0);

    let result = audit(&sketch.on_floor("weapon_rocketlauncher", [-300, 0, 0]));
    assert_eq!(result["reached"], 2);
    assert_eq!(result["tricks"][0]["needs"], "rocket_jump");
}

#[test]
fn a_gap_too_wide_for_a_running_jump_is_crossed_by_a_strafe_jump() {
    let sketch = MapBuilder::room([-700, -128, -300], [700, 128, 400])
        .solid([-700, -128, -300], [0, 128, 0])
        .solid([300, -128, -300], [700, 128, 0])
        .spawn_point([-400, 0, 0])
        .on_floor("item_armor_body", [600, 0, 0]);
    let result = audit(&sketch);
    assert_eq!(result["reached"], 1);
    assert_eq!(result["tricks"][0]["needs"], "strafe_jump");
}
