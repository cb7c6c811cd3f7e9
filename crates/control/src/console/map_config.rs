//! A map's own file of commands, `MAP.cfg`, whose settings hold for that map only.

use std::path::PathBuf;

use super::script::Script;
use super::statement::Statement;
use super::variables::VARIABLES;
use crate::settings::Settings;

/// Finds a map's file in `folders` or in their `maps` folders. A server may have chosen `map`, so
/// it is compared with the names that are there and never made into a path.
pub(super) fn find(map: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    let wanted = format!("{map}.cfg");
    let folders = folders.iter().flat_map(|folder| [folder.clone(), folder.join("maps")]);
    let mut files = folders.filter_map(|folder| folder.read_dir().ok()).flatten().flatten();
    files.find(|file| file.file_name().eq_ignore_ascii_case(&wanted)).map(|file| file.path())
}

/// Remembers what a map's file changes, so that the next map can undo it.
#[derive(Debug)]
pub(super) struct MapOverrides {
    before: Settings,
    after: Settings,
}

impl MapOverrides {
    pub fn of(script: &Script, settings: &Settings) -> Self {
        let mut after = settings.clone();
        for statement in &script.statements {
            if let Statement::Set { variable, value } = statement {
                // A value that is refused is reported when the script runs.
                let _ = (variable.write)(&mut after, value);
            }
        }
        Self { before: settings.clone(), after }
    }

    /// Restores what the map's file has changed, and keeps what the operator has changed since.
    pub fn undo(self, settings: &mut Settings) {
        let Self { before, after } = self;
        let rule = if after.rule == before.rule { settings.rule } else { before.rule };
        for variable in VARIABLES {
            let old_value = (variable.read)(&before);
            if old_value != (variable.read)(&after) {
                // Only the other scales of skill can refuse their own value, and the skills are
                // restored below.
                let _ = (variable.write)(settings, &old_value);
            }
        }
        if after.skills != before.skills {
            settings.skills = before.skills;
        }
        settings.rule = rule;
    }
}
