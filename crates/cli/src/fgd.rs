use anyhow::Result;
use clap::{Args, ValueEnum};
use fragmind_formats::{Editor, entity_definitions};

use crate::output;

#[derive(Clone, Copy, ValueEnum)]
enum Choice {
    Hammer,
    Trenchbroom,
}

#[derive(Args)]
pub struct Options {
    /// The map editor that is to read it
    editor: Choice,
}

pub fn run(options: &Options) -> Result<()> {
    let editor = if let Choice::Hammer = options.editor { Editor::Hammer } else { Editor::TrenchBroom };
    output::report(false, &(), || entity_definitions(editor))
}
