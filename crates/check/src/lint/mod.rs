//! The rules of the Eliminator waypoint guide, and those of a map's script, as checks.

mod chains;
mod coverage;
mod links;
mod places;
mod script;

use fragmind::native::Vec3;
use fragmind_bot::Venue;
use fragmind_support::text::printable;
use fragmind_world::{Layout, Waypoint, Waypoints};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning", "note"][self as usize]
    }
}

/// What a check needs to say anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Needs {
    Nothing,
    Geometry,
    Script,
}

/// A kind of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    needs: Needs,
    /// It also holds for waypoints that are searched for routes.
    holds_for_graphs: bool,
}

macro_rules! rules {
    ($($rule:ident = $name:literal, $severity:ident, $needs:ident, $holds_for_graphs:literal;)*) => {
        impl Rule {
            $(const $rule: Self =
                Self { name: $name, severity: Severity::$severity, needs: Needs::$needs, holds_for_graphs: $holds_for_graphs };)*
            pub const ALL: &[Self] = &[$(Self::$rule),*];
        }
    };
}

rules! {
    DANGLING_TARGET = "dangling-target", Error, Nothing, true;
    DUPLICATE_NAME = "duplicate-name", Error, Nothing, true;
    SELF_TARGET = "self-target", Note, Nothing, true;
    UNKNOWN_ITEMS = "unknown-items", Warning, Nothing, false;
    MIXED_ITEMS = "mixed-items", Warning, Nothing, false;
    INCOMPLETE_JUMP = "incomplete-jump", Warning, Nothing, false;
    INCOMPLETE_CAMP = "incomplete-camp", Warning, Nothing, false;
    IN_SOLID = "in-solid", Error, Geometry, true;
    TOO_LOW = "too-low", Warning, Geometry, false;
    NEAR_LEDGE = "near-ledge", Warning, Geometry, false;
    NO_LINE_OF_SIGHT = "no-line-of-sight", Warning, Geometry, true;
    UNWALKABLE = "unwalkable", Error, Geometry, true;
    ENDPOINT_NEAR_TELEPORTER = "endpoint-near-teleporter", Warning, Geometry, false;
    TELEPORTER_WITHOUT_ENDPOINT = "teleporter-without-endpoint", Warning, Geometry, false;
    ITEM_OUT_OF_REACH = "item-out-of-reach", Warning, Geometry, false;
    MISPLACED_SWIM_FLAG = "misplaced-swim-flag", Warning, Geometry, false;
    SPAWN_WITHOUT_PATHWAY = "spawn-without-pathway", Warning, Geometry, true;
    UNCOVERED_AREA = "uncovered-area", Warning, Geometry, true;
    SPECIAL_OFF_PATH = "special-off-path", Warning, Geometry, false;
    UNKNOWN_NAME = "unknown-name", Error, Script, true;
    UNKNOWN_INPUT = "unknown-input", Error, Script, true;
    UNKNOWN_OUTPUT = "unknown-output", Error, Script, true;
    UNKNOWN_CLASS = "unknown-class", Error, Script, true;
    UNKNOWN_TEAM = "unknown-team", Warning, Script, true;
    UNKNOWN_COMMAND = "unknown-command", Error, Script, true;
    IDLE_GENERATOR = "idle-generator", Warning, Script, true;
    OFF_FLOOR = "off-floor", Warning, Script, true;
}

impl Rule {
    pub fn is_for_waypoints(self) -> bool {
        self.needs != Needs::Script
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Rule,
    /// Of the waypoint, or else of what lacks one.
    pub name: String,
    pub line: Option<usize>,
    pub position: Vec3,
    pub problem: String,
    pub remedy: &'static str,
}

#[derive(Clone, Debug, Default)]
pub struct Lint {
    /// Errors first.
    pub findings: Vec<Finding>,
    /// For want of geometry.
    pub skipped: Vec<Rule>,
}

/// Checks `waypoints`, against the level if there is one.
pub fn lint(waypoints: &Waypoints, venue: Option<&Venue>) -> Lint {
    let holds = |rule: &Rule| rule.holds_for_graphs || waypoints.layout == Layout::Pathways;
    let mut lint = Lint::default();
    chains::check(waypoints, &mut lint);
    venue.into_iter().for_each(|venue| script::check(venue, &mut lint));
    match venue {
        Some(_) if waypoints.is_empty() => {}
        Some(venue) => {
            places::check(waypoints, venue, &mut lint);
            links::check(waypoints, venue, &mut lint);
            coverage::check(waypoints, venue, &mut lint);
        }
        None => {
            lint.skipped.extend(Rule::ALL.iter().copied().filter(|rule| rule.needs == Needs::Geometry && holds(rule)))
        }
    }
    lint.findings.retain(|finding| holds(&finding.rule));
    lint.findings.sort_by_key(|finding| (finding.rule.severity, finding.line.unwrap_or(usize::MAX)));
    lint
}

impl Lint {
    fn at_point(&mut self, rule: Rule, point: &Waypoint, problem: impl AsRef<str>, remedy: &'static str) {
        let (name, problem) = (point.name.clone(), printable(problem.as_ref()));
        self.findings.push(Finding { rule, name, line: point.line, position: point.origin, problem, remedy });
    }

    fn at_place(&mut self, rule: Rule, (name, origin): (&str, Vec3), problem: impl AsRef<str>, remedy: &'static str) {
        self.at_point(rule, &Waypoint { name: name.to_owned(), origin, ..Waypoint::default() }, problem, remedy);
    }
}
