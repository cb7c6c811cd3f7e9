//! What the report's sections share. Each comes to a verdict, and backs it with a plan and a table.

use fragmind_bot::Venue;
use fragmind_world::Vec3;
use maud::{Markup, html};

pub(super) const GOOD_COLOUR: &str = "#5dd98a";
pub(super) const DOUBTFUL_COLOUR: &str = "#ffc857";
pub(super) const BAD_COLOUR: &str = "#ff6b6b";
pub(super) const MAX_TABLE_ROWS: usize = 200;

pub(super) struct Section {
    pub title: &'static str,
    /// One sentence for the list at the top of the page.
    pub verdict: String,
    pub is_worrying: bool,
    pub body: Markup,
}

/// Builds a table. Each of `rows` holds the cells of one row.
pub(super) fn table(headings: &[&str], rows: impl Iterator<Item = Markup>) -> Markup {
    html! {
        table {
            tr { @for heading in headings { th { (heading) } } }
            @for cells in rows.take(MAX_TABLE_ROWS) { tr { (cells) } }
        }
    }
}

/// Builds the first cell of a row, with the number and colour of its pin on the plan.
pub(super) fn badge_cell(row_index: usize, colour: &str) -> Markup {
    html! { td { span.badge style={ "background:" (colour) } { (row_index + 1) } } }
}

/// Builds a cell that names a place, and gives its coordinates for the map editor.
pub(super) fn place_cell(position: Vec3, venue: &Venue) -> Markup {
    html! {
        td { (venue.place_name(position)) " " small { (venue.level.provenance.coordinates(position)) } }
    }
}

/// Shows a share as a bar and a percentage.
pub(super) fn share_bar(share: f64) -> Markup {
    html! {
        span.bar { span style={ "width:" (percent(share.min(1.0))) } {} }
        (percent(share))
    }
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
