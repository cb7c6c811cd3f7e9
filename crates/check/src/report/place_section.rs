//! The report's section that names the busiest and the deadliest places.

use fragmind_bot::Venue;
use fragmind_world::Vec3;
use maud::html;

use super::pins::Pin;
use super::section::{
    BAD_COLOUR, DOUBTFUL_COLOUR, Section, badge_cell, percent, place_cell, share_bar, table,
};
use super::storey_plans::StoreyPlans;
use crate::density_grid::DensityGrid;
use crate::match_statistics::MatchStatistics;

const HEADINGS: [&str; 4] = ["", "", "Place", "Share"];
const PLACES_OF_EACH_KIND: usize = 3;

/// One way to rank the places.
struct Ranking {
    superlative: &'static str,
    measure: &'static str,
    colour: &'static str,
}

const BUSIEST: Ranking = Ranking {
    superlative: "busiest",
    measure: "of the traffic",
    colour: DOUBTFUL_COLOUR,
};
const DEADLIEST: Ranking = Ranking {
    superlative: "deadliest",
    measure: "of the deaths",
    colour: BAD_COLOUR,
};

struct PlaceRow {
    ranking: &'static Ranking,
    position: Vec3,
    share: f64,
}

pub(super) fn build(
    statistics: &MatchStatistics,
    venue: &Venue,
    plans: &StoreyPlans<'_>,
) -> Section {
    let lists = [
        rows_of(&statistics.traffic, &BUSIEST),
        rows_of(&statistics.death_positions, &DEADLIEST),
    ];
    let sentences = lists.iter().filter_map(|rows| rows.first()).map(|row| {
        let Ranking {
            superlative,
            measure,
            ..
        } = row.ranking;
        let name = venue.place_name(row.position);
        format!(
            "The {superlative} is {name}, with {} {measure}.",
            percent(row.share)
        )
    });
    let rows = lists.iter().flatten().enumerate();
    let pins = rows.clone().map(|(row_index, row)| Pin {
        position: row.position,
        colour: row.ranking.colour,
        row_index,
        tooltip: venue.place_name(row.position),
    });
    let cells = rows.map(|(row_index, row)| {
        html! {
            (badge_cell(row_index, row.ranking.colour))
            td { (row.ranking.superlative) }
            (place_cell(row.position, venue))
            td { (share_bar(row.share)) " " (row.ranking.measure) }
        }
    });
    Section {
        title: "Places",
        verdict: Vec::from_iter(sentences).join(" "),
        is_worrying: false,
        body: html! {
            (plans.with_pins(pins))
            (table(&HEADINGS, cells))
        },
    }
}

fn rows_of(grid: &DensityGrid, ranking: &'static Ranking) -> Vec<PlaceRow> {
    let total = f64::from(grid.total());
    let spots = grid.hot_spots(PLACES_OF_EACH_KIND).into_iter();
    spots
        .map(|spot| PlaceRow {
            ranking,
            position: spot.centre,
            share: f64::from(spot.count) / total,
        })
        .collect()
}
