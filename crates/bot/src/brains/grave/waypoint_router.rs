//! Half-Life's waypoints as a bot uses them: the pickup that each refers to, and the shortest
//! routes along their links.

use fragmind_nav::Goal;
use fragmind_world::{Waypoint, WaypointId, WaypointLayout, WaypointSearch, Waypoints};
use serde::{Deserialize, Serialize};

use crate::Venue;
use crate::context::BotContext;

/// A waypoint refers to a pickup within this range if it names it or is flagged for its kind.
const DECLARED_REFERENCE_RANGE: f32 = 128.0;
/// It refers to any other pickup only within this range.
const IMPLIED_REFERENCE_RANGE: f32 = 40.0;
/// A bot is on the graph if it sees a waypoint within this range.
const MAX_START_RANGE: f32 = 400.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct WaypointRouter {
    /// For each waypoint, the pickup that it refers to.
    referenced_pickups: Vec<Option<usize>>,
    /// The waypoint from which the last search started.
    start: Option<WaypointId>,
    search: WaypointSearch,
    /// The waypoints that are left of the present route, with the next one last.
    pub route: Vec<WaypointId>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ReachableWaypoint {
    pub id: WaypointId,
    pub route_length: u32,
    pub pickup: Option<usize>,
}

/// Returns the level's waypoints, if it has any and they are of the kind that is searched for
/// routes.
pub(super) fn waypoint_graph<'a>(bot: &BotContext<'a>) -> Option<&'a Waypoints> {
    let waypoints = &bot.venue.level.waypoints;
    if waypoints.layout == WaypointLayout::Graph && !waypoints.is_empty() {
        Some(waypoints)
    } else {
        None
    }
}

pub(super) fn goal_at_waypoint(waypoint: &Waypoint) -> Goal {
    Goal::Waypoint {
        at: waypoint.origin,
        swims: true,
    }
}

impl WaypointRouter {
    /// Drops the present route, and finds the routes from the nearest waypoint in the bot's sight.
    pub fn search_from(&mut self, bot: &BotContext<'_>) {
        let no_waypoints = Waypoints::default();
        let graph = waypoint_graph(bot).unwrap_or(&no_waypoints);
        if self.referenced_pickups.is_empty() {
            self.referenced_pickups = graph
                .points()
                .iter()
                .map(|waypoint| referenced_pickup(bot.venue, waypoint))
                .collect();
        }
        self.route.clear();
        self.start = nearest_start(bot, graph);
        self.search
            .search(graph, self.start, |waypoint| is_open_to(bot, waypoint));
    }

    /// Tells whether the last search found a waypoint to start from.
    pub fn is_on_graph(&self) -> bool {
        self.start.is_some()
    }

    /// Lists the waypoints to which the last search found a route.
    pub fn reachable_waypoints(&self) -> impl Iterator<Item = ReachableWaypoint> {
        self.referenced_pickups
            .iter()
            .enumerate()
            .filter_map(|(id, &pickup)| {
                let route_length = self.search.length_to(id)?;
                Some(ReachableWaypoint {
                    id,
                    route_length,
                    pickup,
                })
            })
    }

    pub fn plan_route_to(&mut self, destination: WaypointId) {
        self.route.extend(self.search.path_back_from(destination));
    }
}

fn nearest_start(bot: &BotContext<'_>, graph: &Waypoints) -> Option<WaypointId> {
    let origin = bot.origin();
    graph
        .live()
        .filter(|(_, waypoint)| {
            waypoint.origin.distance(origin) < MAX_START_RANGE
                && is_open_to(bot, waypoint)
                && waypoint.is_seen_from(origin, &*bot.venue.level.collision)
        })
        .min_by_key(|(_, waypoint)| waypoint.origin.distance(origin) as u32)
        .map(|(id, _)| id)
}

/// Tells whether the bot may use the waypoint, which may be reserved for one team.
fn is_open_to(bot: &BotContext<'_>, waypoint: &Waypoint) -> bool {
    match (waypoint.team(), bot.status.team) {
        (Some(reserved_for), Some(team)) => team as u8 == reserved_for,
        _ => true,
    }
}

/// A pickup that a waypoint could refer to. The smallest is the best, so the fields are in order of
/// importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Reference {
    is_unnamed: bool,
    distance: u32,
    pickup: usize,
}

fn referenced_pickup(venue: &Venue, waypoint: &Waypoint) -> Option<usize> {
    let best = (0..venue.level.pickups.len())
        .filter_map(|pickup| reference_to(venue, waypoint, pickup))
        .min()?;
    Some(best.pickup)
}

fn reference_to(venue: &Venue, waypoint: &Waypoint, pickup: usize) -> Option<Reference> {
    let (item, _) = venue.item(pickup)?;
    let entity = &venue.level.pickups[pickup];
    let is_named = names_class(waypoint, &entity.classname);
    let is_flagged = waypoint.marks.intersects(item.gives.waypoint_mark());
    let range = if is_named || is_flagged {
        DECLARED_REFERENCE_RANGE
    } else {
        IMPLIED_REFERENCE_RANGE
    };
    let distance = entity.origin.distance(waypoint.origin);
    if distance < range {
        Some(Reference {
            is_unnamed: !is_named,
            distance: distance as u32,
            pickup,
        })
    } else {
        None
    }
}

/// Compares only the start of the class name, since waypoint files cut a long name short.
fn names_class(waypoint: &Waypoint, classname: &str) -> bool {
    let Some(name) = waypoint.entity.as_deref() else {
        return false;
    };
    classname
        .get(..name.len())
        .is_some_and(|prefix| prefix.eq_ignore_ascii_case(name))
}
