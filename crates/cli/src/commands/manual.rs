//! What a package installs beside the binary, made from the same definitions as `--help`.

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::terminal;

#[derive(Args)]
pub struct Completions {
    /// The shell that is to read them
    shell: Shell,
}

pub fn completions(options: &Completions, mut command: Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, "fragmind", &mut script);
    terminal::print(&String::from_utf8(script)?)
}

/// Prints one page, with a section for each command.
pub fn man_page(command: Command) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();

    let man = Man::new(command.clone());
    let mut opening = Vec::new();
    man.render_title(&mut opening)?;
    man.render_name_section(&mut opening)?;
    man.render_synopsis_section(&mut opening)?;

    let mut page = String::from_utf8(opening)? + &examples(&command);
    for subcommand in command.get_subcommands() {
        page += &section(subcommand)?;
    }
    terminal::print(&page)
}

fn section(command: &Command) -> Result<String> {
    let man = Man::new(command.clone());
    let mut rendered = Vec::new();
    man.render_description_section(&mut rendered)?;
    man.render_options_section(&mut rendered)?;

    let title = command.get_name().to_uppercase();
    let usage = escape_hyphens(
        &command
            .clone()
            .render_usage()
            .to_string()
            .replace("Usage: ", ""),
    );
    let mut section = format!(".SH {title}\n.PP\n\\fB{usage}\\fR\n");
    for line in String::from_utf8(rendered)?.lines() {
        // The command's own headings become paragraphs of its section.
        section += if line.starts_with(".SH") { ".PP" } else { line };
        section += "\n";
    }
    Ok(section + &examples(command))
}

fn examples(command: &Command) -> String {
    match command.get_after_help() {
        Some(text) => format!(".PP\n.nf\n{}\n.fi\n", escape_hyphens(&text.to_string())),
        None => String::new(),
    }
}

fn escape_hyphens(text: &str) -> String {
    text.replace('-', "\\-")
}
