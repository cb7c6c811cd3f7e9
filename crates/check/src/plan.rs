//! A level from above, as an SVG picture.

use std::fmt::{self, Write};

use fragmind::native::Vec3;
use fragmind_bot::Venue;
use fragmind_nav::{Area, LinkKind};
use fragmind_support::files::seal;
use fragmind_support::text::printable;
use fragmind_world::{Aabb, Waypoints};

/// The picture's longer side, in pixels.
const SIZE: f32 = 1600.0;
pub(crate) const BACKGROUND: &str = "#101216";
const LEGEND_SIZE: [f32; 2] = [170.0, 360.0];
const LEGEND: [(LinkKind, &str); 13] = [
    (LinkKind::Ladder, "#00ffff"),
    (LinkKind::Breakable, "#e0c090"),
    (LinkKind::Timed, "#ff00ff"),
    (LinkKind::Door, "#b08050"),
    (LinkKind::Drop, "#f0a030"),
    (LinkKind::Jump, "#ffe14d"),
    (LinkKind::Swim, "#7fd4ff"),
    (LinkKind::WaterJump, "#30e0c0"),
    (LinkKind::JumpPad, "#66ff66"),
    (LinkKind::Teleporter, "#d080ff"),
    (LinkKind::Lift, "#ff80c0"),
    (LinkKind::Button, "#ff6040"),
    (LinkKind::Platform, "#c0c0ff"),
];

/// The areas that can be reached, lighter with height, and whatever is drawn over them.
pub struct FloorPlan<'a> {
    venue: &'a Venue,
    bounds: Aabb,
    /// Level units to a pixel.
    pixel: f32,
    overlay: String,
    /// Colours and what they stand for.
    legend: Vec<(&'static str, &'static str)>,
}

impl<'a> FloorPlan<'a> {
    pub fn new(venue: &'a Venue) -> Self {
        let floors = venue.nav.areas().iter().filter(|area| area.is_reachable).map(Area::floor);
        let places = venue
            .level
            .pickups
            .iter()
            .map(|pickup| pickup.origin)
            .chain(venue.level.spawns.iter().map(|spawn| spawn.origin));
        let bounds = floors.fold(Aabb::around(places), Aabb::union).grown(Vec3::new(96.0, 96.0, 1.0));
        let pixel = bounds.size().truncate().max_element() / SIZE;
        let size = Vec3::new(0.0, (LEGEND_SIZE[1] * pixel - bounds.size().y).max(0.0), 0.0);
        let bounds = Aabb::new(bounds.min - size - Vec3::X * LEGEND_SIZE[0] * pixel, bounds.max);
        let mut plan = Self { venue, bounds, pixel, overlay: String::new(), legend: vec![("#ffffff", "spawn point")] };
        venue
            .level
            .spawns
            .iter()
            .filter(|spawn| spawn.in_play)
            .for_each(|spawn| plan.dot(spawn.origin, 5.0, "#ffffff"));
        plan
    }

    /// Draws the links that are more than a walk, each ending in a dot.
    pub fn links(&mut self) {
        for (kind, colour) in LEGEND {
            let is_drawn =
                |link: &&fragmind_nav::Link| link.kind == kind && self.venue.nav.area(link.from).is_reachable;
            let is_mere_swim =
                |link: &&fragmind_nav::Link| kind == LinkKind::Swim && link.start.distance(link.end) < 32.0;
            for link in self.venue.nav.links().iter().filter(is_drawn).filter(|link| !is_mere_swim(link)) {
                self.line(&[link.start, link.end], colour, 0.8);
                self.dot(link.end, 2.5, colour);
            }
            self.legend.push((colour, kind.name()));
        }
    }

    /// Draws each link with a dot near the point that it leads to, and the names if there are few enough to read.
    pub fn waypoints(&mut self, waypoints: &Waypoints) {
        const MOST_NAMES: usize = 250;
        const COLOURS: [(&str, &str); 3] =
            [("#7fd4ff", "general pathway"), ("#ffe14d", "item pathway"), ("#d080ff", "Endpoint")];
        for (from, to) in waypoints.links().map(|(from, to)| (&waypoints[from], waypoints[to].origin)) {
            let (colour, _) = COLOURS[usize::from(from.item_class().is_some())];
            self.line(&[from.origin, to], colour, 0.8);
            self.dot(to.move_towards(from.origin, 11.0 * self.pixel), 2.5, colour);
        }
        for (id, point) in waypoints.live() {
            let (colour, _) =
                COLOURS[if waypoints.next(id).is_empty() { 2 } else { usize::from(point.item_class().is_some()) }];
            self.dot(point.origin, 5.0, colour);
            if waypoints.points().len() <= MOST_NAMES {
                self.overlay += &self.text(
                    point.origin + Vec3::new(7.0, if point.item_code == 0 { 5.0 } else { -14.0 }, 0.0) * self.pixel,
                    12.0,
                    colour,
                    &point.name,
                );
            }
        }
        self.legend.extend(COLOURS);
    }

