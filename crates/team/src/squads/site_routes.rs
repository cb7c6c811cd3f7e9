//! The ways to a site, each with the place where it comes into the site's sight.

use fragmind_bot::Venue;
use fragmind_nav::Route;
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

const MAX_WAYS: usize = 3;
/// A way has entered a site once it is this near, whether or not the site is in sight.
const MIN_ENTRANCE_DISTANCE: f32 = 300.0;
/// From further away than this, sight of a site does not count as entering it.
const MAX_ENTRANCE_DISTANCE: f32 = 900.0;
/// Attackers gather at least this many of the route's points before the entrance.
const GATHERING_SETBACK_POINTS: usize = 6;
/// Bots on one way gather this many points apart.
const GATHERING_GAP_POINTS: usize = 2;
/// Routes and posts are used again for a place that is this near to theirs, on the same storey.
const SAME_PLACE_DISTANCE: f32 = 400.0;
const MIN_STOREY_HEIGHT: f32 = 100.0;
/// The ways between this many pairs of places are kept.
const MAX_KEPT: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SiteRoute {
    /// The points are evenly spaced.
    pub points: Vec<Vec3>,
    /// This is the index of the point from which the goal is in sight.
    pub entrance: usize,
    /// These are the indices of the points at which attackers gather, the nearest to the goal first.
    pub gathering_points: Vec<usize>,
}

impl SiteRoute {
    pub fn new(route: Route, venue: &Venue) -> Self {
        let points = route.points;
        let goal = points[points.len() - 1];
        let is_inside = |point: &Vec3| {
            let distance = point.distance(goal);
            let is_in_sight = || {
                venue
                    .terrain()
                    .has_sight(&*venue.level.collision, *point, goal)
            };
            (distance < MIN_ENTRANCE_DISTANCE && is_same_place(*point, goal))
                || (distance < MAX_ENTRANCE_DISTANCE && is_in_sight())
        };
        let entrance = points.iter().position(is_inside).unwrap_or(0);
        // A bot that waited on a ledge or in a doorway would hold up those behind it.
        let gathering_points = (0..=entrance.saturating_sub(GATHERING_SETBACK_POINTS))
            .rev()
            .filter(|&index| venue.terrain().has_room_at(points[index]))
            .step_by(GATHERING_GAP_POINTS)
            .collect();
        Self {
            points,
            entrance,
            gathering_points,
        }
    }

    pub fn entrance_point(&self) -> Vec3 {
        self.points[self.entrance]
    }
}

pub(super) fn is_same_place(a: Vec3, b: Vec3) -> bool {
    a.distance(b) < SAME_PLACE_DISTANCE && (a.z - b.z).abs() < MIN_STOREY_HEIGHT
}

/// Keeps the ways that have been found, since each round needs the same ones.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct SiteRoutes(Vec<KnownWays>);

#[derive(Serialize, Deserialize)]
struct KnownWays {
    from: Vec3,
    to: Vec3,
    ways: Vec<SiteRoute>,
}

impl SiteRoutes {
    /// Returns the different ways between two places, the best first.
    pub fn between(&mut self, from: Vec3, to: Vec3, venue: &Venue) -> &[SiteRoute] {
        let is_same =
            |known: &KnownWays| is_same_place(known.from, from) && is_same_place(known.to, to);
        if let Some(index) = self.0.iter().position(is_same) {
            return &self.0[index].ways;
        }
        if self.0.len() == MAX_KEPT {
            self.0.remove(0);
        }
        let routes = venue.terrain().different_routes(from, to, MAX_WAYS);
        let ways = routes
            .into_iter()
            .map(|route| SiteRoute::new(route, venue))
            .collect();
        &self.0.push_mut(KnownWays { from, to, ways }).ways
    }
}
