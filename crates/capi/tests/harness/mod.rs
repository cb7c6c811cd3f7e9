//! These helpers let a test build and run C programs as a user would.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Returns the root of the repository.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs a shell script in a new folder and returns what it printed. `$ROOT` is the repository, and
/// `$BUILT` holds the newly built libraries. The test fails if the script does.
pub fn run_shell(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let test_binary = std::env::current_exe().unwrap();
    let mut shell = Command::new("bash");
    shell.args(["-ec", script]);
    shell.current_dir(folder.path());
    shell.env("ROOT", root());
    shell.env("BUILT", test_binary.parent().unwrap());

    let output = shell.output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let printed = format!("{stdout}{stderr}");
    assert!(output.status.success(), "{printed}");
    printed
}

/// Runs a script as [`run_shell`] does, with the header and the libraries installed in `$PWD/usr`.
pub fn with_libraries(script: &str) -> String {
    run_shell(&format!(
        r#""$ROOT/scripts/install-c" usr "$BUILT"; {script}"#
    ))
}
