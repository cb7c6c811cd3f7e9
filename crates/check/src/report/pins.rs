//! The numbered markers on a plan. They are moved apart and into the picture, each with a line to
//! the place that it stands for.

use std::f32::consts::TAU;

use fragmind_world::{Aabb, Vec3};
use maud::{Markup, html};

use super::section::MAX_TABLE_ROWS;

/// The plan's longer side is at least this many times a pin's radius.
const PIN_RADII_ACROSS: f32 = 56.0;
/// Where there are many pins, they shrink until each has this many square radii of the plan.
const SQUARE_RADII_PER_PIN: f32 = 14.0;
const SPACING_RADII: f32 = 2.1;
/// A free place is looked for on this many circles, which are one radius apart.
const SEARCH_CIRCLES: u32 = 64;
const DIRECTIONS_PER_CIRCLE: u32 = 16;
/// A pin is drawn with these sizes, which fit the style sheet's font size, and then scaled.
const UNSCALED_RADIUS: f32 = 10.0;
const UNSCALED_BASELINE: f32 = 4.0;
const OUTLINE_COLOUR: &str = "#0b0e14";

/// A marker that stands for one row of the table beside the plan.
pub(super) struct Pin {
    pub position: Vec3,
    pub colour: &'static str,
    pub row_index: usize,
    pub tooltip: String,
}

/// Draws the pins. The earlier ones get the places nearest to their own.
pub(super) fn render(pins: impl Iterator<Item = Pin>, bounds: &Aabb) -> Markup {
    let pins = Vec::from_iter(pins.take(MAX_TABLE_ROWS));
    let positions = Vec::from_iter(pins.iter().map(|pin| pin.position));
    let radius = radius_for(pins.len(), bounds);
    let centres = spread_out(&positions, radius, bounds);
    let scale = radius / UNSCALED_RADIUS;
    let point = |position: Vec3| format!("{:.0} {:.0}", position.x, -position.y);
    html! {
        @for (pin, &centre) in pins.iter().zip(&centres) {
            path d={ "M" (point(pin.position)) "L" (point(centre)) } stroke=(pin.colour) stroke-width=(scale) {}
        }
        @for (pin, &centre) in pins.iter().zip(&centres) {
            g transform={ "translate(" (point(centre)) ") scale(" (scale) ")" } {
                title { (pin.tooltip) }
                circle r=(UNSCALED_RADIUS) fill=(pin.colour) stroke=(OUTLINE_COLOUR) {}
                text y=(UNSCALED_BASELINE) { (pin.row_index + 1) }
            }
        }
    }
}

fn radius_for(pin_count: usize, bounds: &Aabb) -> f32 {
    let size = bounds.size().truncate();
    let area_per_pin = size.element_product() / pin_count.max(1) as f32;
    (size.max_element() / PIN_RADII_ACROSS)
        .min((area_per_pin / SQUARE_RADII_PER_PIN).sqrt())
        .min(size.min_element() / SPACING_RADII)
}

fn spread_out(positions: &[Vec3], radius: f32, bounds: &Aabb) -> Vec<Vec3> {
    let inside = |position: Vec3| {
        position
            .max(bounds.min + radius)
            .min(bounds.max - radius)
            .with_z(0.0)
    };
    let mut centres: Vec<Vec3> = Vec::new();
    for &position in positions {
        let start = inside(position);
        let mut candidates = (0..SEARCH_CIRCLES * DIRECTIONS_PER_CIRCLE).map(|index| {
            let circle = index / DIRECTIONS_PER_CIRCLE;
            let direction = index % DIRECTIONS_PER_CIRCLE;
            let angle = TAU * direction as f32 / DIRECTIONS_PER_CIRCLE as f32;
            let (sine, cosine) = libm::sincosf(angle);
            inside(start + Vec3::new(cosine, sine, 0.0) * radius * circle as f32)
        });
        let is_free = |candidate: &Vec3| {
            centres
                .iter()
                .all(|centre| centre.distance(*candidate) >= SPACING_RADII * radius)
        };
        centres.push(candidates.find(is_free).unwrap_or(start));
    }
    centres
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heap_of_pins_outside_the_plan_is_spread_out_inside_it() {
        let bounds = Aabb {
            min: Vec3::ZERO,
            max: Vec3::new(2000.0, 600.0, 100.0),
        };
        let positions = [Vec3::new(9000.0, 0.0, 24.0); 60];
        let radius = radius_for(positions.len(), &bounds);

        let centres = spread_out(&positions, radius, &bounds);

        for (index, centre) in centres.iter().enumerate() {
            assert!(
                centre.x + radius <= 2000.01 && centre.y >= radius,
                "{centre}"
            );
            assert!(
                centres[..index]
                    .iter()
                    .all(|other| other.distance(*centre) > 2.0 * radius),
                "{centre}"
            );
        }
    }
}
