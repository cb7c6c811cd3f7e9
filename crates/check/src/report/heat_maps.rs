//! The report's heat maps of traffic, kills and deaths, with a row of them for each storey.

use std::collections::BTreeMap;
use std::ops::Range;

use maud::{Markup, html};

use super::storey_plans::StoreyPlans;
use super::storeys::ALL_HEIGHTS;
use crate::density_grid::{CELL_SIZE, DensityGrid, Tile};
use crate::match_statistics::MatchStatistics;

/// The colours run from seldom to often.
const COLOUR_RAMP: [&str; 8] = [
    "#3b2a78", "#6a2a8c", "#9c2e84", "#cd4071", "#f1605d", "#fd9668", "#feca8d", "#fcfdbf",
];
/// This exponent is below 1 so that low densities get more of the colours.
const RAMP_GAMMA: f32 = 0.8;
const OPACITY: f32 = 0.92;
const MAX_TILES_ACROSS: f32 = 130.0;

/// Kills and deaths are far fewer than traffic samples, so they are blurred more.
const TRAFFIC_BLUR_TILES: i32 = 1;
const KILL_BLUR_TILES: i32 = 4;

/// The ramp ends at this percentile of the densities. If it ended at the highest, a few hot spots
/// would leave all the rest dark.
const FULL_SCALE_PERCENTILE: usize = 99;
const MIN_FULL_SCALE: f32 = 2.0;
/// Tiles with no more than this share of the full scale are left blank.
const BLANK_SHARE: f32 = 0.04;

/// A storey with no more than this share of the traffic has no heat maps.
const EMPTY_STOREY_SHARE: f64 = 0.005;

/// One quantity's density on each storey. All the storeys share one scale.
struct HeatMap {
    title: &'static str,
    tile_size: f32,
    storey_densities: Vec<BTreeMap<Tile, f32>>,
    full_scale: f32,
}

pub(super) fn render(statistics: &MatchStatistics, plans: &StoreyPlans<'_>) -> Markup {
    let heat_maps = [
        HeatMap::new("Traffic", &statistics.traffic, TRAFFIC_BLUR_TILES, plans),
        HeatMap::new(
            "Where the killer stood",
            &statistics.killer_positions,
            KILL_BLUR_TILES,
            plans,
        ),
        HeatMap::new(
            "Deaths",
            &statistics.death_positions,
            KILL_BLUR_TILES,
            plans,
        ),
    ];
    let is_used = |heights: &Range<f32>| {
        let traffic = &statistics.traffic;
        f64::from(traffic.total_between(heights)) > EMPTY_STOREY_SHARE * f64::from(traffic.total())
    };
    html! {
        h2 {
            "Heat maps "
            small {
                "north is up · seldom "
                @for colour in COLOUR_RAMP { i style={ "background:" (colour) } {} }
                " often"
            }
        }
        @for (storey, heights) in plans.storeys.iter().enumerate().rev().filter(|(_, heights)| is_used(heights)) {
            .maps {
                @for heat_map in &heat_maps {
                    figure {
                        figcaption { (heat_map.title) (height_caption(heights)) }
                        (plans.with_overlay(storey, heat_map.overlay(storey)))
                    }
                }
            }
        }
    }
}

/// Returns an overlay of the traffic on all storeys together.
pub(super) fn traffic_overlay(traffic: &DensityGrid, plans: &StoreyPlans<'_>) -> Markup {
    HeatMap::of_storeys("", traffic, TRAFFIC_BLUR_TILES, plans, &[ALL_HEIGHTS]).overlay(0)
}

fn height_caption(heights: &Range<f32>) -> Markup {
    html! {
        small {
            @if heights.start > ALL_HEIGHTS.start { " above z " (heights.start) }
            @if heights.end < ALL_HEIGHTS.end { " below z " (heights.end) }
        }
    }
}

impl HeatMap {
    fn new(
        title: &'static str,
        grid: &DensityGrid,
        blur_tiles: i32,
        plans: &StoreyPlans<'_>,
    ) -> Self {
        Self::of_storeys(title, grid, blur_tiles, plans, &plans.storeys)
    }

    fn of_storeys(
        title: &'static str,
        grid: &DensityGrid,
        blur_tiles: i32,
        plans: &StoreyPlans<'_>,
        storeys: &[Range<f32>],
    ) -> Self {
        let tile_size = (plans.longer_side() / MAX_TILES_ACROSS).max(CELL_SIZE);
        let storey_densities: Vec<BTreeMap<Tile, f32>> = storeys
            .iter()
            .map(|heights| grid.flatten(heights, tile_size, blur_tiles))
            .collect();

        let mut densities: Vec<f32> = storey_densities
            .iter()
            .flat_map(BTreeMap::values)
            .copied()
            .collect();
        densities.sort_by(f32::total_cmp);
        let percentile = densities.get(densities.len() * FULL_SCALE_PERCENTILE / 100);
        let full_scale = percentile.map_or(MIN_FULL_SCALE, |density| density.max(MIN_FULL_SCALE));
        Self {
            title,
            tile_size,
            storey_densities,
            full_scale,
        }
    }

    /// Draws one storey's tiles as unit squares, with one SVG path for each colour.
    fn overlay(&self, storey: usize) -> Markup {
        let mut paths = COLOUR_RAMP.map(|_| String::new());
        for (tile, &density) in &self.storey_densities[storey] {
            if density > BLANK_SHARE * self.full_scale {
                let square = format!("M{} {}h1v1h-1z", tile.x, -tile.y);
                paths[self.ramp_index(density)].push_str(&square);
            }
        }
        html! {
            g transform={ "scale(" (self.tile_size) ") translate(-.5 -.5)" }
                shape-rendering="crispEdges"
                opacity=(OPACITY)
            {
                @for (colour, path) in COLOUR_RAMP.iter().zip(paths) { path fill=(colour) d=(path) {} }
            }
        }
    }

    fn ramp_index(&self, density: f32) -> usize {
        let brightness = (density / self.full_scale).powf(RAMP_GAMMA);
        let index = (brightness * COLOUR_RAMP.len() as f32) as usize;
        index.min(COLOUR_RAMP.len() - 1)
    }
}
