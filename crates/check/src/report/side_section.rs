//! The report's section on a team match: each side's routes, its times to the objectives, and its wins.

use fragmind_arena::Match;
use fragmind_bot::Venue;
use maud::{Markup, html};

use super::heat_maps::traffic_overlay;
use super::pins::Pin;
use super::section::{GOOD_COLOUR, Section, badge_cell, table};
use super::storey_plans::StoreyPlans;
use crate::side_statistics::{MapSide, ObjectiveSite, SideStatistics, SideTotals};

const RESULT_HEADINGS: [&str; 5] = ["Side", "Score", "Rounds won", "Objectives done", "Kills"];
/// The map favours a side whose wins are above an even share by this many standard errors.
const MAX_STANDARD_ERRORS: f64 = 2.5;

/// A match without teams has no such section.
pub(super) fn build(
    statistics: &SideStatistics,
    state: &Match,
    venue: &Venue,
    plans: &StoreyPlans<'_>,
) -> Option<Section> {
    if statistics.sides.is_empty() {
        return None;
    }
    let pins = || {
        statistics
            .sites
            .iter()
            .enumerate()
            .map(|(row_index, site)| Pin {
                position: site.position,
                colour: GOOD_COLOUR,
                row_index,
                tooltip: site_name(site, venue),
            })
    };
    let results = statistics.sides.iter().map(|(&side, totals)| {
        html! {
            td { (side_name(side, venue)) }
            td { @if let MapSide::Team(team) = side { (state.team_score(team)) } }
            td { (totals.rounds_won) }
            td { (totals.objectives_done) }
            td { (totals.kills) }
        }
    });
    let body = html! {
        .maps {
            @for (&side, totals) in &statistics.sides {
                figure {
                    figcaption { "Routes of " (side_name(side, venue)) }
                    (plans.with_overlay_and_pins(traffic_overlay(&totals.traffic, plans), pins()))
                }
            }
        }
        (table(&RESULT_HEADINGS, results))
        @if !statistics.sites.is_empty() { (arrival_table(statistics, venue)) }
    };
    let (verdict, is_worrying) = judge_balance(statistics, venue);
    Some(Section {
        title: "Sides",
        verdict,
        is_worrying,
        body,
    })
}

/// Compares the sides by the weightiest thing that any of them has done.
fn judge_balance(statistics: &SideStatistics, venue: &Venue) -> (String, bool) {
    let counts_of =
        |count: fn(&SideTotals) -> u32| Vec::from_iter(statistics.sides.values().map(count));
    let rounds = counts_of(|totals| totals.rounds_won);
    let objectives = counts_of(|totals| totals.objectives_done);
    let (measure, counts) = if rounds.iter().any(|&count| count > 0) {
        ("Rounds won", rounds)
    } else if objectives.iter().any(|&count| count > 0) {
        ("Objectives done", objectives)
    } else {
        ("Kills", counts_of(|totals| totals.kills))
    };

    let total = f64::from(counts.iter().sum::<u32>());
    let even_share = 1.0 / counts.len() as f64;
    let standard_error = (total * even_share * (1.0 - even_share)).sqrt();
    let highest = f64::from(counts.iter().copied().max().unwrap_or(0));
    let is_uneven = highest - even_share * total > MAX_STANDARD_ERRORS * standard_error;

    let sides = statistics.sides.keys().zip(counts);
    let tallies =
        Vec::from_iter(sides.map(|(&side, count)| format!("{} {count}", side_name(side, venue))));
    let remark = if is_uneven {
        " That is more uneven than chance."
    } else {
        ""
    };
    (
        format!("{measure}: {}.{remark}", tallies.join(", ")),
        is_uneven,
    )
}

fn arrival_table(statistics: &SideStatistics, venue: &Venue) -> Markup {
    let side_names = Vec::from_iter(statistics.sides.keys().map(|&side| side_name(side, venue)));
    let mut headings = vec!["", "Time from spawning to"];
    headings.extend(side_names.iter().map(String::as_str));
    let rows = statistics.sites.iter().enumerate().map(|(index, site)| {
        html! {
            (badge_cell(index, GOOD_COLOUR))
            td { (site_name(site, venue)) }
            @for totals in statistics.sides.values() {
                td { (describe_arrivals(totals.arrival_seconds.get(&index).cloned().unwrap_or_default())) }
            }
        }
    });
    table(&headings, rows)
}

fn describe_arrivals(mut seconds: Vec<f64>) -> Markup {
    seconds.sort_by(f64::total_cmp);
    let Some(fastest) = seconds.first() else {
        return html! { "never got there" };
    };
    let median = seconds[seconds.len() / 2];
    html! {
        (format!("{fastest:.1} s at best "))
        small { (format!("usually {median:.0} s, in {} lives", seconds.len())) }
    }
}

fn side_name(side: MapSide, venue: &Venue) -> String {
    match side {
        MapSide::Attackers => "attackers".to_owned(),
        MapSide::Defenders => "defenders".to_owned(),
        MapSide::Team(team) => venue.game.team_name(team).to_owned(),
    }
}

/// An objective that is a landmark itself goes by that name.
fn site_name(site: &ObjectiveSite, venue: &Venue) -> String {
    let place = venue.place_name(site.position);
    match place.strip_prefix("at ") {
        Some(landmark) if landmark.contains(site.label) => landmark.to_owned(),
        _ => format!("the {} {place}", site.label),
    }
}
