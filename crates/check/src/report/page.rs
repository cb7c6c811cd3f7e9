//! The layout of the report's page: the verdict and a summary first, and then the evidence.

use fragmind_bot::Venue;
use fragmind_support::files::seal;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::map_report::{MapReport, Metric, PlayedMatch};
use super::section::table;
use super::storey_plans::StoreyPlans;

/// The page's title is the map's name and then this.
pub(crate) const TITLE_SUFFIX: &str = " · map report";

/// Returns the map report, as one page of HTML that needs no other file.
pub fn report_html(played: PlayedMatch<'_>) -> String {
    let venue = played.venue();
    let report = MapReport::new(played, StoreyPlans::new(venue, ""));
    let body = html! {
        (report.plans.definitions())
        (heading(&venue.level.name, venue))
        (report.summary())
        .figures {
            @for metric in report.metrics() { p { b { (format_value(&metric)) } (metric.name) } }
        }
        (report.heat_maps())
        @for section in &report.sections {
            h2 id=(section.title) { (section.title) }
            .section { (section.body) }
        }
    };
    page(&venue.level.name, body)
}

/// Returns a page with the reports on two versions of a map side by side, under these names.
pub fn comparison_html(names: [&str; 2], versions: [PlayedMatch<'_>; 2]) -> String {
    let [old, new] = versions;
    let mut old_plans = StoreyPlans::new(old.venue(), "old-");
    let mut new_plans = StoreyPlans::new(new.venue(), "new-");
    // With one frame for both, a room that has not moved is at the same place in each plan.
    new_plans.bounds = new_plans.bounds.union(old_plans.bounds);
    old_plans.bounds = new_plans.bounds;
    let reports = [
        MapReport::new(old, old_plans),
        MapReport::new(new, new_plans),
    ];

    let mut titles = Vec::new();
    for section in reports.iter().flat_map(|report| &report.sections) {
        if !titles.contains(&section.title) {
            titles.push(section.title);
        }
    }
    let body = html! {
        .comparison {
            @for (name, report) in names.iter().zip(&reports) {
                div { (report.plans.definitions()) (heading(name, report.played.venue())) (report.summary()) }
            }
            .both {
                (changes_table(names, &reports))
                p { small { "One match differs from the next by chance. Try another --seed before you trust a small change." } }
            }
            @for report in &reports { div { (report.heat_maps()) } }
            @for title in titles {
                h2.both id=(title) { (title) }
                @for report in &reports {
                    @let section = report.sections.iter().find(|section| section.title == title);
                    .section { @if let Some(section) = section { (section.body) } }
                }
            }
        }
    };
    page(&names.join(" and "), body)
}

fn changes_table([old_name, new_name]: [&str; 2], [old, new]: &[MapReport<'_>; 2]) -> Markup {
    let rows = old
        .metrics()
        .into_iter()
        .zip(new.metrics())
        .map(|(old, new)| {
            let change = new.value - old.value;
            html! {
                td { (new.name) }
                td { (format_value(&old)) }
                td { (format_value(&new)) }
                td { (format!("{change:+.*}", new.decimals)) }
            }
        });
    table(&["", old_name, new_name, "Change"], rows)
}

fn format_value(metric: &Metric) -> String {
    format!("{:.*}", metric.decimals, metric.value)
}

fn heading(name: &str, venue: &Venue) -> Markup {
    html! { h1 { (name) " " small { (venue.mode) " · " (venue.game.name) } } }
}

fn page(name: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" data-sealed="" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (name) (TITLE_SUFFIX) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { (body) }
        }
    };
    seal::apply(&page.into_string())
}
