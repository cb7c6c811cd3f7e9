//! `fragmind cache`: shows or clears the cache.

use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use fragmind_support::cache::{Entry, EntryKind};
use fragmind_support::text::printable;
use serde::Serialize;

use crate::terminal::{self, counted};
use crate::user_cache::{self, FOLDER_VARIABLE};

#[derive(Args)]
pub struct Options {
    #[arg(value_enum, default_value_t = Action::Show)]
    action: Action,
    /// Print the result as one JSON value
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Action {
    /// Tell where the cache is and how full it is
    Show,
    /// Remove the stored navigation and downloaded maps
    Clear,
}

#[derive(Serialize)]
struct Summary {
    folder: String,
    limit: u64,
    bytes: u64,
    navigation: Usage,
    downloads: Usage,
    removed: Usage,
}

#[derive(Serialize)]
struct Usage {
    files: usize,
    bytes: u64,
}

impl Usage {
    fn of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let sizes = Vec::from_iter(entries.into_iter().map(|entry| entry.bytes));
        Self {
            files: sizes.len(),
            bytes: sizes.iter().sum(),
        }
    }
}

impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{}, {}",
            counted(self.files, "file"),
            ByteSize(self.bytes)
        )
    }
}

pub fn run(options: &Options) -> Result<()> {
    let cache = user_cache::open()?
        .with_context(|| format!("this system has no cache folder; set {FOLDER_VARIABLE}"))?;
    let removed = match options.action {
        Action::Show => Vec::new(),
        Action::Clear => cache.clear()?,
    };
    let entries = cache.entries()?;
    let usage = |kind: EntryKind| Usage::of(entries.iter().filter(|entry| entry.kind == kind));
    let summary = Summary {
        folder: cache.folder().display().to_string(),
        limit: cache.limit(),
        bytes: Usage::of(&entries).bytes,
        navigation: usage(EntryKind::Navigation),
        downloads: usage(EntryKind::Download),
        removed: Usage::of(&removed),
    };
    let folder = printable(&summary.folder);
    terminal::report(options.json, &summary, || match options.action {
        Action::Clear => format!("{folder}: removed {}", summary.removed),
        Action::Show => format!(
            "{folder}: {} of at most {}\n  navigation       {}\n  downloaded maps  {}",
            ByteSize(summary.bytes),
            ByteSize(summary.limit),
            summary.navigation,
            summary.downloads
        ),
    })
}
