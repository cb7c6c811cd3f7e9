//! What a console starts from, and how a running one takes in a new version of that.

use std::path::PathBuf;

use fragmind_team::{Bots, HasEngine};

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
        bots: Option<&mut impl HasEngine>,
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

        let edit = SettingsChange {
            before: with_map_settings(self.map_script.as_ref(), &old_outcome.settings),
            after: with_map_settings(map_script.as_ref(), &new_outcome.settings),
        };
        edit.apply_to(&mut self.settings);
        if edit.before.describe_rule() != edit.after.describe_rule() {
            self.settings.rule = edit.after.rule;
        }

        // The next map starts from the edited settings.
        let earlier_overrides = self.map_overrides.take();
        let mut without_map =
            earlier_overrides.map_or(in_force.clone(), |overrides| overrides.before);
        let edit = SettingsChange {
            before: old_outcome.settings,
            after: new_outcome.settings,
        };
        edit.apply_to(&mut without_map);
        self.map_overrides = map_script
            .as_ref()
            .map(|script| SettingsChange::made_by(script, &without_map));
        self.map_script = map_script;
        self.map_folders.clone_from(&new.map_folders);

        if let Some(bots) = bots {
            self.tune(bots);
            self.submit(new.script_of(|statement| {
                matches!(
                    statement,
                    Statement::InMatch(MatchCommand::AddVoiceLines { .. })
                )
            }));
        }
        if !self.settings.has_same_lineup(&in_force) {
            let mut announcement = Script::default();
            announcement
                .statements
                .push(Statement::ForHost(Reply::NewLineup));
            self.submit(announcement);
        }
        self.hurry();
        Ok(())
    }
}

fn with_map_settings(map_script: Option<&Script>, settings: &Settings) -> Settings {
    match map_script {
        Some(script) => SettingsChange::made_by(script, settings).after,
        None => settings.clone(),
    }
}
