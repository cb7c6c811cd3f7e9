//! The options that say which bots play, and the console that they start.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use fragmind_bot::{BrainKind, Personality};
use fragmind_control::{Console, Script, Settings, SkillChoice};

use crate::choices;

#[derive(Args)]
pub struct Lineup {
    /// tactician, omicron, grave, eliminator, musketeer or fortress. A comma list is dealt out in turn [default: tactician; in a
    /// game with engineers, fortress]
    #[arg(long, value_delimiter = ',', value_parser = choices::brains(), hide_possible_values = true)]
    brain: Vec<BrainKind>,
    /// easy, normal, hard, expert, auto, random, mixed, or 0 to 3. A comma list is dealt out in turn
    #[arg(long, value_delimiter = ',', default_value = "normal", allow_hyphen_values = true)]
    #[arg(value_parser = choices::skills(), hide_possible_values = true)]
    skill: Vec<SkillChoice>,
    /// The tactician's: balanced, brawler, camper, joker or a .toml file. A comma list is dealt out in turn
    #[arg(long, value_delimiter = ',', default_value = "balanced")]
    pub personality: Vec<&'static Personality>,
    /// Run a file of console commands, after the other options
    #[arg(long, value_name = "FILE")]
    exec: Option<PathBuf>,
}

impl Lineup {
    /// Lists the files that these options read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let personalities = self.personality.iter().filter_map(|personality| personality.file());
        // A pipe can be read only once, and cannot be replaced anyway.
        let scripts = self.exec.iter().filter(|file| file.is_file()).flat_map(|file| Script::from_file(file).files);
        personalities.map(Path::to_owned).chain(scripts).collect()
    }

    /// A map's own .cfg is looked for beside the `--exec` file and in the `data` folders.
    pub fn console(&self, settings: Settings, data: &[PathBuf], seed: u64) -> Result<Console> {
        let brains = if self.brain.is_empty() { settings.brains } else { self.brain.clone() };
        let mut console = Console::with_settings(
            Settings { brains, skills: self.skill.clone(), personalities: self.personality.clone(), ..settings },
            seed,
        );
        if let Some(file) = &self.exec {
            let script = Script::from_file(file);
            if !script.problems.is_empty() {
                bail!("{}", script.problems[..script.problems.len().min(20)].join("\n       "));
            }
            console.submit(script);
            console.map_folders.extend(file.parent().map(|folder| Path::new(".").join(folder)));
        }
        console.map_folders.extend_from_slice(data);
        Ok(console)
    }
}
