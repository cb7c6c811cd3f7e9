//! The lint, which checks a level against the rules of the Eliminator waypoint guide and checks its
//! map script. As in the guide, a capitalised Waypoint leads on to another and an Endpoint does
//! not.

mod coverage;
mod finding;
mod item_pathways;
mod links;
mod map_script;
mod placement;
mod rule;
mod swimming;
mod teleporters;
mod waypoint_keys;

use fragmind_bot::Venue;
use fragmind_world::Waypoints;

pub use self::finding::{Finding, LintReport};
pub use self::rule::{Rule, Severity};

/// Checks `waypoints`. With a venue, it also checks them against the level, and checks the level's
/// map script.
pub fn lint(waypoints: &Waypoints, venue: Option<&Venue>) -> LintReport {
    let layout = waypoints.layout;
    let mut report = LintReport::default();
    waypoint_keys::check(waypoints, &mut report);
    if let Some(venue) = venue {
        map_script::check(venue, &mut report);
        if !waypoints.is_empty() {
            check_against_level(waypoints, venue, &mut report);
        }
    } else {
        let rules = Rule::ALL.iter().copied();
        report.skipped = rules
            .filter(|rule| rule.needs_geometry() && rule.applies_to(layout))
            .collect();
    }
    report
        .findings
        .retain(|finding| finding.rule.applies_to(layout));
    report
        .findings
        .sort_by_key(|finding| (finding.rule.severity, finding.line.unwrap_or(usize::MAX)));
    report
}

fn check_against_level(waypoints: &Waypoints, venue: &Venue, report: &mut LintReport) {
    placement::check(waypoints, venue, report);
    let walks = links::walk_all(waypoints, venue);
    links::check(&walks, waypoints, venue, report);
    teleporters::check(&walks, waypoints, venue, report);
    coverage::check(waypoints, venue, report);
}
