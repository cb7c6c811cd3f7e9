//! The console's `waypoint save` and `waypoint load`, and the file that the next start then loads.

mod support;

use std::fs;
use std::path::PathBuf;

use fragmind_testkit::MapBuilder;
use tempfile::TempDir;

const ADD_POINT: &str = "waypoint at 0 0 24; waypoint add";
const PATHWAY: &str = "version = 1\npoints = [{ name = \"gate\", at = [200, 0, 32] }]\n";
const FRAGMENT: &str =
    "{\n\"classname\" \"cn_wpt\"\n\"origin\" \"200 0 32\"\n\"targetname\" \"gate\"\n}\n";

/// A folder with `hall.map` in it, in which commands are run.
struct Workspace(TempDir);

impl Workspace {
    fn new() -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        workspace.write("hall.map", &hall().to_string());
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs console commands in a match, and returns the answers.
    fn console(&self, arguments: &str, commands: &str) -> String {
        self.write("script.cfg", &format!("{commands}\nquit\n"));
        let mut play = support::command(&format!("play {arguments} --bots 0 --exec script.cfg"));
        let output = play.current_dir(self.0.path()).output().unwrap();
        let answers = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{answers}");
        answers
    }

    /// Tells whether a new start has the point that [`ADD_POINT`] makes.
    fn starts_with_added_point(&self, arguments: &str) -> bool {
        self.console(arguments, "waypoint at 0 0 24; waypoint info")
            .contains("at 0 0 36")
    }
}

fn hall() -> MapBuilder {
    MapBuilder::room([-256, -256, 0], [256, 256, 256]).spawn_point([-128, 0, 0])
}

#[track_caller]
fn assert_says(answers: &str, words: &str) {
    assert!(answers.contains(words), "`{words}` is not in: {answers}");
}

#[test]
fn a_new_graph_goes_to_grave_bots_file_which_is_then_in_use() {
    let workspace = Workspace::new();
    assert_says(
        &workspace.console("hall.map", &format!("{ADD_POINT}; waypoint save")),
        "hall.gbw.",
    );
    assert!(workspace.starts_with_added_point("hall.map"));

    let answers = workspace.console(
        "hall.map",
        "waypoint at 200 0 24; waypoint add; waypoint save; waypoint load",
    );
    assert_says(&answers, "kept as hall.gbw.old");
    assert_says(&answers, "loaded 2 waypoints");
}

#[test]
fn the_next_start_loads_what_was_saved_wherever_the_loaded_file_is() {
    let cases = [
        ("hall.map", "maps/hall.waypoints", PATHWAY),
        ("hall.map", "HALL.WAYPOINTS", PATHWAY),
        (
            "hall.map --waypoints other/mine.waypoints",
            "other/mine.waypoints",
            PATHWAY,
        ),
        (
            "hall.map --waypoints fragment.map",
            "fragment.map",
            FRAGMENT,
        ),
        ("range", "range.waypoints", PATHWAY),
    ];
    for (arguments, file, contents) in cases {
        let workspace = Workspace::new();
        workspace.write(file, contents);
        let answers = workspace.console(arguments, &format!("{ADD_POINT}; waypoint save"));
        assert!(
            workspace.starts_with_added_point(arguments),
            "{file}: {answers}"
        );
        assert_eq!(workspace.read(&format!("{file}.old")), contents);
    }
}

#[test]
fn a_built_in_maps_new_graph_is_saved_where_the_next_start_finds_it() {
    let workspace = Workspace::new();
    assert_says(
        &workspace.console("range", &format!("{ADD_POINT}; waypoint save")),
        "range.waypoints.",
    );
    assert!(workspace.starts_with_added_point("range"));
}

#[test]
fn waypoints_from_a_map_are_saved_beside_it_and_the_next_start_is_told_how_to_load_them() {
    let workspace = Workspace::new();
    let other_map = hall().waypoint("gate", [200, 0, 0], "-", &[]).to_string();
    workspace.write("other.map", &other_map);
    let answers = workspace.console(
        "hall.map --waypoints other.map",
        &format!("{ADD_POINT}; waypoint save"),
    );
    assert_says(&answers, "only with --waypoints");
    assert_eq!(workspace.read("other.map"), other_map);
    assert!(workspace.starts_with_added_point("hall.map --waypoints hall.waypoints"));
}

#[test]
fn another_file_is_replaced_only_by_force_even_after_it_was_loaded() {
    let workspace = Workspace::new();
    workspace.write("mine.waypoints", PATHWAY);
    let edit = format!("waypoint load mine.waypoints; {ADD_POINT}");
    assert_says(
        &workspace.console("hall.map", &format!("{edit}; waypoint save mine.waypoints")),
        "add --force",
    );
    assert_eq!(workspace.read("mine.waypoints"), PATHWAY);

    let answers = workspace.console(
        "hall.map",
        &format!("{edit}; waypoint save mine.waypoints --force; waypoint save copy.wpt"),
    );
    assert_says(&answers, "kept as mine.waypoints.old");
    assert_says(
        &answers,
        "no place for the layout, which becomes a graph; names",
    );
    assert_eq!(workspace.read("mine.waypoints.old"), PATHWAY);
}

#[test]
fn a_file_that_could_not_be_loaded_is_replaced_only_by_force() {
    let workspace = Workspace::new();
    let mistyped = PATHWAY.replace("at =", "att =");
    workspace.write("hall.waypoints", &mistyped);
    assert_says(
        &workspace.console("hall.map", &format!("{ADD_POINT}; waypoint save")),
        "add --force",
    );
    workspace.console("hall.map", &format!("{ADD_POINT}; waypoint save --force"));
    assert_eq!(workspace.read("hall.waypoints.old"), mistyped);
    assert!(workspace.starts_with_added_point("hall.map"));
}

#[test]
fn a_map_is_never_replaced() {
    let workspace = Workspace::new();
    let answers = workspace.console(
        "hall.map",
        &format!("{ADD_POINT}; waypoint save hall.map --force"),
    );
    assert_says(&answers, "more than a waypoint file");
    assert_eq!(workspace.read("hall.map"), hall().to_string());
}
