//! Results go to standard output, and progress and warnings to standard error.

use std::io::{self, Write};

use anyhow::{Context, Result};
use fragmind_check::Verdict;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use tracing::Level;

use crate::journal;

/// Each further problem of an error lines up with the first, which follows "error: ".
pub const PROBLEM_SEPARATOR: &str = "\n       ";

/// Prints `result` as JSON, or else the text that `describe` makes.
pub fn report(
    as_json: bool,
    result: &impl Serialize,
    describe: impl FnOnce() -> String,
) -> Result<()> {
    let text = if as_json {
        serde_json::to_string_pretty(result)?
    } else {
        describe()
    };
    print(&text)
}

pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        // The reader, such as `head`, has had all that it wanted.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Prints a line to standard error. A reader who has gone is no reason to stop.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(message: &str) {
    let label = console::style("warning:").for_stderr().yellow().bold();
    note_at(Level::WARN, &format!("{label} {message}"));
}

pub fn show_error(error: &anyhow::Error) {
    let label = console::style("error:").for_stderr().red().bold();
    note_at(Level::ERROR, &format!("{label} {error:#}"));
}

fn note_at(level: Level, message: &str) {
    let priority = journal::priority_prefix(level);
    for line in message.lines() {
        note(&format!("{priority}{line}"));
    }
}

pub fn warn_all(messages: impl IntoIterator<Item = impl AsRef<str>>) {
    for message in messages {
        warn(message.as_ref());
    }
}

pub fn warn_of_problems(verdict: &Verdict) {
    warn_all(verdict.problems.iter().map(|problem| &problem.message));
}

/// Returns the verdict's headline and a line for each problem. Each line starts with `indent`.
pub fn describe_verdict(verdict: &Verdict, indent: &str) -> String {
    let headline = console::style(verdict.headline());
    let headline = if verdict.playable {
        headline
    } else {
        headline.red().bold()
    };
    let mut text = format!("{indent}{headline}\n");
    for problem in &verdict.problems {
        text += &format!(
            "{indent}  {}: {}\n",
            console::style(problem.kind).yellow(),
            problem.message
        );
    }
    text
}

/// Returns "1 kill" or "2 kills".
pub fn counted(count: usize, thing: &str) -> String {
    let ending = match count {
        1 => "",
        _ if thing.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{count} {thing}{ending}")
}

/// Returns a bar that shows only on a terminal, and vanishes when it is dropped.
pub fn progress_bar(task: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "{prefix:.bold} {wide_bar:.cyan/blue} {percent:>3}% {msg:<16}",
    );
    ProgressBar::new(length)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(task.to_owned())
}
