//! The report's first section, which says whether the map can be played at all.

use maud::html;

use super::pins::Pin;
use super::section::{BAD_COLOUR, DOUBTFUL_COLOUR, Section, badge_cell, table};
use super::storey_plans::StoreyPlans;
use crate::verdict::{Problem, Verdict};

const HEADINGS: [&str; 3] = ["", "Kind", "Problem"];

pub(super) fn build(verdict: &Verdict, plans: &StoreyPlans<'_>) -> Section {
    let colour = |problem: &Problem| {
        if problem.kind.is_fatal() {
            BAD_COLOUR
        } else {
            DOUBTFUL_COLOUR
        }
    };
    let problems = verdict.problems.iter().enumerate();
    let pins = problems.clone().map(|(row_index, problem)| Pin {
        position: problem.origin,
        colour: colour(problem),
        row_index,
        tooltip: problem.message.clone(),
    });
    let rows = problems.map(|(row_index, problem)| {
        html! {
            (badge_cell(row_index, colour(problem)))
            td { (problem.kind) }
            td { (problem.message) }
        }
    });
    Section {
        title: "Verdict",
        verdict: verdict.headline().to_owned(),
        is_worrying: !verdict.problems.is_empty(),
        body: html! {
            @if verdict.problems.is_empty() {
                p { "Every spawn point leads to the rest, the sides can meet, and no trap was found." }
            } @else {
                (plans.with_pins(pins))
                (table(&HEADINGS, rows))
            }
        },
    }
}
