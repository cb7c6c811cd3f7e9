//! A map's own file of commands, `MAP.cfg`, whose settings hold for that map only.

use super::script::Script;
use super::statement::Statement;
use super::variables::VARIABLES;
use crate::settings::Settings;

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
        Self {
            before: settings.clone(),
            after,
        }
    }

    /// Restores what the map's file has changed, and keeps what the operator has changed since.
    pub fn undo(self, settings: &mut Settings) {
        let Self { before, after } = self;
        let rule = if after.rule == before.rule {
            settings.rule
        } else {
            before.rule
        };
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
