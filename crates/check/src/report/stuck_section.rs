//! The report's section on the places where bots got stuck.

use std::cmp::Reverse;

use fragmind_bot::Venue;
use maud::html;

use super::pins::Pin;
use super::section::{BAD_COLOUR, Section, badge_cell, place_cell, table};
use super::storey_plans::StoreyPlans;
use crate::density_grid::{Cell, DensityGrid};
use crate::match_statistics::MatchStatistics;

const TITLE: &str = "Stuck";
const HEADINGS: [&str; 3] = ["", "At", "Times"];
/// Positions nearer to each other than this count as one place.
const MERGE_DISTANCE: f32 = 96.0;
/// A place where bots got stuck this often is worrying.
const MIN_WORRYING_COUNT: u32 = 3;

pub(super) fn build(
    statistics: &MatchStatistics,
    venue: &Venue,
    plans: &StoreyPlans<'_>,
) -> Section {
    let places = places_worst_first(&statistics.stuck_positions);
    if places.is_empty() {
        let verdict = "No bot got stuck.";
        return Section {
            title: TITLE,
            verdict: verdict.to_owned(),
            is_worrying: false,
            body: html! { p { (verdict) } },
        };
    }

    let coordinates = |position| venue.level.provenance.coordinates(position);
    let pins = places.iter().enumerate().map(|(row_index, place)| Pin {
        position: place.centre,
        colour: BAD_COLOUR,
        row_index,
        tooltip: coordinates(place.centre),
    });
    let cells = places.iter().enumerate().map(|(row_index, place)| {
        html! {
            (badge_cell(row_index, BAD_COLOUR))
            (place_cell(place.centre, venue))
            td { (place.count) }
        }
    });
    Section {
        title: TITLE,
        verdict: format!(
            "Places where a bot got no further for 2 seconds: {}.",
            places.len()
        ),
        is_worrying: places.iter().any(|place| place.count >= MIN_WORRYING_COUNT),
        body: html! {
            (plans.with_pins(pins))
            (table(&HEADINGS, cells))
        },
    }
}

fn places_worst_first(stuck_positions: &DensityGrid) -> Vec<Cell> {
    let mut places: Vec<Cell> = Vec::new();
    for cell in stuck_positions.cells() {
        match places
            .iter_mut()
            .find(|place| place.centre.distance(cell.centre) < MERGE_DISTANCE)
        {
            Some(place) => place.count += cell.count,
            None => places.push(cell),
        }
    }
    places.sort_by_key(|place| Reverse(place.count));
    places
}
