//! A level from above, as an SVG picture. SVG's y axis points down, so every y is negated.

use fragmind_bot::Venue;
use fragmind_nav::{Area, Link, LinkKind};
use fragmind_support::files::seal;
use fragmind_support::text::printable;
use fragmind_world::{Aabb, Vec3, Waypoint, Waypoints};
use maud::{Markup, html};

pub(crate) const BACKGROUND_COLOUR: &str = "#101216";
const LONGER_SIDE_PIXELS: f32 = 1600.0;
/// The picture shows this much around the level. The small height keeps a flat level's size above
/// 0.
const MARGIN: Vec3 = Vec3::new(96.0, 96.0, 1.0);

const LEGEND_WIDTH_PIXELS: f32 = 170.0;
const LEGEND_HEIGHT_PIXELS: f32 = 360.0;
const LEGEND_INDENT_PIXELS: f32 = 10.0;
const LEGEND_ROW_PIXELS: f32 = 20.0;
const LEGEND_FONT_PIXELS: f32 = 15.0;

/// A floor's lightness grows by the range from the bottom of the level to its top.
const MIN_LIGHTNESS_PERCENT: f32 = 22.0;
const LIGHTNESS_RANGE_PERCENT: f32 = 45.0;
const FLOOR_OUTLINE_PIXELS: f32 = 0.5;
const FLOOR_OPACITY: f32 = 0.85;

const LINE_WIDTH_PIXELS: f32 = 1.3;
const LINK_OPACITY: f32 = 0.8;
const LINK_END_RADIUS_PIXELS: f32 = 2.5;
/// Shorter swim links are left out, as they would only fill the water with dots.
const MIN_SWIM_LINK_LENGTH: f32 = 32.0;
const LINK_COLOURS: [(LinkKind, &str); 17] = [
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
    (LinkKind::StrafeJump, "#ffffff"),
    (LinkKind::RocketJump, "#ff3030"),
    (LinkKind::Vault, "#c0ff80"),
    (LinkKind::ZipLine, "#80c0ff"),
];

const SPAWN_POINT: LegendEntry = LegendEntry {
    colour: "#ffffff",
    meaning: "spawn point",
};
const SPAWN_POINT_RADIUS_PIXELS: f32 = 5.0;

const GENERAL_PATHWAY: LegendEntry = LegendEntry {
    colour: "#7fd4ff",
    meaning: "general pathway",
};
const ITEM_PATHWAY: LegendEntry = LegendEntry {
    colour: "#ffe14d",
    meaning: "item pathway",
};
const ENDPOINT: LegendEntry = LegendEntry {
    colour: "#d080ff",
    meaning: "Endpoint",
};
const WAYPOINT_RADIUS_PIXELS: f32 = 5.0;
/// The dot that shows a link's direction is this far before the waypoint that it leads to.
const DIRECTION_DOT_GAP_PIXELS: f32 = 11.0;
/// With more waypoints than this, their names would be too crowded to read.
const MAX_NAMED_WAYPOINTS: usize = 250;
const NAME_FONT_PIXELS: f32 = 12.0;
/// An item waypoint's name goes below it, since a General waypoint often lies at the same place.
const GENERAL_NAME_OFFSET_PIXELS: Vec3 = Vec3::new(7.0, 5.0, 0.0);
const ITEM_NAME_OFFSET_PIXELS: Vec3 = Vec3::new(7.0, -14.0, 0.0);

const TRAIL_COLOUR: &str = "#ffb347";
/// A step of this length or more is a teleport or a respawn.
const TRAIL_BREAK_DISTANCE: f32 = 128.0;

const GOOD_MARK_COLOUR: &str = "#40ff80";
const GOOD_MARK_RADIUS_PIXELS: f32 = 4.0;
const BAD_MARK_COLOUR: &str = "#ff3030";
const BAD_MARK_RADIUS_PIXELS: f32 = 7.0;

#[derive(Clone, Copy, PartialEq)]
struct LegendEntry {
    colour: &'static str,
    meaning: &'static str,
}

/// A picture of the areas that can be reached, lighter with height, and of whatever is drawn over
/// them.
pub struct FloorPlan<'a> {
    venue: &'a Venue,
    /// The part of the level that the picture covers, with the room for the legend.
    bounds: Aabb,
    units_per_pixel: f32,
    /// The shapes over the floors, in the order in which they were drawn.
    overlay: Vec<Markup>,
    legend: Vec<LegendEntry>,
}

