//! The options that say which bots play, and the console that they start.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use fragmind_bot::{BrainKind, Personality};
use fragmind_control::{Console, Script, Settings, SkillChoice};

use crate::choices;

const MAX_PROBLEMS_SHOWN: usize = 20;
/// Each further problem lines up with the first, which follows "error: ".
const PROBLEM_SEPARATOR: &str = "\n       ";

#[derive(Args)]
pub struct Lineup {
    /// tactician, omicron, grave, eliminator, musketeer or fortress. A comma list is dealt out in
    /// turn [default: tactician; in a game with engineers, fortress]
    #[arg(long, value_delimiter = ',', value_parser = choices::brains(), hide_possible_values = true)]
    brain: Vec<BrainKind>,
    /// easy, normal, hard, expert, auto, random, mixed, or 0 to 3. A comma list is dealt out in
    /// turn
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "normal",
        allow_hyphen_values = true
    )]
    #[arg(value_parser = choices::skills(), hide_possible_values = true)]
    skill: Vec<SkillChoice>,
    /// The tactician's: balanced, brawler, camper, joker or a .toml file. A comma list is dealt out
    /// in turn
    #[arg(long, value_delimiter = ',', default_value = "balanced")]
    pub personality: Vec<&'static Personality>,
    /// Run a file of console commands, after the other options
    #[arg(long, value_name = "FILE")]
    exec: Option<PathBuf>,
}

impl Lineup {
    /// Lists the files that these options read on a map.
    pub fn inputs(&self, map_name: &str, data_folders: &[PathBuf]) -> Vec<PathBuf> {
        let personalities = self
            .personality
            .iter()
            .filter_map(|personality| personality.file());
        let mut inputs: Vec<PathBuf> = personalities.map(Path::to_owned).collect();
        // A pipe can be read only once, and cannot be replaced anyway.
        if let Some(file) = &self.exec
            && file.is_file()
        {
            inputs.extend(Script::from_file(file).files);
        }
        if let Some(script) = Script::of_map(map_name, &self.map_folders(data_folders)) {
            inputs.extend(script.files);
        }
        inputs
    }

    /// A map's own .cfg is looked for beside the `--exec` file, and then in `data_folders`.
    fn map_folders(&self, data_folders: &[PathBuf]) -> Vec<PathBuf> {
        let exec_folder = self
            .exec
            .as_deref()
            .and_then(Path::parent)
            .map(|folder| Path::new(".").join(folder));
        exec_folder
            .into_iter()
            .chain(data_folders.iter().cloned())
            .collect()
    }

    /// Creates the console, with these options laid over `settings`.
    pub fn console(
        &self,
        mut settings: Settings,
        data_folders: &[PathBuf],
        seed: u64,
    ) -> Result<Console> {
        if !self.brain.is_empty() {
            settings.brains.clone_from(&self.brain);
        }
        settings.skills.clone_from(&self.skill);
        settings.personalities.clone_from(&self.personality);
        let mut console = Console::with_settings(settings, seed);
        if let Some(file) = &self.exec {
            let mut script = Script::from_file(file);
            if !script.problems.is_empty() {
                script.problems.truncate(MAX_PROBLEMS_SHOWN);
                bail!("{}", script.problems.join(PROBLEM_SEPARATOR));
            }
            console.submit(script);
        }
        console.map_folders = self.map_folders(data_folders);
        Ok(console)
    }
}
