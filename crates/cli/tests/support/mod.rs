//! Running the binary as a user does.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::collections::HashMap;
use std::process::{Command, Output};

use fragmind_testkit::shared_file;
use serde_json::Value;

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fragmind"));
    command.args(arguments.split_whitespace()).env(
        "FRAGMIND_CACHE",
        concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
    );
    command
}

pub fn run(arguments: &str) -> Output {
    command(arguments).output().unwrap()
}

#[track_caller]
pub fn json(arguments: &str) -> Value {
    let afresh = if arguments.starts_with("inspect") {
        ""
    } else {
        "--no-cache"
    };
    let output = run(&format!("{arguments} --json {afresh}"));
    assert!(
        output.status.success(),
        "{arguments}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Returns the sum of a key over the players of a match.
pub fn total(result: &Value, key: &str) -> f64 {
    result["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player[key].as_f64().unwrap())
        .sum()
}

/// Plays a match, and returns its result and its events.
#[track_caller]
pub fn play(arguments: &str) -> (Value, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("events.jsonl");
    let result = json(&format!("play {arguments} --events {}", log.display()));
    (
        result,
        std::fs::read_to_string(log)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
    )
}

/// Runs a command that must fail, and returns what it says.
#[track_caller]
pub fn failure(arguments: &str) -> String {
    let output = run(arguments);
    assert_eq!(output.status.code(), Some(1), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

/// Returns the rows of the table under a heading of the data's README, each by its column's name.
pub fn table(heading: &str) -> Vec<HashMap<String, String>> {
    let readme = std::fs::read_to_string(shared_file("data/README.md")).unwrap();
    let lines = readme
        .split(heading)
        .nth(1)
        .unwrap()
        .lines()
        .skip_while(|line| !line.starts_with('|'));
    let cells = |line: &str| {
        line.split('|')
            .map(|cell| cell.trim().to_owned())
            .collect::<Vec<_>>()
    };
    let rows: Vec<_> = lines
        .take_while(|line| line.starts_with('|'))
        .map(cells)
        .collect();
    rows[2..]
        .iter()
        .map(|row| rows[0].iter().cloned().zip(row.iter().cloned()).collect())
        .collect()
}

pub fn data(file: &str) -> String {
    shared_file("data").join(file).display().to_string()
}

/// A folder with a map in it, which lasts as long as this does.
pub struct MapFile {
    pub folder: tempfile::TempDir,
    pub path: String,
}

impl MapFile {
    pub fn new(name: &str, contents: &impl ToString) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents.to_string()).unwrap();
        Self {
            folder,
            path: path.display().to_string(),
        }
    }

    #[track_caller]
    pub fn audit(&self, options: &str) -> Value {
        json(&format!("audit {} {options}", self.path))
    }
}

/// Returns the path of one of the small maps in `tests/cases`.
pub fn case(file: &str) -> String {
    format!("{}/tests/cases/{file}", env!("CARGO_MANIFEST_DIR"))
}

/// Lists the kinds of the problems in a result, each once.
pub fn problem_kinds(result: &Value) -> Vec<&str> {
    let problems = result["problems"].as_array().unwrap().iter();
    let mut kinds: Vec<&str> = problems
        .map(|problem| problem["kind"].as_str().unwrap())
        .collect();
    kinds.dedup();
    kinds
}
