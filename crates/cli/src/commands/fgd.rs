//! `fragmind fgd`: the definitions of fragmind's entities, for a map editor.

use anyhow::Result;
use clap::{Args, ValueEnum};
use fragmind_formats::{Editor, entity_definitions};

use crate::terminal;

#[derive(Clone, Copy, ValueEnum)]
enum EditorName {
    Hammer,
    Trenchbroom,
}

#[derive(Args)]
pub struct Options {
    /// The map editor that is to read it
    editor: EditorName,
}

pub fn run(options: &Options) -> Result<()> {
    let editor = match options.editor {
        EditorName::Hammer => Editor::Hammer,
        EditorName::Trenchbroom => Editor::TrenchBroom,
    };
    terminal::print(&entity_definitions(editor))
}