/// Returns the box around the level's reachable floors, pickups and spawn points. What has strayed
/// outside the geometry is left out, or it would shrink the level to a speck.
pub(crate) fn playable_bounds(venue: &Venue) -> Aabb {
    let pickups = venue.level.pickups.iter().map(|pickup| pickup.origin);
    let spawns = venue.level.spawns.iter().map(|spawn| spawn.origin);
    let floors = venue
        .nav
        .areas()
        .filter(|area| area.is_reachable)
        .map(Area::floor);
    let geometry = venue.level.collision.bounds().grown(MARGIN);
    let places = pickups
        .chain(spawns)
        .filter(|&place| geometry.contains(place));
    floors.fold(Aabb::around(places), Aabb::union)
}

/// Returns the reachable areas in drawing order, so that higher floors cover lower ones.
pub(crate) fn floors_lowest_first(venue: &Venue) -> Vec<&Area> {
    let mut floors: Vec<&Area> = venue.nav.areas().filter(|area| area.is_reachable).collect();
    floors.sort_by(|a, b| a.centre.z.total_cmp(&b.centre.z));
    floors
}

impl<'a> FloorPlan<'a> {
    /// Starts a plan that shows the floors and the spawn points.
    pub fn new(venue: &'a Venue) -> Self {
        let mut bounds = playable_bounds(venue).grown(MARGIN);
        let units_per_pixel = bounds.size().truncate().max_element() / LONGER_SIDE_PIXELS;
        // The legend goes to the left of the level, and may reach further down.
        bounds.min.y -= (LEGEND_HEIGHT_PIXELS * units_per_pixel - bounds.size().y).max(0.0);
        bounds.min.x -= LEGEND_WIDTH_PIXELS * units_per_pixel;

        let mut plan = Self {
            venue,
            bounds,
            units_per_pixel,
            overlay: Vec::new(),
            legend: vec![SPAWN_POINT],
        };
        for spawn in venue.level.spawns.iter().filter(|spawn| spawn.in_play) {
            plan.draw_dot(spawn.origin, SPAWN_POINT_RADIUS_PIXELS, SPAWN_POINT.colour);
        }
        plan
    }

    /// Draws the navigation links that are more than a walk, each with a dot at its end.
    pub fn draw_links(&mut self) {
        let nav = &self.venue.nav;
        let is_shown = |link: &Link| {
            let is_short_swim =
                link.kind == LinkKind::Swim && link.start.distance(link.end) < MIN_SWIM_LINK_LENGTH;
            nav.area(link.from).is_reachable && !is_short_swim
        };
        for (kind, colour) in LINK_COLOURS {
            for link in nav
                .links()
                .filter(|link| link.kind == kind && is_shown(link))
            {
                self.draw_line(&[link.start, link.end], colour, LINK_OPACITY);
                self.draw_dot(link.end, LINK_END_RADIUS_PIXELS, colour);
            }
            self.legend.push(LegendEntry {
                colour,
                meaning: kind.name(),
            });
        }
    }

    /// Draws the waypoints, their links, and their names if there are few enough to read.
    pub fn draw_waypoints(&mut self, waypoints: &Waypoints) {
        for (from, to) in waypoints.links() {
            let colour = pathway_colour(&waypoints[from]);
            let start = waypoints[from].origin;
            let end = waypoints[to].origin;
            self.draw_line(&[start, end], colour, LINK_OPACITY);
            let direction_dot = end.move_towards(start, self.units(DIRECTION_DOT_GAP_PIXELS));
            self.draw_dot(direction_dot, LINK_END_RADIUS_PIXELS, colour);
        }
        let shows_names = waypoints.points().len() <= MAX_NAMED_WAYPOINTS;
        for (id, waypoint) in waypoints.live() {
            let is_endpoint = waypoints.successors(id).is_empty();
            let colour = if is_endpoint {
                ENDPOINT.colour
            } else {
                pathway_colour(waypoint)
            };
            self.draw_dot(waypoint.origin, WAYPOINT_RADIUS_PIXELS, colour);
            if shows_names {
                self.draw_name(waypoint, colour);
            }
        }
        self.legend
            .extend([GENERAL_PATHWAY, ITEM_PATHWAY, ENDPOINT]);
    }

    /// Draws where a player went. A teleport or a respawn leaves a gap.
    pub fn draw_trail(&mut self, positions: &[Vec3], opacity: f32) {
        for stretch in positions.chunk_by(|a, b| a.distance(*b) < TRAIL_BREAK_DISTANCE) {
            self.draw_line(stretch, TRAIL_COLOUR, opacity);
        }
    }

    /// Marks a position in green or, if something is wrong there, larger and in red.
    pub fn draw_mark(&mut self, position: Vec3, is_good: bool, meaning: &'static str) {
        let colour = if is_good {
            GOOD_MARK_COLOUR
        } else {
            BAD_MARK_COLOUR
        };
        let radius_pixels = if is_good {
            GOOD_MARK_RADIUS_PIXELS
        } else {
            BAD_MARK_RADIUS_PIXELS
        };
        self.draw_dot(position, radius_pixels, colour);
        let entry = LegendEntry { colour, meaning };
        if !self.legend.contains(&entry) {
            self.legend.push(entry);
        }
    }

