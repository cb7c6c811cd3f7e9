//! Bundles the page with npm, in a copy under `OUT_DIR`. If that fails the crate still builds, and knows why it has no page.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const SOURCES: [&str; 7] =
    ["src", "index.html", "style.css", "package.json", "package-lock.json", "tsconfig.json", "vite.config.js"];
const BUNDLE: [&str; 3] = ["index.html", "viewer.js", "viewer.css"];

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    SOURCES.iter().for_each(|source| println!("cargo::rerun-if-changed=web/{source}"));
    let problem = bundle(&out).err().map_or(String::new(), |error| error.to_string());
    if !problem.is_empty() {
        println!("cargo::warning=`fragmind view` will not work, because its page could not be built: {problem}");
    }
    for file in BUNDLE {
        let contents = if problem.is_empty() { fs::read(out.join("web/dist").join(file))? } else { Vec::new() };
        fs::write(out.join(file), contents)?;
    }
    fs::write(out.join("problem.txt"), problem)
}

fn bundle(out: &Path) -> io::Result<()> {
    let web = out.join("web");
    let _ = fs::remove_dir_all(web.join("src"));
    fs::create_dir_all(&web)?;
    SOURCES.iter().try_for_each(|source| copy(&Path::new("web").join(source), &web.join(source)))?;
    let (wanted, installed) = (fs::read(web.join("package-lock.json"))?, web.join("node_modules/installed.json"));
    if !fs::read(&installed).is_ok_and(|installed| installed == wanted) {
        npm(&web, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--fetch-retries=1"])?;
        fs::write(installed, wanted)?;
    }
    npm(&web, &["run", "build"])
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let output = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir(folder)
        .env("npm_config_cache", folder.join("cache"))
        .env("npm_config_update_notifier", "false")
        .env("NODE_DISABLE_COMPILE_CACHE", "1")
        .output()
        .map_err(|error| io::Error::other(format!("npm cannot be run ({error})")))?;
    let said = String::from_utf8_lossy(&output.stderr);
    let gist =
        Vec::from_iter(said.lines().filter(|line| !line.trim().is_empty() && !line.contains("warn")).take(3)).join(" ");
    output
        .status
        .success()
        .then_some(())
        .ok_or_else(|| io::Error::other(format!("`npm {}` failed ({gist})", arguments[0])))
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::write(to, fs::read(from)?);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| entry.and_then(|entry| copy(&entry.path(), &to.join(entry.file_name()))))
}
