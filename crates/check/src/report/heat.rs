//! Counts over a level's floors, and plans that show them one storey at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::ops::Range;

use fragmind::native::Vec3;
use fragmind_bot::Venue;
use fragmind_nav::Area;
use fragmind_world::Aabb;
use maud::{Markup, html};

const CELL: f32 = 16.0;
/// From seldom to often.
pub(super) const RAMP: [&str; 8] =
    ["#3b2a78", "#6a2a8c", "#9c2e84", "#cd4071", "#f1605d", "#fd9668", "#feca8d", "#fcfdbf"];
const MOST_STOREYS: usize = 3;
/// Floors nearer above each other than this are one.
const HEADROOM: f32 = 72.0;

#[derive(Default)]
pub(super) struct Heat(BTreeMap<[i32; 3], u32>);

impl Heat {
    pub fn add(&mut self, place: Vec3) {
        *self.0.entry((place / CELL).round().as_ivec3().into()).or_default() += 1;
    }

    pub fn spots(&self) -> impl Iterator<Item = (Vec3, u32)> {
        self.0.iter().map(|(cell, &count)| (Vec3::from(cell.map(|part| part as f32)) * CELL, count))
    }

    /// From above, with each count spread over `radius` tiles.
    fn flattened(&self, heights: &Range<f32>, tile: f32, radius: i32) -> BTreeMap<[i32; 2], f32> {
        let mut tiles = BTreeMap::new();
        for (place, count) in self.spots().filter(|(place, _)| heights.contains(&place.z)) {
            let [x, y] = [place.x, place.y].map(|part| (part / tile).round() as i32);
            for (east, north) in (-radius..=radius).flat_map(|east| (-radius..=radius).map(move |north| (east, north)))
            {
                let share = (1.0 - (east * east + north * north) as f32 / ((radius + 1) * (radius + 1)) as f32)
                    .max(0.0)
                    .powi(2);
                *tiles.entry([y + north, x + east]).or_default() += share * count as f32;
            }
        }
        tiles
    }
}

/// A level's floor plans.
pub(super) struct Atlas<'a> {
    floors: Vec<&'a Area>,
    bounds: Aabb,
    /// Of players' origins, lowest first.
    pub storeys: Vec<Range<f32>>,
}

/// Something to point out on a plan.
pub(super) struct Pin {
    pub at: Vec3,
    pub colour: &'static str,
    pub label: String,
    pub title: String,
}

impl<'a> Atlas<'a> {
    pub const EVERYWHERE: Range<f32> = f32::MIN..f32::MAX;

    pub fn new(venue: &'a Venue) -> Self {
        let mut floors = Vec::from_iter(venue.nav.areas().iter().filter(|area| area.is_reachable));
        floors.sort_by(|a, b| a.centre.z.total_cmp(&b.centre.z));
        let places = venue
            .level
            .pickups
            .iter()
            .map(|pickup| pickup.origin)
            .chain(venue.level.spawns.iter().map(|spawn| spawn.origin));
        let bounds = floors
            .iter()
            .map(|area| area.floor())
            .fold(Aabb::around(places), Aabb::union)
            .grown(Vec3::new(64.0, 64.0, 1.0));
        Self { storeys: storeys(&floors), floors, bounds }
    }

    /// The shapes that the plans refer to.
    pub fn definitions(&self) -> Markup {
        html! {
            svg width="0" height="0" style="position:absolute" { defs {
                @for (number, heights) in self.storeys.iter().enumerate() {
                    @let own = self.floors.iter().filter(|area| heights.contains(&area.centre.z));
                    g id={ "storey" (number) } {
                        @for (colour, outline) in self.shaded(own.clone().copied()) { path fill=(colour) d=(outline) {} }
                    }
                    clipPath id={ "floor" (number) } { path d=(own.map(|area| rectangle(area.floor().grown(Vec3::splat(CELL)))).collect::<String>()) {} }
                }
            } }
        }
    }

    /// Lighter with height.
    fn shaded(&self, areas: impl Iterator<Item = &'a Area>) -> Vec<(String, String)> {
        let mut shades = BTreeMap::<(u32, [u32; 2]), String>::new();
        for area in areas {
            let tint = if area.is_harmful() {
                [8, 45]
            } else if area.is_water() {
                [208, 45]
            } else {
                [218, 12]
            };
            let light = 19 + 2 * (11.0 * (area.centre.z - self.bounds.min.z) / self.bounds.size().z) as u32;
            *shades.entry((light, tint)).or_default() += &rectangle(area.floor().grown(Vec3::splat(CELL / 2.0)));
        }
        shades
            .into_iter()
            .map(|((light, [hue, saturation]), outline)| (format!("hsl({hue} {saturation}% {light}%)"), outline))
            .collect()
    }

