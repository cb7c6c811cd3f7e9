//! Bundles the page with npm, in a copy under `OUT_DIR`. If that fails, the crate still builds, and
//! `problem.txt` says why it has no page.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const SOURCES: [&str; 7] = [
    "src",
    "index.html",
    "style.css",
    "package.json",
    "package-lock.json",
    "tsconfig.json",
    "vite.config.js",
];
const BUNDLE_FILES: [&str; 3] = ["index.html", "viewer.js", "viewer.css"];
const MAX_QUOTED_ERROR_LINES: usize = 3;

fn main() -> io::Result<()> {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    for source in SOURCES {
        println!("cargo::rerun-if-changed=web/{source}");
    }
    let build_dir = out_dir.join("web");
    match bundle(&build_dir) {
        Ok(()) => write_page(&out_dir, &build_dir),
        Err(problem) => write_empty_page(&out_dir, &problem),
    }
}

fn write_page(out_dir: &Path, build_dir: &Path) -> io::Result<()> {
    for file in BUNDLE_FILES {
        copy_recursively(&build_dir.join("dist").join(file), &out_dir.join(file))?;
    }
    fs::write(out_dir.join("problem.txt"), "")
}

fn write_empty_page(out_dir: &Path, problem: &io::Error) -> io::Result<()> {
    println!(
        "cargo::warning=`fragmind view` will not work, because its page could not be built: {problem}"
    );
    for file in BUNDLE_FILES {
        fs::write(out_dir.join(file), "")?;
    }
    fs::write(out_dir.join("problem.txt"), problem.to_string())
}

fn bundle(build_dir: &Path) -> io::Result<()> {
    // Sources that have been deleted must not stay in the copy. The first build has none to remove.
    let _ = fs::remove_dir_all(build_dir.join("src"));
    fs::create_dir_all(build_dir)?;
    for source in SOURCES {
        copy_recursively(&Path::new("web").join(source), &build_dir.join(source))?;
    }
    install_packages(build_dir)?;
    run_npm(build_dir, &["run", "build"])
}

/// Runs `npm ci`, unless it has already been run for the same lock file.
fn install_packages(build_dir: &Path) -> io::Result<()> {
    let lock = fs::read(build_dir.join("package-lock.json"))?;
    let installed_lock_path = build_dir.join("node_modules/installed.json");
    if fs::read(&installed_lock_path).is_ok_and(|installed_lock| installed_lock == lock) {
        return Ok(());
    }
    run_npm(
        build_dir,
        &[
            "ci",
            "--omit=dev",
            "--ignore-scripts",
            "--no-audit",
            "--no-fund",
            "--fetch-retries=1",
        ],
    )?;
    fs::write(installed_lock_path, lock)
}

fn run_npm(build_dir: &Path, arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let output = Command::new(program)
        .args(arguments)
        .current_dir(build_dir)
        .env("npm_config_cache", build_dir.join("cache"))
        .env("npm_config_update_notifier", "false")
        .env("NODE_DISABLE_COMPILE_CACHE", "1")
        .output()
        .map_err(|error| io::Error::other(format!("npm cannot be run ({error})")))?;
    if output.status.success() {
        return Ok(());
    }
    let stderr = String::from_utf8_lossy(&output.stderr);
    let error_lines = stderr
        .lines()
        .filter(|line| !line.trim().is_empty() && !line.contains("warn"));
    let summary = Vec::from_iter(error_lines.take(MAX_QUOTED_ERROR_LINES)).join(" ");
    Err(io::Error::other(format!(
        "`npm {}` failed ({summary})",
        arguments[0]
    )))
}

fn copy_recursively(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::write(to, fs::read(from)?);
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        copy_recursively(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}
