//! No command loses a user's work.

mod support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

const WRONG_USAGE: i32 = 2;
const PLAY: &str = "play --minutes 0.1";
const SEARCH: &str =
    "tournament --brains tactician,omicron --minutes 0.05 --rounds 1 --generations 1 --search";
const GAME: &str = include_str!("samples/version-1-game.toml");
const PERSONALITY: &str = "version = 1\n# Mine.\nlines = [\"\\\"Sorry\\\", {victim}\"]\n";
const WAYPOINTS: &str = include_str!("samples/version-1.waypoints");

/// A user's folder, in which commands are run.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, contents) in files {
            fs::write(folder.path(name), contents).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    fn contents(&self) -> Vec<(Vec<u8>, String)> {
        self.names()
            .into_iter()
            .map(|name| (fs::read(self.path(&name)).unwrap(), name))
            .collect()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = support::command(arguments);
        command.current_dir(&self.0);
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            messages(&output)
        );
        messages(&output)
    }

    /// Asserts that the command is a usage error for the given reason, and that it changes no file.
    #[track_caller]
    fn refuses(&self, arguments: &str, reason: &str) {
        let before = self.contents();
        let output = self.command(arguments).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(WRONG_USAGE),
            "{arguments}: {}",
            messages(&output)
        );
        assert!(
            messages(&output).contains(reason),
            "{arguments}: {}",
            messages(&output)
        );
        assert!(self.contents() == before, "{arguments} has changed a file");
    }
}

