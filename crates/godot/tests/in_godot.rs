//! The add-on in a real, headless Godot. Most of the checks are in the scripts beside this file.

use std::path::Path;
use std::process::Command;
use std::sync::Once;

use serde_json::Value;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Runs the example's project, and returns what Godot has printed and its errors and warnings.
fn run_godot(arguments: &[&str]) -> (String, Vec<String>) {
    static INSTALLATION: Once = Once::new();
    INSTALLATION.call_once(|| assert!(godot().arg("--version").status().unwrap().success()));

    let output = godot().args(arguments).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    let status = output.status;
    assert!(status.success(), "{status}: {printed}{log}");
    let complaints = log
        .lines()
        .filter(|line| line.contains("ERROR") || line.contains("WARNING"));
    (printed, complaints.map(str::to_owned).collect())
}

fn godot() -> Command {
    let library_name = format!(
        "{}fragmind_godot{}",
        std::env::consts::DLL_PREFIX,
        std::env::consts::DLL_SUFFIX
    );
    let library = std::env::current_exe()
        .unwrap()
        .with_file_name(library_name);
    let mut command = Command::new(Path::new(ROOT).join("scripts/godot"));
    command
        .current_dir(ROOT)
        .env("FRAGMIND_GODOT_LIBRARY", library);
    command.args([
        "--headless",
        "--fixed-fps",
        "60",
        "--path",
        "examples/godot",
    ]);
    command
}

/// Returns the errors and warnings of a script that has run to its end.
fn run_script(name: &str) -> Vec<String> {
    let path = format!("{ROOT}/crates/godot/tests/scripts/{name}.gd");
    let (printed, complaints) = run_godot(&["--script", &path]);
    assert_eq!(
        printed.lines().last(),
        Some("passed"),
        "{printed}{complaints:#?}"
    );
    complaints
}

#[track_caller]
fn assert_complaints(complaints: &[String], expected: &[&str]) {
    assert_eq!(complaints.len(), expected.len(), "{complaints:#?}");
    for (complaint, part) in complaints.iter().zip(expected) {
        assert!(complaint.contains(part), "{part}: {complaints:#?}");
    }
}

#[test]
#[ignore = "needs Godot"]
fn six_bots_fight_all_over_the_example() {
    const BOT_SECONDS: f64 = 6.0 * 300.0;

    let (printed, complaints) = run_godot(&["--", "--minutes", "5"]);
    assert_complaints(&complaints, &[]);
    let result: Value = serde_json::from_str(printed.lines().last().unwrap()).unwrap();
    let figure = |name: &str| result[name].as_f64().unwrap();
    assert_eq!(result["bots"], 6);
    assert!(figure("kills") >= 30.0, "{result}");
    assert!(figure("stuck_seconds") < 0.01 * BOT_SECONDS, "{result}");
    for feat in ["jumps", "ladders", "doors"] {
        assert!(figure(feat) > 0.0, "{result}");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Godot"]
fn a_bake_leaves_no_thread_behind() {
    assert_complaints(&run_script("threads"), &[]);
}

#[test]
#[ignore = "needs Godot"]
fn a_person_can_play_the_example() {
    assert_complaints(&run_script("person"), &[]);
}

#[test]
#[ignore = "needs Godot"]
fn bots_and_scenes_can_come_and_go_in_mid_fight() {
    assert_complaints(&run_script("cycles"), &[]);
}

#[test]
#[ignore = "needs Godot"]
fn bots_walk_on_every_kind_of_collision_and_take_every_kind_of_link() {
    assert_complaints(&run_script("geometry"), &[]);
}

#[test]
#[ignore = "needs Godot"]
fn baked_navigation_is_saved_and_loaded_and_is_not_used_once_it_is_outdated() {
    assert_complaints(&run_script("baking"), &["built at each start"]);
}

#[test]
#[ignore = "needs Godot"]
fn a_game_may_extend_the_nodes_change_its_weapons_and_free_anything() {
    assert_complaints(&run_script("scripted_nodes"), &[]);
}

#[test]
#[ignore = "needs Godot"]
fn a_script_is_a_behaviour_and_finds_cover() {
    assert_complaints(&run_script("behaviours"), &[]);
}

#[test]
#[ignore = "needs Godot"]
fn each_wrong_call_is_one_error_and_the_bots_play_on() {
    let expected = [
        "must be in the scene tree",
        "collision mask",
        "must be a child of a CharacterBody3D",
        "weapon",
        "no FragmindBot or FragmindPerson",
        "NaN",
        "lasts only for the call",
    ];
    assert_complaints(&run_script("wrong_calls"), &expected);
}
