//! Running the binary as a user does.

use std::process::{Command, Output};

use serde_json::Value;

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fragmind"));
    command.args(arguments.split_whitespace()).env("FRAGMIND_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command
}

pub fn run(arguments: &str) -> Output {
    command(arguments).output().unwrap()
}

#[track_caller]
pub fn json(arguments: &str) -> Value {
    let afresh = if arguments.starts_with("inspect") { "" } else { "--no-cache" };
    let output = run(&format!("{arguments} --json {afresh}"));
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The sum of a key over the players of a match.
pub fn total(result: &Value, key: &str) -> f64 {
    result["players"].as_array().unwrap().iter().map(|player| player[key].as_f64().unwrap()).sum()
}
