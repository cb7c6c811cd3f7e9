//! The edits that the console can make to a copy of a level's waypoints.

use fragmind_bot::Venue;
use fragmind_game::ItemEffect;
use fragmind_support::text::printable;
use fragmind_world::{
    Angles, Marks, Vec3, Waypoint, WaypointId, WaypointLayout, WaypointSearch, Waypoints, flat,
};

use super::flags;
use crate::console::error::RunError;
use crate::console::values::number;

/// A new point is linked to those within this distance.
pub(super) const MAX_LINK_LENGTH: f32 = 400.0;
/// A link may be walked by a path that is this many times as long, and the slack longer still.
const MAX_DETOUR_FACTOR: f32 = 1.2;
const DETOUR_SLACK: f32 = 32.0;
/// A point stands for an item within this distance.
const MAX_ITEM_DISTANCE: f32 = 40.0;
/// Half-Life's origin is in the middle of a player's box, which is this far above fragmind's.
const HALF_LIFE_ORIGIN_HEIGHT: f32 = 12.0;
/// A sniper point's aim marker stands this far in front of it.
const AIM_MARKER_DISTANCE: f32 = 25.0;
const MAX_TEAM_NUMBER: f32 = 4.0;

pub(super) struct Draft<'a> {
    pub waypoints: Waypoints,
    venue: &'a Venue,
}

impl<'a> Draft<'a> {
    /// A level without waypoints starts a new graph.
    pub fn of(venue: &'a Venue) -> Self {
        let level = &venue.level;
        let waypoints = if level.waypoints.points().is_empty() {
            Waypoints::new(WaypointLayout::Graph, Some(level.name.clone()), Vec::new())
        } else {
            level.waypoints.clone()
        };
        Self { waypoints, venue }
    }

