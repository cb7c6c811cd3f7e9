//! Half-Life's waypoints as a bot uses them: which pickup each stands for, and the shortest ways along their links.

use fragmind_world::{Layout, Waypoint, WaypointId, Waypoints, Ways};

use crate::Venue;
use crate::context::Bot;

/// How far from a point the entity may be that it names or is flagged for, and one that merely lies by it.
const REFERENCE_RANGE: [f32; 2] = [128.0, 40.0];
/// A bot is on the graph within this distance of a point.
const REACH: f32 = 400.0;

#[derive(Debug, Default)]
pub(super) struct Atlas {
    /// For each point, the pickup that it stands for.
    references: Vec<Option<usize>>,
    ways: Ways,
    /// The points that are left of the present route, last first.
    pub route: Vec<WaypointId>,
}

/// The waypoints that are searched for routes, if there are any.
pub(super) fn graph<'a>(bot: &Bot<'a>) -> Option<&'a Waypoints> {
    Some(&bot.venue.level.waypoints).filter(|points| points.layout == Layout::Graph && !points.is_empty())
}

impl Atlas {
    /// Finds the ways from the nearest point in sight. False if the bot is not on a graph.
    pub fn survey(&mut self, bot: &Bot<'_>) -> bool {
        if self.references.is_empty() {
            self.references =
                graph(bot).iter().flat_map(|points| points.points()).map(|point| reference(bot.venue, point)).collect();
        }
        self.route.clear();
        let none = Waypoints::default();
        let points = graph(bot).unwrap_or(&none);
        let is_open =
            |point: &Waypoint| point.team().is_none_or(|team| bot.me.team.is_none_or(|own| own as u8 == team));
        let distance = |point: &Waypoint| point.origin.distance(bot.origin());
        let near = points.live().filter(|(_, point)| {
            distance(point) < REACH && is_open(point) && point.is_seen_from(bot.origin(), &*bot.venue.level.collision)
        });
        let start = near.min_by_key(|(_, point)| distance(point) as u32).map(|(id, _)| id);
        self.ways.survey(points, start, is_open);
        start.is_some()
    }

    /// The points that can be got to, each with the length of the way and the pickup that it stands for.
    pub fn destinations(&self) -> impl Iterator<Item = (WaypointId, u32, Option<usize>)> + Clone {
        self.references.iter().enumerate().filter_map(|(id, &pickup)| Some((id, self.ways.length_to(id)?, pickup)))
    }

    pub fn set_out_for(&mut self, last: WaypointId) {
        self.route.extend(self.ways.back_from(last));
    }
}

fn reference(venue: &Venue, point: &Waypoint) -> Option<usize> {
    let range = |pickup: usize| {
        let (classname, (item, _)) = (&venue.level.pickups[pickup].classname, venue.item(pickup)?);
        // The files cut a long name short.
        let is_named = point
            .entity
            .as_deref()
            .is_some_and(|name| classname.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name)));
        let is_flagged = point.marks.intersects(item.gives.mark());
        let distance = venue.level.pickups[pickup].origin.distance(point.origin);
        (distance < REFERENCE_RANGE[usize::from(!is_named && !is_flagged)]).then_some((
            !is_named,
            distance as u32,
            pickup,
        ))
    };
    (0..venue.level.pickups.len()).filter_map(range).min().map(|(.., pickup)| pickup)
}
