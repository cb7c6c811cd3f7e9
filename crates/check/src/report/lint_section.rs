//! The report's section on what is wrong with the level's entities, waypoints and map script.

use fragmind_bot::Venue;
use maud::{Markup, html};

use super::pins::Pin;
use super::section::{BAD_COLOUR, DOUBTFUL_COLOUR, Section, badge_cell, table};
use super::storey_plans::StoreyPlans;
use crate::level_faults::level_faults;
use crate::lint::{Finding, Severity, lint};

const HEADINGS: [&str; 4] = ["", "Kind", "Name", "Finding"];
const NOTE_COLOUR: &str = "#8fd3ff";

pub(super) fn build(venue: &Venue, plans: &StoreyPlans<'_>) -> Section {
    let mut findings = lint(&venue.level.waypoints, Some(venue)).findings;
    findings.sort_by_key(|finding| finding.rule.severity);
    let faults = level_faults(venue);
    let count = findings.len() + faults.len();
    let verdict = if count == 0 {
        "Nothing is wrong with its entities, waypoints or script.".to_owned()
    } else {
        format!("Findings: {count}.")
    };

    let pins = findings
        .iter()
        .enumerate()
        .map(|(index, finding)| pin(index, finding));
    let rows = findings
        .iter()
        .enumerate()
        .map(|(index, finding)| cells(index, finding));
    let body = html! {
        @if count == 0 { p { (verdict) } }
        @if !findings.is_empty() {
            (plans.with_pins(pins))
            (table(&HEADINGS, rows))
        }
        @for fault in &faults { p { (fault) } }
    };
    let has_serious_finding = findings
        .iter()
        .any(|finding| finding.rule.severity != Severity::Note);
    Section {
        title: "Lint",
        verdict,
        is_worrying: has_serious_finding || !faults.is_empty(),
        body,
    }
}

fn colour(finding: &Finding) -> &'static str {
    match finding.rule.severity {
        Severity::Error => BAD_COLOUR,
        Severity::Warning => DOUBTFUL_COLOUR,
        Severity::Note => NOTE_COLOUR,
    }
}

fn pin(row_index: usize, finding: &Finding) -> Pin {
    Pin {
        position: finding.position,
        colour: colour(finding),
        row_index,
        tooltip: finding.problem.clone(),
    }
}

fn cells(row_index: usize, finding: &Finding) -> Markup {
    html! {
        (badge_cell(row_index, colour(finding)))
        td { (finding.rule.name) }
        td { (finding.name) }
        td { (finding.problem) br; small { (finding.remedy) } }
    }
}
