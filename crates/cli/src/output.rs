//! Results on standard output, progress and warnings on standard error, and which files may be written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Prints `result` as JSON, or else the text that `describe` makes.
pub fn report(as_json: bool, result: &impl Serialize, describe: impl FnOnce() -> String) -> Result<()> {
    print(&if as_json { serde_json::to_string_pretty(result)? } else { describe() })
}

pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        // The reader, such as `head`, has had all that it wanted.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// A reader who has gone is no reason to stop.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(message: &str) {
    note(&format!("{} {message}", console::style("warning:").for_stderr().yellow().bold()));
}

/// "1 kill", "2 kills".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The path of a picture. Its ending is checked, so that a slip cannot overwrite a map.
pub fn svg_path(text: &str) -> Result<PathBuf, String> {
    let is_svg = text.to_lowercase().ends_with(".svg");
    is_svg.then(|| text.into()).ok_or("the picture is an SVG, so its name must end in .svg".to_owned())
}

/// The path of a report, likewise.
pub fn html_path(text: &str) -> Result<PathBuf, String> {
    let is_page = [".html", ".htm"].iter().any(|ending| text.to_lowercase().ends_with(ending));
    is_page.then(|| text.into()).ok_or("the report is a web page, so its name must end in .html".to_owned())
}

/// The path of a recording, which may replace only an earlier one.
pub fn recording_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_free = !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        || fragmind_formats::recording::is_one(&path);
    is_free.then_some(path).ok_or("this file exists and is no recording; remove it first, or choose another".to_owned())
}

/// The path of a log, which may replace only an earlier log.
pub fn log_path(text: &str) -> Result<PathBuf, String> {
    let mut start = Vec::new();
    if Path::new(text).is_file() {
        let _ =
            std::fs::File::open(text).and_then(|file| io::Read::read_to_end(&mut io::Read::take(file, 5), &mut start));
    }
    let is_free = start.is_empty() || start == b"{\"t\":" || text.to_lowercase().ends_with(".jsonl");
    is_free
        .then(|| text.into())
        .ok_or("this file exists and is no event log; remove it first, or choose another".to_owned())
}

/// A bar that shows only on a terminal, and vanishes when it is dropped.
pub fn progress_bar(task: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:.bold} {wide_bar:.cyan/blue} {percent:>3}% {msg:<16}");
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(task.to_owned())
}
