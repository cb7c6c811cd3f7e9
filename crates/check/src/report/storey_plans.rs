//! The plans in the report. Each storey's floors are drawn once, as inline SVG that every plan on
//! the page refers to. SVG's y axis points down, so every y is negated.

use std::collections::BTreeMap;
use std::ops::Range;

use fragmind_bot::Venue;
use fragmind_nav::Area;
use fragmind_world::{Aabb, Vec3};
use maud::{Markup, html};

use super::pins::{self, Pin};
use super::storeys::find_storeys;
use crate::density_grid::CELL_SIZE;
use crate::floor_plan::{floors_lowest_first, playable_bounds};

/// A plan shows this much around the level. The small height keeps a flat level's size above 0.
const MARGIN: Vec3 = Vec3::new(64.0, 64.0, 1.0);
/// Floors are drawn this much larger, so that they join up. An overlay may reach a little further.
const FLOOR_GROWTH: f32 = CELL_SIZE / 2.0;
const OVERLAY_GROWTH: f32 = CELL_SIZE;

/// Floors get lighter with height in a few steps, so that many of them can share one SVG path.
const MIN_LIGHTNESS_PERCENT: u32 = 19;
const LIGHTNESS_STEP_PERCENT: u32 = 2;
const LIGHTNESS_STEPS: f32 = 11.0;
const HARMFUL_TINT: Tint = Tint {
    hue_degrees: 8,
    saturation_percent: 45,
};
const WATER_TINT: Tint = Tint {
    hue_degrees: 208,
    saturation_percent: 45,
};
const PLAIN_TINT: Tint = Tint {
    hue_degrees: 218,
    saturation_percent: 12,
};

const OTHER_STOREY_OPACITY: f32 = 0.2;
const PINNED_STOREY_OPACITY: f32 = 0.9;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tint {
    hue_degrees: u32,
    saturation_percent: u32,
}

/// A floor's colour. Darker ones sort first, so that higher floors are drawn over lower ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FloorColour {
    lightness_percent: u32,
    tint: Tint,
}

impl FloorColour {
    fn to_css(self) -> String {
        let Tint {
            hue_degrees,
            saturation_percent,
        } = self.tint;
        format!(
            "hsl({hue_degrees} {saturation_percent}% {}%)",
            self.lightness_percent
        )
    }
}

/// A level's floors, sorted into storeys.
pub(super) struct StoreyPlans<'a> {
    floors: Vec<&'a Area>,
    /// This starts the ids of the shapes, which two levels on one page must not share.
    id: &'static str,
    pub bounds: Aabb,
    /// The range of player origin heights of each storey, lowest first.
    pub storeys: Vec<Range<f32>>,
}

impl<'a> StoreyPlans<'a> {
    pub fn new(venue: &'a Venue, id: &'static str) -> Self {
        let floors = floors_lowest_first(venue);
        let storeys = find_storeys(&floors);
        Self {
            floors,
            id,
            bounds: playable_bounds(venue).grown(MARGIN),
            storeys,
        }
    }

    /// Returns the length of a plan's longer side, in map units.
    pub fn longer_side(&self) -> f32 {
        self.bounds.size().truncate().max_element()
    }

    /// Returns the hidden shapes that the plans refer to. The page must include them once.
    pub fn definitions(&self) -> Markup {
        html! {
            svg width="0" height="0" style="position:absolute" {
                defs {
                    @for storey in 0..self.storeys.len() {
                        g id={ (self.id) "storey" (storey) } {
                            @for (colour, path) in self.paths_by_colour(storey) {
                                path fill=(colour.to_css()) d=(path) {}
                            }
                        }
                        clipPath id={ (self.id) "floor" (storey) } { path d=(self.clip_path(storey)) {} }
                    }
                }
            }
        }
    }

    /// Returns a plan of one storey with `overlay` on its floors. The other storeys show faintly.
    pub fn with_overlay(&self, storey: usize, overlay: Markup) -> Markup {
        self.svg(html! {
            @for other in (0..self.storeys.len()).filter(|&other| other != storey) {
                use href={ "#" (self.id) "storey" (other) } opacity=(OTHER_STOREY_OPACITY) {}
            }
            use href={ "#" (self.id) "storey" (storey) } {}
            g clip-path={ "url(#" (self.id) "floor" (storey) ")" } { (overlay) }
        })
    }

    /// Returns a plan of all the storeys, with these pins on it.
    pub fn with_pins(&self, pins: impl Iterator<Item = Pin>) -> Markup {
        self.with_overlay_and_pins(html! {}, pins)
    }

    pub fn with_overlay_and_pins(
        &self,
        overlay: Markup,
        pins: impl Iterator<Item = Pin>,
    ) -> Markup {
        self.svg(html! {
            @for storey in 0..self.storeys.len() {
                use href={ "#" (self.id) "storey" (storey) } opacity=(PINNED_STOREY_OPACITY) {}
            }
            (overlay)
            (pins::render(pins, &self.bounds))
        })
    }

    fn svg(&self, contents: Markup) -> Markup {
        let size = self.bounds.size();
        let view_box = format!(
            "{:.0} {:.0} {:.0} {:.0}",
            self.bounds.min.x, -self.bounds.max.y, size.x, size.y
        );
        html! { svg.plan viewBox=(view_box) { (contents) } }
    }

    fn floors_of(&self, storey: usize) -> impl Iterator<Item = &Area> {
        let heights = &self.storeys[storey];
        self.floors
            .iter()
            .copied()
            .filter(|area| heights.contains(&area.centre.z))
    }

    /// Returns the SVG path data of a storey's floors, with one path for each colour.
    fn paths_by_colour(&self, storey: usize) -> BTreeMap<FloorColour, String> {
        let mut paths: BTreeMap<FloorColour, String> = BTreeMap::new();
        for area in self.floors_of(storey) {
            let path = paths.entry(self.floor_colour(area)).or_default();
            path.push_str(&floor_path(area, FLOOR_GROWTH));
        }
        paths
    }

    fn clip_path(&self, storey: usize) -> String {
        self.floors_of(storey)
            .map(|area| floor_path(area, OVERLAY_GROWTH))
            .collect()
    }

    fn floor_colour(&self, area: &Area) -> FloorColour {
        let tint = if area.is_harmful() {
            HARMFUL_TINT
        } else if area.is_water() {
            WATER_TINT
        } else {
            PLAIN_TINT
        };
        let height = area.centre.z - self.bounds.min.z;
        let step = (LIGHTNESS_STEPS * height / self.bounds.size().z) as u32;
        FloorColour {
            lightness_percent: MIN_LIGHTNESS_PERCENT + LIGHTNESS_STEP_PERCENT * step,
            tint,
        }
    }
}

/// Returns the SVG path data of an area's rectangle, grown by `growth` on each side.
fn floor_path(area: &Area, growth: f32) -> String {
    let rectangle = area.floor().grown(Vec3::splat(growth));
    let left = rectangle.min.x;
    let top = -rectangle.max.y;
    let width = rectangle.size().x;
    let height = rectangle.size().y;
    format!("M{left:.0} {top:.0}h{width:.0}v{height:.0}h-{width:.0}z")
}
