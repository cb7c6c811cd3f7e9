//! What a package installs beside the binary, made from the same definitions as `--help`.

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::output;

#[derive(Args)]
pub struct Completions {
    /// The shell that is to read them
    shell: Shell,
}

pub fn completions(options: &Completions, mut command: Command) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, "fragmind", &mut script);
    output::print(&String::from_utf8(script)?)
}

/// One page, with a section for each command.
pub fn man_page(mut command: Command) -> Result<()> {
    command = command.disable_help_subcommand(true);
    command.build();
    let (mut page, whole) = (Vec::new(), Man::new(command.clone()));
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    let mut page = String::from_utf8(page)? + &examples(&command);
    for part in command.get_subcommands() {
        let (mut section, man) = (Vec::new(), Man::new(part.clone()));
        let usage = part.clone().render_usage().to_string().replace("Usage: ", "").replace('-', "\\-");
        section.extend(format!(".PP\n\\fB{usage}\\fR\n").bytes());
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let body = String::from_utf8(section)?
            .lines()
            .map(|line| if line.starts_with(".SH") { ".PP\n".to_owned() } else { format!("{line}\n") })
            .collect::<String>();
        page += &format!(".SH {}\n{body}{}", part.get_name().to_uppercase(), examples(part));
    }
    output::print(&page)
}

fn examples(command: &Command) -> String {
    command
        .get_after_help()
        .map_or(String::new(), |text| format!(".PP\n.nf\n{}\n.fi\n", text.to_string().replace('-', "\\-")))
}
