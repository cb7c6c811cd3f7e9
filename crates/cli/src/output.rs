//! Results on standard output, progress and warnings on standard error, and files written whole.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use tempfile::NamedTempFile;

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

/// A file that takes the place of any old one only when it is complete.
pub struct WholeFile {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Draft(BufWriter<NamedTempFile>),
    /// A pipe or a device, which cannot be replaced.
    Stream(BufWriter<std::fs::File>),
}

impl WholeFile {
    pub fn create(path: &Path) -> Result<Self> {
        let open = || -> io::Result<(PathBuf, Sink)> {
            if path.exists() && !path.is_file() {
                return Ok((path.to_owned(), Sink::Stream(BufWriter::new(std::fs::File::create(path)?))));
            }
            // A symbolic link is written through, not replaced.
            let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let folder = path.parent().unwrap_or(Path::new("."));
            std::fs::read_dir(folder)?;
            let draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?;
            Ok((path, Sink::Draft(BufWriter::new(draft))))
        };
        let (path, sink) = open().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path, sink })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.sink {
            Sink::Draft(file) => file.write_all(bytes),
            Sink::Stream(file) => file.write_all(bytes),
        };
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn finish(self) -> Result<()> {
        let finished = match self.sink {
            Sink::Draft(file) => {
                file.into_inner().map_err(io::Error::from).and_then(|draft| Ok(draft.persist(&self.path).map(drop)?))
            }
            Sink::Stream(mut file) => file.flush(),
        };
        finished.with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
        let mut file = Self::create(path)?;
        file.write(contents.as_ref())?;
        file.finish()
    }
}
