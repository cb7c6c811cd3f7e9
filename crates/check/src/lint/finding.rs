//! The lint's results.

use fragmind_support::text::printable;
use fragmind_world::{Vec3, Waypoint};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::rule::Rule;

/// One breach of a rule.
#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Rule,
    /// The name of the waypoint or entity, or of the thing that lacks a waypoint.
    pub name: String,
    /// The line of the source file on which it is defined, if that is known.
    pub line: Option<usize>,
    pub position: Vec3,
    pub problem: String,
    pub remedy: &'static str,
}

/// This is the form in which the viewer shows a finding.
impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", self.rule.name)?;
        map.serialize_entry("severity", self.rule.severity.name())?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("at", &self.position)?;
        map.serialize_entry("message", &self.problem)?;
        map.serialize_entry("remedy", self.remedy)?;
        map.end()
    }
}

/// All that one run of the lint has found.
#[derive(Clone, Debug, Default)]
pub struct LintReport {
    /// The findings, sorted by severity with errors first, and then by line.
    pub findings: Vec<Finding>,
    /// The rules that could not be checked without the level's geometry.
    pub skipped: Vec<Rule>,
}

impl LintReport {
    pub(super) fn add_at_waypoint(
        &mut self,
        rule: Rule,
        waypoint: &Waypoint,
        problem: &str,
        remedy: &'static str,
    ) {
        self.findings.push(Finding {
            rule,
            name: waypoint.name.clone(),
            line: waypoint.line,
            position: waypoint.origin,
            problem: printable(problem),
            remedy,
        });
    }

    /// Adds a finding about something other than a waypoint, such as a spawn point.
    pub(super) fn add_at_position(
        &mut self,
        rule: Rule,
        name: &str,
        position: Vec3,
        problem: &str,
        remedy: &'static str,
    ) {
        self.findings.push(Finding {
            rule,
            name: name.to_owned(),
            line: None,
            position,
            problem: printable(problem),
            remedy,
        });
    }
}