fn messages(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn a_search_replaces_a_game_file_or_personality_only_by_force_and_with_a_backup() {
    let folder = Folder::with(&[("game.toml", GAME), ("mine.toml", PERSONALITY)]);
    folder.refuses(&format!("{SEARCH} game.toml"), "--force");
    folder.refuses(&format!("{SEARCH} mine.toml"), "--force");
    folder.refuses(
        &format!("{SEARCH} game.toml --game game.toml --force"),
        "which this command reads",
    );

    let said = folder.run(&format!(
        "{SEARCH} mine.toml --personality mine.toml --force"
    ));
    assert!(said.contains("mine.toml.old"), "{said}");
    assert_eq!(folder.read("mine.toml.old"), PERSONALITY);
    assert!(folder.read("mine.toml").contains(r#""Sorry", {victim}"#));
    folder.run(&format!("{PLAY} --personality mine.toml"));
}

#[test]
fn two_conversions_to_one_file_keep_the_original_and_the_first_result() {
    let folder = Folder::with(&[("out.waypoints", WAYPOINTS)]);
    folder.refuses("convert cistern out.waypoints", "--force");
    folder.run("convert cistern out.waypoints --force");
    let first_result = folder.read("out.waypoints");
    folder.run("convert cistern out.waypoints");
    folder.run("convert village out.waypoints --force");
    assert_eq!(
        folder.names(),
        ["out.waypoints", "out.waypoints.old", "out.waypoints.old.2"]
    );
    assert_eq!(folder.read("out.waypoints.old"), WAYPOINTS);
    assert_eq!(folder.read("out.waypoints.old.2"), first_result);
}

#[test]
fn a_compiled_map_is_replaced_only_by_force() {
    let folder = Folder::with(&[]);
    fs::write(folder.path("a.bsp"), fragmind_testkit::quake_map("cage")).unwrap();
    let unrelated = fragmind_testkit::quake_map("terrace");
    fs::write(folder.path("b.bsp"), &unrelated).unwrap();
    folder.refuses("convert a.bsp b.bsp", "--force");
    folder.run("convert a.bsp b.bsp --force");
    assert!(fs::read(folder.path("b.bsp.old")).unwrap() == unrelated);
}

#[test]
fn a_users_own_file_needs_force_and_an_earlier_runs_output_does_not() {
    let own_log = "{\"t\":0.5,\"event\":\"join\",\"user\":\"me\"}\n";
    let own_picture =
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"9\">\n<rect x=\"1\"/>\n</svg>\n";
    let cases = [
        (
            format!("{PLAY} --report"),
            "a.html",
            "<!DOCTYPE html><title>Mine</title>",
        ),
        (format!("{PLAY} --events"), "a.jsonl", own_log),
        (format!("{PLAY} --record"), "a.rec", own_log),
        (format!("{PLAY} --plan"), "a.svg", own_picture),
        ("nav cistern --plan".to_owned(), "a.svg", own_picture),
        ("audit cistern --plan".to_owned(), "a.svg", own_picture),
        ("lint cistern --plan".to_owned(), "a.svg", own_picture),
    ];
    for (command, name, own) in cases {
        let folder = Folder::with(&[(name, own)]);
        let backup = format!("{name}.old");
        folder.refuses(&format!("{command} {name}"), "--force");
        folder.run(&format!("{command} {name} --force"));
        folder.run(&format!("{command} {name}"));
        assert_eq!(folder.names(), [name, &backup]);
        assert_eq!(folder.read(&backup), own);
    }
}

#[test]
fn output_that_someone_has_edited_is_theirs() {
    for (option, name) in [
        ("--report", "a.html"),
        ("--plan", "a.svg"),
        ("--events", "a.jsonl"),
    ] {
        let folder = Folder::with(&[]);
        let command = format!("{PLAY} {option} {name}");
        folder.run(&command);
        fs::write(folder.path(name), folder.read(name) + "my note").unwrap();
        folder.refuses(&command, "--force");
    }
}

#[test]
fn what_someone_has_made_from_an_output_is_theirs() {
    let folder = Folder::with(&[]);
    folder.run(&format!("{PLAY} --plan a.svg --events a.jsonl"));
    let plan = folder.read("a.svg");
    let (without_comment, _) = plan.rsplit_once("<!--").unwrap();
    fs::write(folder.path("a.svg"), without_comment).unwrap();
    folder.refuses(&format!("{PLAY} --plan a.svg"), "--force");

    let log = folder.read("a.jsonl");
    let spawns: String = log
        .split_inclusive('\n')
        .filter(|line| line.contains("\"spawn\""))
        .collect();
    fs::write(folder.path("spawns.jsonl"), spawns).unwrap();
    folder.refuses(&format!("{PLAY} --events spawns.jsonl"), "--force");

    fs::write(
        folder.path("unpacked.jsonl"),
        fragmind_formats::recording::header() + "\n",
    )
    .unwrap();
    folder.refuses(&format!("{PLAY} --record unpacked.jsonl"), "--force");
}

#[test]
fn waypoints_that_the_console_saves_over_the_recording_lose_neither() {
    let script = "waypoint at 544 808 32; waypoint add; waypoint save x.waypoints";
    let folder = Folder::with(&[("edit.cfg", script)]);
    folder.run("play labs --minutes 0.1 --exec edit.cfg --record x.waypoints");
    assert!(fragmind_formats::recording::is_recording(
        &folder.path("x.waypoints")
    ));
    assert!(folder.read("x.waypoints.old").contains("points"));
}

#[test]
fn waypoint_edits_that_a_script_does_not_save_are_kept() {
    let folder = Folder::with(&[("edit.cfg", "waypoint at 544 808 32; waypoint add; quit")]);
    let messages = folder.run("play labs --exec edit.cfg");
    assert!(messages.contains("labs.waypoints.unsaved"), "{messages}");
    assert!(
        folder
            .read("labs.waypoints.unsaved")
            .contains("[544, 808, 44]")
    );
}

#[test]
fn a_users_dated_copies_are_not_taken_for_backups() {
    let folder = Folder::with(&[("w.waypoints", WAYPOINTS)]);
    for day in 1..=25 {
        fs::write(
            folder.path(&format!("w.waypoints.old.202501{day:02}")),
            "mine",
        )
        .unwrap();
    }
    folder.run("convert cistern w.waypoints --force");
    folder.run("convert village w.waypoints --force");
    assert_eq!(folder.read("w.waypoints.old"), WAYPOINTS);
    assert!(folder.path("w.waypoints.old.2").exists());
    assert_eq!(folder.names().len(), 25 + 3);
}

#[test]
fn the_event_log_of_every_mode_is_recognised_even_when_cut_short() {
    for map in ["cistern", "labs", "village", "range"] {
        let folder = Folder::with(&[]);
        folder.run(&format!("play {map} --minutes 2 --events log"));
        let log = folder.read("log");
        fs::write(folder.path("log"), &log.as_bytes()[..log.len() - 9]).unwrap();
        folder.run(&format!("{PLAY} --events log"));
    }
}

#[test]
fn outputs_that_collide_with_each_other_or_an_input_are_refused_even_with_force() {
    let floor = "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 2 3 4\n";
    let folder = Folder::with(&[
        ("range.map", include_str!("../../formats/maps/range.map")),
        ("a.waypoints", WAYPOINTS),
        ("outer.cfg", "exec inner.cfg"),
        ("inner.cfg", "bot_count 2"),
        ("cistern.cfg", "bot_personality mine.toml"),
        ("mine.toml", PERSONALITY),
        ("floor.obj", floor),
        ("floor.toml", include_str!("samples/version-1-mesh.toml")),
    ]);
    folder.refuses(
        &format!("{PLAY} --events x --record x"),
        "--events and --record",
    );
    folder.refuses(
        &format!("{PLAY} --events x.svg --plan ./x.svg --force"),
        "--events and --plan",
    );
    for arguments in [
        "play range.map --record range.map",
        "view range.map --port 0 --minutes 0.01 --events range.map",
        "play --waypoints a.waypoints --events a.waypoints",
        "play --exec outer.cfg --events inner.cfg",
        "play --exec outer.cfg --events cistern.cfg",
        "play --exec outer.cfg --events mine.toml",
        "play --personality mine.toml --record mine.toml",
        "tournament --maps floor.obj --search floor.toml",
        "convert range.map range.map",
    ] {
        folder.refuses(&format!("{arguments} --force"), "which this command reads");
    }
}

#[test]
fn a_killed_run_leaves_the_old_files_and_nothing_else() {
    let folder = Folder::with(&[("ready.cfg", "wait 60; status")]);
    let files = "--report a.html --plan a.svg --events a.jsonl --record a.rec";
    folder.run(&format!("{PLAY} {files}"));
    let before = folder.contents();

    let mut command = folder.command(&format!("play --minutes 100000 --exec ready.cfg {files}"));
    let mut run = command.stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(run.stderr.take().unwrap()).lines().next();
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(first_line.unwrap().unwrap(), "bots: 6");
    assert!(folder.contents() == before, "{:?}", folder.names());
}

#[test]
fn the_cache_stays_within_its_limit_and_can_be_shown_and_cleared() {
    let folder = Folder::with(&[("notes.txt", "mine")]);
    let run = |arguments: &str, limit: u64| -> Value {
        let mut command = folder.command(&format!("{arguments} --json"));
        command
            .env("FRAGMIND_CACHE", folder.path(""))
            .env("FRAGMIND_CACHE_LIMIT", limit.to_string());
        let output = command.output().unwrap();
        assert_eq!(messages(&output), "");
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let edit_and_build = |edit: u32, limit: u64| {
        let source = format!(
            "{}// Edit {edit}\n",
            include_str!("../../formats/maps/range.map")
        );
        fs::write(folder.path("a.map"), source).unwrap();
        run("nav a.map", limit);
    };
    edit_and_build(0, u64::from(u32::MAX));
    let one_entry = run("cache", 0)["bytes"].as_u64().unwrap();
    let limit = one_entry * 5 / 2;
    for edit in 1..=3 {
        edit_and_build(edit, limit);
    }
    assert_eq!(run("cache", limit)["navigation"]["files"], 2);
    // A lower limit takes effect with the next use, even if that stores nothing.
    edit_and_build(3, one_entry * 3 / 2);
    assert_eq!(run("cache clear", limit)["removed"]["bytes"], one_entry);
    assert_eq!(folder.names(), ["a.map", "notes.txt"]);
}

#[test]
fn a_cache_that_cannot_be_written_gets_a_warning() {
    let folder = Folder::with(&[("not-a-folder", "mine")]);
    let output = folder
        .command("nav cistern")
        .env("FRAGMIND_CACHE", "not-a-folder")
        .output()
        .unwrap();
    assert!(output.status.success());
    assert!(
        messages(&output).starts_with("warning: navigation could not be cached"),
        "{}",
        messages(&output)
    );
    assert!(messages(&output).contains("not-a-folder"));
}