    /// Returns the contents of an SVG file, with one shape on each line.
    ///
    /// [`crate::is_plan`] knows a plan by its first two lines.
    pub fn to_svg(&self) -> String {
        let left = self.bounds.min.x;
        let top = -self.bounds.max.y;
        let size = self.bounds.size();
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg"
                width=((size.x / self.units_per_pixel).round())
                data-sealed=""
                height=((size.y / self.units_per_pixel).round())
                viewBox={ (left) " " (top) " " (size.x) " " (size.y) }
            {
                "\n"
                rect x=(left) y=(top) width=(size.x) height=(size.y) fill=(BACKGROUND_COLOUR) {}
                "\n"
                @for area in floors_lowest_first(self.venue) { (self.floor(area)) "\n" }
                @for (row, entry) in self.legend.iter().enumerate() { (self.legend_row(row, entry)) "\n" }
                @for shape in &self.overlay { (shape) "\n" }
            }
            "\n"
        };
        seal::apply(&svg.into_string())
    }

    /// Converts a length in pixels to map units, in which the picture is drawn.
    fn units(&self, pixels: f32) -> f32 {
        pixels * self.units_per_pixel
    }

    fn draw_line(&mut self, positions: &[Vec3], colour: &str, opacity: f32) {
        let points: Vec<String> = positions
            .iter()
            .map(|position| format!("{:.0},{:.0}", position.x, -position.y))
            .collect();
        self.overlay.push(html! {
            polyline points=(points.join(" "))
                fill="none"
                stroke=(colour)
                stroke-width=(self.units(LINE_WIDTH_PIXELS))
                opacity=(opacity) {}
        });
    }

    fn draw_dot(&mut self, centre: Vec3, radius_pixels: f32, colour: &str) {
        let x = format!("{:.0}", centre.x);
        let y = format!("{:.0}", -centre.y);
        self.overlay
            .push(html! { circle cx=(x) cy=(y) r=(self.units(radius_pixels)) fill=(colour) {} });
    }

    fn draw_name(&mut self, waypoint: &Waypoint, colour: &str) {
        let offset_pixels = if waypoint.item_code == 0 {
            GENERAL_NAME_OFFSET_PIXELS
        } else {
            ITEM_NAME_OFFSET_PIXELS
        };
        let position = waypoint.origin + offset_pixels * self.units_per_pixel;
        self.overlay
            .push(self.text(position, NAME_FONT_PIXELS, colour, &waypoint.name));
    }

    fn text(&self, position: Vec3, font_pixels: f32, colour: &str, text: &str) -> Markup {
        html! {
            text x=(position.x)
                y=(-position.y)
                font-size=(self.units(font_pixels))
                font-family="sans-serif"
                fill=(colour)
            { (printable(text)) }
        }
    }

    fn floor(&self, area: &Area) -> Markup {
        let floor = area.floor();
        html! {
            rect x=(floor.min.x)
                y=(-floor.max.y)
                width=(floor.size().x)
                height=(floor.size().y)
                fill=(self.floor_colour(area))
                stroke=(BACKGROUND_COLOUR)
                stroke-width=(self.units(FLOOR_OUTLINE_PIXELS))
                opacity=(FLOOR_OPACITY) {}
        }
    }

    fn floor_colour(&self, area: &Area) -> String {
        const RED: &str = "5,55%";
        const BLUE: &str = "210,55%";
        const GREY: &str = "220,8%";
        let hue_and_saturation = if area.is_harmful() {
            RED
        } else if area.is_water() {
            BLUE
        } else {
            GREY
        };
        let height = area.centre.z - self.bounds.min.z;
        let lightness =
            MIN_LIGHTNESS_PERCENT + LIGHTNESS_RANGE_PERCENT * height / self.bounds.size().z;
        format!("hsl({hue_and_saturation},{lightness:.0}%)")
    }

    fn legend_row(&self, row: usize, entry: &LegendEntry) -> Markup {
        let top_left = self.bounds.min.with_y(self.bounds.max.y);
        let offset_pixels = Vec3::new(
            LEGEND_INDENT_PIXELS,
            -LEGEND_ROW_PIXELS * (row + 1) as f32,
            0.0,
        );
        let position = top_left + offset_pixels * self.units_per_pixel;
        self.text(
            position,
            LEGEND_FONT_PIXELS,
            entry.colour,
            &format!("● {}", entry.meaning),
        )
    }
}

fn pathway_colour(waypoint: &Waypoint) -> &'static str {
    if waypoint.item_class().is_some() {
        ITEM_PATHWAY.colour
    } else {
        GENERAL_PATHWAY.colour
    }
}