    pub fn nearest(&self, position: Vec3, max_distance: f32) -> Option<WaypointId> {
        self.waypoints
            .live()
            .map(|(id, point)| (id, point.origin.distance(position)))
            .filter(|&(_, distance)| distance < max_distance)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(id, _)| id)
    }

    pub fn find(&self, name: &str) -> Result<WaypointId, RunError> {
        let found = self.waypoints.live().find(|(_, point)| point.name == name);
        found
            .map(|(id, _)| id)
            .ok_or_else(|| RunError::UnknownWaypoint {
                name: name.to_owned(),
            })
    }

    pub fn describe(&self, id: WaypointId) -> String {
        let point = &self.waypoints[id];
        let [x, y, z] = point.origin.to_array();
        let mut words = vec![format!("{} at {x:.0} {y:.0} {z:.0}", point.name)];
        words.extend(flags::names_of(point.marks).map(str::to_owned));
        words.extend(point.entity.clone());
        printable(&words.join(" "))
    }

    pub fn describe_with_links(&self, id: WaypointId) -> String {
        format!(
            "{} -> {}",
            self.describe(id),
            printable(&self.waypoints[id].targets.join(" "))
        )
    }

    /// Appends a point, and names it by the first number that is free.
    fn push(&mut self, point: Waypoint) -> WaypointId {
        let points = self.waypoints.points();
        let id = points.len();
        let mut names = (id..).map(|number| number.to_string());
        let name = names
            .find(|name| points.iter().all(|point| point.name != *name))
            .unwrap_or_default();
        self.waypoints
            .edit(|points| points.push(Waypoint { name, ..point }));
        id
    }

    /// Adds a point for a player at `position`, linked with each point that can be walked to.
    pub fn add(&mut self, position: Vec3) -> WaypointId {
        let origin = position
            .with_z(position.z + HALF_LIFE_ORIGIN_HEIGHT)
            .round();
        let mut point = Waypoint {
            origin,
            ..Waypoint::default()
        };
        attach_nearest_item(&mut point, self.venue);
        let id = self.push(point);

        let others = self
            .waypoints
            .live()
            .map(|(other, _)| other)
            .filter(|&other| other != id);
        let both_ways = others.flat_map(|other| [(id, other), (other, id)]);
        let links: Vec<_> = both_ways
            .filter(|&(from, to)| self.can_walk_directly(from, to))
            .collect();
        for (from, to) in links {
            self.link(from, to);
        }
        id
    }

    fn can_walk_directly(&self, from: WaypointId, to: WaypointId) -> bool {
        let venue = self.venue;
        let from = &self.waypoints[from];
        let to = &self.waypoints[to];
        let max_walk = MAX_DETOUR_FACTOR * flat(to.origin - from.origin).length() + DETOUR_SLACK;
        from.origin.distance(to.origin) < MAX_LINK_LENGTH
            && venue.level.collision.line_of_sight(from.origin, to.origin)
            && venue
                .nav
                .walk_link(&venue.level, &venue.game, from, Some(to))
                .is_ok_and(|walk| walk.distance < max_walk)
    }

    /// The point's record stays, so that the others keep their numbers.
    pub fn delete(&mut self, id: WaypointId) {
        let name = self.waypoints[id].name.clone();
        self.clear_flag(id, None);
        self.waypoints.edit(|points| {
            for point in points.iter_mut() {
                point.targets.retain(|target| *target != name);
            }
            points[id].marks = Marks::DELETED;
            points[id].targets.clear();
        });
    }

    pub fn link(&mut self, from: WaypointId, to: WaypointId) {
        self.unlink(from, to);
        let name = self.waypoints[to].name.clone();
        self.waypoints
            .edit(|points| points[from].targets.push(name));
    }

    pub fn unlink(&mut self, from: WaypointId, to: WaypointId) {
        let name = self.waypoints[to].name.clone();
        self.waypoints
            .edit(|points| points[from].targets.retain(|target| *target != name));
    }

    pub fn set_flag(
        &mut self,
        id: WaypointId,
        flag: &str,
        argument: Option<String>,
    ) -> Result<(), RunError> {
        let mut point = self.waypoints[id].clone();
        point.marks |= flags::marks_named(|name| name == flag);
        match (flag, argument) {
            ("itemname", Some(class)) => point.entity = Some(class),
            ("itemname" | "update", _) => attach_nearest_item(&mut point, self.venue),
            ("team", team) => {
                // The two lowest marks hold the team's number less one.
                let team_number =
                    number(team.as_deref().unwrap_or("1"), 1.0, MAX_TEAM_NUMBER)? as u64;
                point.marks -= Marks::TEAM_1 | Marks::TEAM_2;
                point.marks |= Marks::from_bits_retain(team_number - 1);
            }
            ("sniper", Some(yaw)) => {
                let heading = Angles::level(number(&yaw, -360.0, 360.0)?).heading();
                let origin = point.origin + heading * AIM_MARKER_DISTANCE;
                self.clear_flag(id, Some("aim"));
                self.push(Waypoint {
                    origin,
                    marks: Marks::AIM,
                    ..Waypoint::default()
                });
            }
            _ => {}
        }
        self.waypoints.edit(|points| points[id] = point);
        Ok(())
    }

    /// Clears one flag, or without a name all of them.
    pub fn clear_flag(&mut self, id: WaypointId, flag: Option<&str>) {
        let is_meant = |name: &str| flag.is_none_or(|flag| flag == name);
        let aim_marker = self.waypoints.aim_marker(id);
        self.waypoints.edit(|points| {
            points[id].marks -= flags::marks_named(is_meant);
            if is_meant("itemname") {
                points[id].entity = None;
            }
            if let Some(marker) = aim_marker
                && (is_meant("aim") || is_meant("sniper"))
            {
                points[marker].marks = Marks::DELETED;
            }
        });
    }

    /// Attaches each point to the item by it, and returns how many points then have an item.
    pub fn update_items(&mut self) -> usize {
        self.waypoints.edit(|points| {
            for point in points.iter_mut() {
                attach_nearest_item(point, self.venue);
            }
        });
        self.waypoints
            .live()
            .filter(|(_, point)| point.entity.is_some())
            .count()
    }

    pub fn describe_distance(&self, from: String, to: String) -> Result<String, RunError> {
        let mut search = WaypointSearch::default();
        search.search(&self.waypoints, Some(self.find(&from)?), |_| true);
        let length = search
            .length_to(self.find(&to)?)
            .ok_or(RunError::NoPath { from, to })?;
        Ok(format!("{length} units"))
    }
}

/// Makes a point stand for the nearest item by it, if there is one.
fn attach_nearest_item(point: &mut Waypoint, venue: &Venue) {
    let distance_to = |id: usize| {
        let offset = venue.level.pickups[id].origin - point.origin;
        flat(offset).length().max(offset.z.abs())
    };
    let near = (0..venue.level.pickups.len()).filter(|&id| distance_to(id) < MAX_ITEM_DISTANCE);
    if let Some(id) = near.min_by_key(|&id| distance_to(id) as u32)
        && let Some((item, _)) = venue.item(id)
    {
        point.entity = Some(venue.level.pickups[id].classname.clone());
        point.marks |= ItemEffect::waypoint_mark(item.gives);
    }
}
