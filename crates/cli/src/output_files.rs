//! The files that a command is asked to write. All are checked, against each other and the inputs,
//! before any is touched.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use fragmind_support::files::{Destination, WriteError, is_same_file};
use fragmind_support::text::printable;

use crate::terminal;
use crate::usage_error::UsageError;

#[derive(Args, Clone, Copy)]
pub struct Force {
    /// Replace existing files that are not an earlier run's output. Each is kept as FILE.old,
    /// FILE.old.2 and so on
    #[arg(long = "force")]
    pub is_given: bool,
}

/// A file to write, with the option that named it.
pub struct Output {
    option: &'static str,
    pub destination: Destination,
    is_generated: bool,
}

impl Output {
    /// Output that a rerun replaces. `is_own` recognises an earlier run's.
    pub fn generated(
        option: &'static str,
        path: &Path,
        is_own: fn(&Path) -> bool,
        force: Force,
    ) -> Self {
        let destination = Destination::generated(path, is_own).forced(force.is_given);
        Self {
            option,
            destination,
            is_generated: true,
        }
    }

    /// A file of a kind that people edit.
    pub fn edited(option: &'static str, path: &Path, force: Force) -> Self {
        let destination = Destination::edited(path).forced(force.is_given);
        Self {
            option,
            destination,
            is_generated: false,
        }
    }

    /// Refuses an output that is one of `inputs`, which not even `--force` allows.
    pub fn check_against(&self, inputs: &[PathBuf]) -> Result<(), UsageError> {
        let path = self.destination.path();
        if inputs.iter().any(|input| is_same_file(input, path)) {
            return Err(UsageError::ReplacesInput {
                option: self.option,
                path: shown(path),
            });
        }
        Ok(())
    }

    pub fn save(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        let backup = self
            .destination
            .save(contents)
            .map_err(|error| self.explain(error))?;
        report_backup(backup);
        Ok(())
    }

    /// Saves the result of long work. A file that has appeared since the check gets a backup, so
    /// that neither is lost.
    pub fn save_keeping_backup(self, contents: impl AsRef<[u8]>) -> Result<()> {
        report_backup(self.destination.forced(true).save(contents)?);
        Ok(())
    }

    fn explain(&self, error: WriteError) -> anyhow::Error {
        let WriteError::Exists { path } = &error else {
            return error.into();
        };
        let path = shown(path);
        if self.is_generated {
            UsageError::ForeignOutput { path }.into()
        } else {
            UsageError::NeedsForce { path }.into()
        }
    }
}

/// Makes sure that every output can be written without harm to another, to an input or to someone's
/// work.
pub fn check<'a>(outputs: impl IntoIterator<Item = &'a Output>, inputs: &[PathBuf]) -> Result<()> {
    let outputs = Vec::from_iter(outputs);
    for (index, output) in outputs.iter().enumerate() {
        output.check_against(inputs)?;
        let path = output.destination.path();
        if let Some(earlier) = outputs[..index]
            .iter()
            .find(|earlier| is_same_file(earlier.destination.path(), path))
        {
            return Err(UsageError::SharedPath {
                first: earlier.option,
                second: output.option,
                path: shown(path),
            }
            .into());
        }
    }
    for output in outputs {
        output
            .destination
            .check()
            .map_err(|error| output.explain(error))?;
    }
    Ok(())
}

pub fn report_backup(backup: Option<PathBuf>) {
    if let Some(backup) = backup {
        terminal::note(&format!("The old file is kept as {}", shown(&backup)));
    }
}

/// Checks and returns the output of `--plan`, for the commands that have no other.
pub fn checked_plan(
    path: Option<&Path>,
    force: Force,
    inputs: &[PathBuf],
) -> Result<Option<Output>> {
    let plan = path.map(|path| Output::generated("--plan", path, fragmind_check::is_plan, force));
    check(&plan, inputs)?;
    Ok(plan)
}

pub fn svg_path(text: &str) -> Result<PathBuf> {
    with_ending(text, &["svg"]).context("the picture is an SVG, so its name must end in .svg")
}

pub fn html_path(text: &str) -> Result<PathBuf> {
    with_ending(text, &["html", "htm"])
        .context("the report is a web page, so its name must end in .html")
}

pub fn personality_path(text: &str) -> Result<PathBuf> {
    with_ending(text, &["toml"]).context("a personality is TOML, so its name must end in .toml")
}

fn with_ending(text: &str, endings: &[&str]) -> Option<PathBuf> {
    let path = PathBuf::from(text);
    let ending = path.extension()?;
    endings
        .iter()
        .any(|allowed| ending.eq_ignore_ascii_case(allowed))
        .then_some(path)
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
