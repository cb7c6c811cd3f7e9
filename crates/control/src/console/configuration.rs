//! What a console starts from, and how a running one takes in a new version of that.

use std::path::PathBuf;

use fragmind_team::Bots;

use super::script::Script;
use super::settings_change::SettingsChange;
use super::statement::{MatchCommand, Statement};
use super::{Console, Reply};
use crate::settings::Settings;

/// The settings from the operator's options, and the file of commands that runs after them.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Configuration {
    pub settings: Settings,
    pub script: Script,
    /// The folders in which `MAP.cfg` is looked for.
    pub map_folders: Vec<PathBuf>,
}

impl Configuration {
    /// Creates a console that has the script queued.
    pub fn console(&self, seed: u64) -> Console {
        let mut console = Console::with_settings(self.settings.clone(), seed);
        console.map_folders.clone_from(&self.map_folders);
        console.submit(self.script.clone());
        console
    }

    /// Returns a console that has run the whole script on an empty server, without its pauses.
    fn dry_run(&self) -> Console {
        let mut console = Console::with_settings(self.settings.clone(), 0);
        console.submit(self.script_of(|statement| !matches!(statement, Statement::Wait { .. })));
        while console.has_command_due(0.0) {
            console.step(0.0, std::iter::empty(), None::<&mut Bots>);
        }
        console
    }

    fn script_of(&self, is_wanted: impl Fn(&Statement) -> bool) -> Script {
        let mut script = self.script.clone();
        script.statements.retain(is_wanted);
        script
    }
}

impl Console {
    /// Takes in what differs between two versions of the configuration, and reads the map's own
    /// file again. Settings that have been typed stay, unless the edit is to the same ones.
    ///
    /// # Errors
    /// Returns the problems of the map's file if it has any. Nothing has changed then.
    #[doc(hidden)]
    pub fn reconfigure(
        &mut self,
        old: &Configuration,
        new: &Configuration,
        bot_names: &[String],
    ) -> Result<(), Vec<String>> {
        let map_script = Script::of_map(&self.map, &new.map_folders);
        if let Some(script) = &map_script
            && !script.problems.is_empty()
        {
            return Err(script.problems.clone());
        }
        let in_force = self.settings.clone();
        let old_outcome = old.dry_run();
        let new_outcome = new.dry_run();

        for request in new_outcome.bot_requests {
            let is_playing = request
                .name
                .as_ref()
                .is_some_and(|name| bot_names.contains(name));
            if !is_playing && !old_outcome.bot_requests.contains(&request) {
                self.bot_requests.push_back(request);
            }
        }

        self.map_folders.clone_from(&new.map_folders);
        self.undo_map_overrides();
        let edit = SettingsChange {
            before: old_outcome.settings,
            after: new_outcome.settings,
        };
        edit.apply_to(&mut self.settings);
        // The map's commands have run once already, so only its settings are laid over again.
        self.map_overrides =
            map_script.map(|script| SettingsChange::made_by(&script, &self.settings));
        if let Some(overrides) = &self.map_overrides {
            overrides.apply_to(&mut self.settings);
        }

        let mut follow_up = new.script_of(|statement| {
            matches!(
                statement,
                Statement::InMatch(MatchCommand::AddVoiceLines { .. })
            )
        });
        if !self.settings.has_same_lineup(&in_force) {
            follow_up
                .statements
                .push(Statement::ForHost(Reply::NewLineup));
        }
        self.submit(follow_up);
        self.hurry();
        Ok(())
    }
}