    /// Draws where a player went. A teleport or a respawn leaves a gap.
    pub fn trail(&mut self, points: &[Vec3], opacity: f32) {
        for stretch in points.chunk_by(|a, b| a.distance(*b) < 128.0) {
            self.line(stretch, "#ffb347", opacity);
        }
    }

    /// Marks a place in green or, if something is wrong there, larger and in red.
    pub fn mark(&mut self, place: Vec3, is_good: bool, meaning: &'static str) {
        let (pixels, colour) = if is_good { (4.0, "#40ff80") } else { (7.0, "#ff3030") };
        self.dot(place, pixels, colour);
        if !self.legend.contains(&(colour, meaning)) {
            self.legend.push((colour, meaning));
        }
    }

    fn line(&mut self, points: &[Vec3], colour: &str, opacity: f32) {
        let points: Vec<String> = points.iter().map(|point| format!("{:.0},{:.0}", point.x, -point.y)).collect();
        let (points, width) = (points.join(" "), 1.3 * self.pixel);
        let _ = writeln!(
            self.overlay,
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>"#
        );
    }

    fn text(&self, place: Vec3, pixels: f32, colour: &str, text: &str) -> String {
        let (text, size) = (printable(text).replace('&', "&amp;").replace('<', "&lt;"), pixels * self.pixel);
        format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{size}\" font-family=\"sans-serif\" fill=\"{colour}\">{text}</text>\n",
            place.x, -place.y
        )
    }

    fn dot(&mut self, place: Vec3, pixels: f32, colour: &str) {
        let _ = writeln!(
            self.overlay,
            r#"<circle cx="{:.0}" cy="{:.0}" r="{}" fill="{colour}"/>"#,
            place.x,
            -place.y,
            pixels * self.pixel
        );
    }

    /// Returns the contents of an SVG file.
    pub fn to_svg(&self) -> String {
        seal::apply(&self.to_string())
    }
}

impl fmt::Display for FloorPlan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rectangle = |bounds: Aabb| {
            format!(
                r#"x="{}" y="{}" width="{}" height="{}""#,
                bounds.min.x,
                -bounds.max.y,
                bounds.size().x,
                bounds.size().y
            )
        };
        let (Aabb { min, max }, size) = (self.bounds, self.bounds.size());
        let (width, height) = ((size.x / self.pixel).round(), (size.y / self.pixel).round());
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{} {} {} {}">"#,
            min.x, -max.y, size.x, size.y
        )?;
        writeln!(f, r#"<rect {} fill="{BACKGROUND}"/>"#, rectangle(self.bounds))?;
        let mut areas: Vec<&Area> = self.venue.nav.areas().iter().filter(|area| area.is_reachable).collect();
        areas.sort_by(|a, b| a.centre.z.total_cmp(&b.centre.z));
        for area in areas {
            let light = 22.0 + 45.0 * (area.centre.z - min.z) / size.z;
            let (hue, saturation) = if area.is_harmful() {
                (5, 55)
            } else if area.is_water() {
                (210, 55)
            } else {
                (220, 8)
            };
            let (fill, edge) = (format!("hsl({hue},{saturation}%,{light:.0}%)"), 0.5 * self.pixel);
            writeln!(
                f,
                r#"<rect {} fill="{fill}" stroke="{BACKGROUND}" stroke-width="{edge}" opacity="0.85"/>"#,
                rectangle(area.floor())
            )?;
        }
        for (row, (colour, meaning)) in (1_u8..).zip(&self.legend) {
            let place = min.with_y(max.y) + Vec3::new(10.0, -20.0 * f32::from(row), 0.0) * self.pixel;
            f.write_str(&self.text(place, 15.0, colour, &format!("● {meaning}")))?;
        }
        writeln!(f, "{}</svg>", self.overlay)
    }
}
