//! The options that say which bots play, and the console that they start.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use fragmind_bot::{BrainKind, Personality};
use fragmind_control::{BotRoster, Configuration, Script, Settings, SkillChoice};

use crate::{choices, terminal};

const MAX_PROBLEMS_SHOWN: usize = 20;

#[derive(Args, Clone)]
pub struct Lineup {
    /// tactician, omicron, grave, eliminator, musketeer or fortress. A comma list is dealt out in
    /// turn [default: tactician; in a game with engineers, fortress]
    #[arg(long, value_delimiter = ',', value_parser = choices::brains(), hide_possible_values = true)]
    pub brain: Vec<BrainKind>,
    /// easy, normal, hard, expert, auto, random, mixed, or 0 to 3. A comma list is dealt out in
    /// turn
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "normal",
        allow_hyphen_values = true
    )]
    #[arg(value_parser = choices::skills(), hide_possible_values = true)]
    pub skill: Vec<SkillChoice>,
    /// The tactician's: balanced, brawler, camper, joker or a .toml file. A comma list is dealt out
    /// in turn
    #[arg(long, value_delimiter = ',', default_value = "balanced")]
    pub personality: Vec<&'static Personality>,
    /// A file with the bots' names, looks, brains, skills and chat
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Run a file of console commands, after the other options
    #[arg(long, value_name = "FILE")]
    pub exec: Option<PathBuf>,
}

impl Lineup {
    /// Lists the files that these options read on a map.
    pub fn inputs(&self, map_name: &str, data_folders: &[PathBuf]) -> Vec<PathBuf> {
        let personalities = self
            .personality
            .iter()
            .filter_map(|personality| personality.file());
        let mut inputs: Vec<PathBuf> = personalities.map(Path::to_owned).collect();
        if let Some(file) = &self.roster
            && file.is_file()
            && let Ok(roster) = BotRoster::load(file)
        {
            inputs.extend(roster.files);
        }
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

    /// Reads the files that these options name, and lays the options over `settings`.
    pub fn configuration(
        &self,
        mut settings: Settings,
        data_folders: &[PathBuf],
    ) -> Result<Configuration> {
        if !self.brain.is_empty() {
            settings.brains.clone_from(&self.brain);
        }
        settings.skills.clone_from(&self.skill);
        settings.personalities.clone_from(&self.personality);
        if let Some(file) = &self.roster {
            settings.roster = BotRoster::load(file)?;
        }
        let mut script = self
            .exec
            .as_deref()
            .map(Script::from_file)
            .unwrap_or_default();
        if !script.problems.is_empty() {
            script.problems.truncate(MAX_PROBLEMS_SHOWN);
            bail!("{}", script.problems.join(terminal::PROBLEM_SEPARATOR));
        }
        Ok(Configuration {
            settings,
            script,
            map_folders: self.map_folders(data_folders),
        })
    }

    /// Reads the personalities' files again.
    pub fn reload_personalities(&mut self) -> Result<()> {
        for personality in &mut self.personality {
            if let Some(file) = personality.file() {
                *personality = Personality::load(&file.to_string_lossy())?;
            }
        }
        Ok(())
    }
}
