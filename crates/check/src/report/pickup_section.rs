//! The report's section on pickups: how often each was taken, and which cannot be reached.

use fragmind_bot::Venue;
use maud::{Markup, html};

use super::pins::Pin;
use super::section::{
    BAD_COLOUR, DOUBTFUL_COLOUR, GOOD_COLOUR, Section, badge_cell, share_bar, table,
};
use super::storey_plans::StoreyPlans;
use crate::match_statistics::MatchStatistics;

const HEADINGS: [&str; 5] = ["", "Item", "At", "Taken", "Share of respawns taken"];
/// This keeps the share finite for an item that respawns at once.
const MIN_RESPAWN_SECONDS: f64 = 0.1;

struct PickupRow {
    pickup: usize,
    times_taken: u32,
    share_of_respawns: f64,
    /// Why the pickup cannot be reached. A pickup that was taken has none, whatever the navigation
    /// says.
    obstacle: Option<String>,
}

impl PickupRow {
    fn is_unreachable(&self) -> bool {
        self.obstacle.is_some()
    }

    fn is_unused(&self) -> bool {
        !self.is_unreachable() && self.times_taken == 0
    }

    fn colour(&self) -> &'static str {
        if self.is_unreachable() {
            BAD_COLOUR
        } else if self.is_unused() {
            DOUBTFUL_COLOUR
        } else {
            GOOD_COLOUR
        }
    }

    fn pin(&self, row_index: usize, venue: &Venue) -> Pin {
        let pickup = &venue.level.pickups[self.pickup];
        Pin {
            position: pickup.origin,
            colour: self.colour(),
            row_index,
            tooltip: pickup.classname.clone(),
        }
    }

    fn cells(&self, row_index: usize, venue: &Venue) -> Markup {
        let pickup = &venue.level.pickups[self.pickup];
        html! {
            (badge_cell(row_index, self.colour()))
            td { (pickup.classname) }
            td { (venue.level.provenance.coordinates(pickup.map_origin)) }
            td { (self.times_taken) }
            td {
                @if let Some(obstacle) = &self.obstacle {
                    "unreachable: " (obstacle)
                } @else {
                    (share_bar(self.share_of_respawns))
                }
            }
        }
    }
}

pub(super) fn build(
    statistics: &MatchStatistics,
    venue: &Venue,
    plans: &StoreyPlans<'_>,
    match_seconds: f64,
) -> Section {
    let rows = rows_least_used_first(statistics, venue, match_seconds);
    let unreachable = rows.iter().filter(|row| row.is_unreachable()).count();
    let unused = rows.iter().filter(|row| row.is_unused()).count();
    let pins = rows
        .iter()
        .enumerate()
        .map(|(index, row)| row.pin(index, venue));
    let cells = rows
        .iter()
        .enumerate()
        .map(|(index, row)| row.cells(index, venue));
    Section {
        title: "Pickups",
        verdict: format!(
            "{unreachable} of {} cannot be reached. Nobody took {unused} of the others.",
            rows.len()
        ),
        is_worrying: unreachable > 0,
        body: html! {
            (plans.with_pins(pins))
            (table(&HEADINGS, cells))
        },
    }
}

fn rows_least_used_first(
    statistics: &MatchStatistics,
    venue: &Venue,
    match_seconds: f64,
) -> Vec<PickupRow> {
    let mut rows = Vec::new();
    for pickup in venue.counted_pickups() {
        let times_taken = statistics.pickup_counts.get(&pickup).copied().unwrap_or(0);
        let obstacle = if times_taken == 0 {
            venue.why_unreachable(pickup)
        } else {
            None
        };
        if venue.item_id(pickup).is_some() || obstacle.is_some() {
            let respawn_seconds = f64::from(venue.respawn_time(pickup)).max(MIN_RESPAWN_SECONDS);
            let times_available = 1.0 + match_seconds / respawn_seconds;
            rows.push(PickupRow {
                pickup,
                times_taken,
                share_of_respawns: f64::from(times_taken) / times_available,
                obstacle,
            });
        }
    }
    rows.sort_by(|a, b| a.share_of_respawns.total_cmp(&b.share_of_respawns));
    rows.sort_by_key(|row| !row.is_unreachable());
    rows
}