    /// All the storeys share one scale. `spread` is how far each count reaches, in tiles.
    pub fn heat_maps(&self, heat: &Heat, spread: i32) -> Vec<Markup> {
        let tile = (self.bounds.size().truncate().max_element() / 130.0).max(CELL);
        let tiles = Vec::from_iter(self.storeys.iter().map(|heights| heat.flattened(heights, tile, spread)));
        let mut counts = Vec::from_iter(tiles.iter().flat_map(BTreeMap::values).copied());
        counts.sort_by(f32::total_cmp);
        // A few hot spots would leave all the rest dark.
        let most = counts.get(counts.len() * 99 / 100).map_or(1.0, |most| most.max(2.0));
        let map = |(number, tiles): (usize, &BTreeMap<[i32; 2], f32>)| {
            let mut outlines = RAMP.map(|_| String::new());
            for (&[y, x], count) in tiles.iter().filter(|&(_, &count)| count > 0.04 * most) {
                let shade = (((count / most).powf(0.8) * RAMP.len() as f32) as usize).min(RAMP.len() - 1);
                let _ = write!(outlines[shade], "M{x} {}h1v1h-1z", -y);
            }
            self.frame(html! {
                @for other in (0..self.storeys.len()).filter(|&other| other != number) { use href={ "#storey" (other) } opacity="0.2" {} }
                use href={ "#storey" (number) } {}
                g clip-path={ "url(#floor" (number) ")" } { g transform={ "scale(" (tile) ") translate(-.5 -.5)" } shape-rendering="crispEdges" opacity="0.92" {
                    @for (colour, outline) in RAMP.iter().zip(outlines) { path fill=(colour) d=(outline) {} }
                } }
            })
        };
        tiles.iter().enumerate().map(map).collect()
    }

    pub fn pinned(&self, pins: impl Iterator<Item = Pin>) -> Markup {
        let size = self.bounds.size().truncate().max_element() / 48.0;
        self.frame(html! {
            @for number in 0..self.storeys.len() { use href={ "#storey" (number) } opacity="0.9" {} }
            @for Pin { at, colour, label, title } in pins {
                g transform={ "translate(" (at.x.round()) " " (-at.y.round()) ") scale(" (size / 10.0) ")" } {
                    title { (title) }
                    circle r="10" fill=(colour) stroke="#0b0e14" {}
                    text y="4" { (label) }
                }
            }
        })
    }

    fn frame(&self, contents: Markup) -> Markup {
        let (Aabb { min, max }, size) = (self.bounds, self.bounds.size());
        html! { svg.plan viewBox=(format!("{:.0} {:.0} {:.0} {:.0}", min.x, -max.y, size.x, size.y)) { (contents) } }
    }
}

fn rectangle(floor: Aabb) -> String {
    let size = floor.size();
    format!("M{:.0} {:.0}h{:.0}v{:.0}h-{2:.0}z", floor.min.x, -floor.max.y, size.x, size.y)
}

/// Cuts the level at the heights that part the most floors which lie over each other.
fn storeys(floors: &[&Area]) -> Vec<Range<f32>> {
    const TILE: f32 = 32.0;
    let mut columns = BTreeMap::<[i32; 2], BTreeSet<i32>>::new();
    for area in floors.iter().filter(|area| !area.is_water()) {
        let [low, high] = [(area.floor().min / TILE).ceil(), (area.floor().max / TILE).floor()].map(Vec3::as_ivec3);
        for column in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| [x, y])) {
            columns.entry(column).or_default().insert(area.centre.z as i32);
        }
    }
    let pairs = columns
        .values()
        .flat_map(|heights| heights.iter().zip(heights.iter().skip(1)).map(|(&low, &high)| (low as f32, high as f32)));
    let mut hidden = Vec::from_iter(pairs.filter(|(low, high)| high - low > HEADROOM));
    let mut cuts = vec![Atlas::EVERYWHERE.start, Atlas::EVERYWHERE.end];
    while cuts.len() <= MOST_STOREYS {
        // Just under a floor, so that a jump on the one below still counts for that.
        let candidates =
            BTreeSet::from_iter(hidden.iter().map(|&(_, high)| high as i32 - 20)).into_iter().map(|cut| cut as f32);
        let parted = |cut: f32| hidden.iter().filter(|&&(low, high)| (low..high).contains(&cut)).count();
        let Some(cut) = candidates.max_by_key(|&cut| parted(cut)).filter(|&cut| 14 * parted(cut) > columns.len())
        else {
            break;
        };
        hidden.retain(|&(low, high)| !(low..high).contains(&cut));
        cuts.push(cut);
    }
    cuts.sort_by(f32::total_cmp);
    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}
