//! The difference between two sets of settings, which can be laid over a third.
//!
//! A map's own file is undone with one, and a reload takes in the edits to a file with one. Both
//! leave alone whatever else the operator has typed in the meantime.

use super::script::Script;
use super::statement::Statement;
use super::variables::VARIABLES;
use crate::settings::{Rule, Settings};

#[derive(Debug)]
pub(super) struct SettingsChange {
    pub before: Settings,
    pub after: Settings,
}

impl SettingsChange {
    /// Returns what a script's variables, its tuning, its roster and the bots that it adds would do to `settings`.
    pub fn made_by(script: &Script, settings: &Settings) -> Self {
        let mut after = settings.clone();
        for statement in &script.statements {
            if let Statement::Set { variable, value } = statement {
                // A value that is refused is reported when the script runs.
                let _ = (variable.write)(&mut after, value);
            } else if let Statement::SetRoster(roster) = statement {
                after.roster.clone_from(roster);
            } else if let Statement::Tune(change) = statement {
                change.clone().apply(&mut after.tuning);
            } else if after.rule == Rule::Count {
                after.count += statement.bots_added();
            }
        }
        Self {
            before: settings.clone(),
            after,
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            before: self.after,
            after: self.before,
        }
    }

    /// Sets whatever this change has changed, and nothing else.
    pub fn apply_to(&self, settings: &mut Settings) {
        // Writing a variable such as `bot_quota` also puts its rule in force. That is undone after the
        // loop, so that the rule changes only if this change has changed it.
        let rule_in_force = settings.rule;
        for variable in VARIABLES {
            let value = (variable.read)(&self.after);
            if value != (variable.read)(&self.before) {
                // Only skills and personalities may fail to parse from their own text. They are copied below.
                let _ = (variable.write)(settings, &value);
            }
        }
        settings.rule = rule_in_force;

        self.copy_if_changed(&mut settings.rule, |all| &all.rule);
        self.copy_if_changed(&mut settings.skills, |all| &all.skills);
        self.copy_if_changed(&mut settings.personalities, |all| &all.personalities);
        self.copy_if_changed(&mut settings.roster, |all| &all.roster);

        let tuning = &mut settings.tuning;
        self.copy_if_changed(&mut tuning.speed_factors, |all| &all.tuning.speed_factors);
        self.copy_if_changed(&mut tuning.min_reaction_seconds, |all| {
            &all.tuning.min_reaction_seconds
        });
        self.copy_if_changed(&mut tuning.max_reaction_seconds, |all| {
            &all.tuning.max_reaction_seconds
        });
        self.copy_if_changed(&mut tuning.defender_shares, |all| {
            &all.tuning.defender_shares
        });
        self.copy_if_changed(&mut tuning.weapon_tweaks, |all| &all.tuning.weapon_tweaks);
    }

    fn copy_if_changed<T: Clone + PartialEq>(&self, target: &mut T, field: fn(&Settings) -> &T) {
        if field(&self.before) != field(&self.after) {
            target.clone_from(field(&self.after));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scripts_tuning_is_undone_with_the_rest() {
        let mut settings = Settings::default();
        let usual_speeds = settings.tuning.speed_factors;
        let change = SettingsChange::made_by(&Script::typed("bot_speed 1 0.5"), &settings);
        change.apply_to(&mut settings);
        assert_eq!(settings.tuning.speed_factors[0], 0.5);

        change.reversed().apply_to(&mut settings);
        assert_eq!(settings.tuning.speed_factors, usual_speeds);
    }
}
