//! Routes for planning: what one costs, and which other ways lead to the same place.

use fragmind_world::Vec3;

use super::Terrain;
use crate::graph::{Link, Nav};
use crate::ids::LinkId;
use crate::routing::{Search, SearchPolicy, ordinary_links_only};

/// A route's points are at most this far apart.
const POINT_SPACING: f32 = 64.0;
/// Floor this near to an earlier route counts as used by it.
const CORRIDOR_RADIUS: f32 = 220.0;
/// Each earlier route that has used an area adds this many times its crossing time to its cost.
const USED_FLOOR_PENALTY: f32 = 2.5;
/// An alternative route must, at some point, be this far from each earlier one.
const MIN_SEPARATION: f32 = 450.0;
/// An alternative route takes at most this many times as long as the best, plus the slack.
const MAX_DETOUR_FACTOR: f32 = 1.6;
/// This slack lets a short route have alternatives too.
const DETOUR_SLACK_SECONDS: f32 = 6.0;
/// This many extra searches are made, since a search may find a route that is rejected.
const SPARE_SEARCHES: usize = 1;

/// One way from a place to another.
#[derive(Clone, Debug)]
pub struct Route {
    pub points: Vec<Vec3>,
    pub seconds: f32,
}

impl Route {
    /// Returns the distance from a place to the nearest point of the route.
    pub fn distance_to(&self, place: Vec3) -> f32 {
        let distances = self.points.iter().map(|point| point.distance(place));
        distances.fold(f32::INFINITY, f32::min)
    }
}

/// A search in which some areas cost more.
struct AvoidingUsedFloor<'a> {
    nav: &'a Nav,
    /// This tells for each area how many routes have used it. It is empty if none has.
    use_counts: &'a [u8],
}

impl AvoidingUsedFloor<'_> {
    fn penalty(&self, link: &Link) -> f32 {
        let use_count = self.use_counts.get(link.to as usize).copied().unwrap_or(0);
        f32::from(use_count) * USED_FLOOR_PENALTY * self.nav.area(link.to).typical_seconds_across()
    }
}

impl SearchPolicy for AvoidingUsedFloor<'_> {
    fn extra_cost(&self, id: LinkId, link: &Link) -> Option<f32> {
        Some(ordinary_links_only(id, link)? + self.penalty(link))
    }
}

impl Terrain<'_> {
    /// Returns the best route, or `None` if there is none.
    pub fn route(self, from: Vec3, to: Vec3) -> Option<Route> {
        self.route_avoiding(from, to, &[])
    }

    /// Returns up to `count` ways that differ from each other, the best first.
    pub fn different_routes(self, from: Vec3, to: Vec3, count: usize) -> Vec<Route> {
        let mut routes: Vec<Route> = Vec::new();
        let mut use_counts = vec![0; self.nav.area_ids().len()];
        for _ in 0..count + SPARE_SEARCHES {
            if routes.len() == count {
                break;
            }
            let Some(route) = self.route_avoiding(from, to, &use_counts) else {
                break;
            };
            self.count_use(&route, &mut use_counts);
            let is_apart_from = |other: &Route| {
                route
                    .points
                    .iter()
                    .any(|&point| other.distance_to(point) > MIN_SEPARATION)
            };
            let is_short_enough = routes.first().is_none_or(|best| {
                route.seconds < MAX_DETOUR_FACTOR * best.seconds + DETOUR_SLACK_SECONDS
            });
            if is_short_enough && routes.iter().all(is_apart_from) {
                routes.push(route);
            }
        }
        routes
    }

    fn count_use(self, route: &Route, use_counts: &mut [u8]) {
        for (area, count) in self.nav.area_ids().zip(use_counts) {
            let bounds = self.nav.area(area).bounds;
            let is_near = |&point: &Vec3| {
                bounds.nearest(point).distance_squared(point) < CORRIDOR_RADIUS * CORRIDOR_RADIUS
            };
            *count += u8::from(route.points.iter().any(is_near));
        }
    }

    fn route_avoiding(self, from: Vec3, to: Vec3, use_counts: &[u8]) -> Option<Route> {
        let nav = self.nav;
        let goal = nav.area_near(to)?;
        let policy = AvoidingUsedFloor { nav, use_counts };
        let mut search = Search::borrow(nav);
        search.add_start(nav.area_near(from)?, from, 0.0);
        let is_found = search.find_route_to(nav, &policy, goal);
        if !is_found {
            return None;
        }
        let mut seconds = search.seconds_to_point(nav, goal, to)?;
        let mut corners = vec![to];
        for link in search.links_back_from(nav, goal).map(|id| nav.link(id)) {
            seconds -= policy.penalty(link);
            corners.push(search.node(link.to)?.entry);
        }
        corners.push(from);
        corners.reverse();
        Some(Route {
            points: evenly_spaced(&corners),
            seconds,
        })
    }
}

fn evenly_spaced(corners: &[Vec3]) -> Vec<Vec3> {
    let mut points = vec![corners[0]];
    let mut distance_to_next = POINT_SPACING;
    for &[from, to] in corners.array_windows() {
        let length = from.distance(to);
        while distance_to_next < length {
            points.push(from.move_towards(to, distance_to_next));
            distance_to_next += POINT_SPACING;
        }
        distance_to_next -= length;
    }
    points.extend(corners.last());
    points
}
