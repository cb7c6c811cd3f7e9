//! Planning a route, and laying it out as points as far as its first traversal.

use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::goal::Goal;
use super::heuristics::{LandmarkPolicy, RouteTablePolicy};
use super::search::{Forward, Search};
use crate::graph::{Access, Link, LinkKind, Nav};
use crate::grid::{CellFlags, Column};
use crate::ids::{AreaId, CellId, LinkId, NO_CELL, NO_LINK};

/// How far a route gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RouteStatus {
    /// The route ends at the goal.
    Complete,
    /// The route ends as near to the goal as a player can get.
    Partial,
    /// There is no route to the goal, nor to anywhere nearer to it.
    NoRoute,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PathPoint {
    pub position: Vec3,
    pub cell: CellId,
    /// The portal that the point lies at, or [`NO_LINK`].
    pub portal: LinkId,
}

/// A route as far as its first traversal. The rest is planned once that has been taken.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PathSegment {
    /// A player can walk straight from each point to the next.
    pub points: Vec<PathPoint>,
    /// The link with a traversal that starts at the last point.
    pub traversal_link: Option<LinkId>,
    /// The links that the points pass through.
    corridor: Vec<Crossing>,
    /// Whether the segment goes on past traversals, because it is only to be looked at.
    is_whole_route: bool,
}

/// Where a path crosses a link.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Crossing {
    link: LinkId,
    /// The offset along the portal.
    offset: Vec3,
}

impl Crossing {
    fn new(link: LinkId) -> Self {
        Self {
            link,
            offset: Vec3::ZERO,
        }
    }

    fn position(self, nav: &Nav) -> Vec3 {
        nav.link(self.link).start + self.offset
    }
}

/// A point, and the area that it lies in.
#[derive(Clone, Copy)]
struct Location {
    area: AreaId,
    position: Vec3,
}

#[derive(Clone, Copy)]
enum SearchResult {
    ReachedGoal,
    EndedShort(Location),
}

impl PathSegment {
    pub(super) fn for_whole_route() -> Self {
        Self {
            is_whole_route: true,
            ..Self::default()
        }
    }

    /// Plans from `origin`, which is in `cell`. `extra_cost` returns the seconds that a link costs
    /// on top of its own, or `None` to exclude it.
    pub fn plan(
        &mut self,
        nav: &Nav,
        cell: CellId,
        origin: Vec3,
        goal: Goal,
        extra_cost: impl Fn(LinkId, &Link) -> Option<f32>,
    ) -> RouteStatus {
        self.points.clear();
        self.corridor.clear();
        self.traversal_link = None;

        let start = Location {
            area: nav.grid[cell].area,
            position: origin,
        };
        let Some(access) = resolve_goal(nav, goal, start) else {
            return RouteStatus::NoRoute;
        };
        let approach = nav.approach(access);
        let mut end = Location {
            area: approach.area,
            position: approach.position,
        };
        // A bot never takes this shortcut: it needs the portals, to avoid those that held it up.
        if self.is_whole_route && nav.grid.is_plain_walk(cell, end.position, end.area) {
            self.lay_out_points(nav, cell, end);
            return RouteStatus::Complete;
        }

        let result = self.find_corridor(nav, start, end, extra_cost);
        if let SearchResult::EndedShort(nearest) = result {
            end = nearest;
        } else if let Access::Passing(link) = access {
            self.corridor.push(Crossing::new(link));
        }
        if !self.is_whole_route {
            end = self.cut_at_first_traversal(nav).unwrap_or(end);
        }
        self.pull_string(nav, origin, end.position);
        self.lay_out_points(nav, cell, end);

        let goes_nowhere = self.corridor.is_empty() && self.traversal_link.is_none();
        match result {
            SearchResult::ReachedGoal => RouteStatus::Complete,
            SearchResult::EndedShort(_) if goes_nowhere => RouteStatus::NoRoute,
            SearchResult::EndedShort(_) => RouteStatus::Partial,
        }
    }

    /// Fills the corridor from the route table where that holds for this bot, and else by a search.
    fn find_corridor(
        &mut self,
        nav: &Nav,
        start: Location,
        goal: Location,
        extra_cost: impl Fn(LinkId, &Link) -> Option<f32>,
    ) -> SearchResult {
        let routes = nav.routes_to(goal.area);
        if let Some(routes) = routes
            && start.area != goal.area
        {
            self.corridor.extend(
                routes
                    .links_from(start.area, start.position)
                    .map(Crossing::new),
            );
            let has_usual_cost = |crossing: &Crossing| {
                let link = nav.link(crossing.link);
                // A button may be needless, if its door is open already.
                link.kind != LinkKind::Button && extra_cost(crossing.link, link) == Some(0.0)
            };
            if !self.corridor.is_empty() && self.corridor.iter().all(has_usual_cost) {
                return SearchResult::ReachedGoal;
            }
            self.corridor.clear();
        }

        let mut search = Search::borrow(nav);
        search.add_start(start.area, start.position, 0.0);
        let has_route = match routes {
            Some(routes) => {
                search.find_route_to(nav, &RouteTablePolicy { routes, extra_cost }, goal.area)
            }
            None => {
                let policy =
                    LandmarkPolicy::new(nav, start.area, goal.area, goal.position, extra_cost);
                search.find_route_to(nav, &policy, goal.area)
            }
        };
        let end = if has_route {
            goal
        } else {
            nearest_reached(nav, &search, start.area, goal.position)
        };
        self.corridor
            .extend(search.links_back_from(nav, end.area).map(Crossing::new));
        self.corridor.reverse();
        if has_route {
            SearchResult::ReachedGoal
        } else {
            SearchResult::EndedShort(end)
        }
    }

    /// Ends the corridor where its first traversal starts, if it has one, and returns that place.
    fn cut_at_first_traversal(&mut self, nav: &Nav) -> Option<Location> {
        let index = self
            .corridor
            .iter()
            .position(|crossing| !nav.link(crossing.link).is_portal())?;
        let id = self.corridor[index].link;
        self.traversal_link = Some(id);
        self.corridor.truncate(index);
        let link = nav.link(id);
        Some(Location {
            area: link.from,
            position: link.start,
        })
    }

    /// Slides each crossing along its portal to where the line between its neighbours passes.
    fn pull_string(&mut self, nav: &Nav, origin: Vec3, end: Vec3) {
        let mut previous = origin;
        for crossing in &mut self.corridor {
            crossing.offset = nav.link(crossing.link).portal_offset_near(previous);
            previous = crossing.position(nav);
        }
        let count = self.corridor.len();
        let backwards_then_forwards = (0..count).rev().chain(0..count);
        for index in backwards_then_forwards {
            let before = if index == 0 {
                origin
            } else {
                self.corridor[index - 1].position(nav)
            };
            let after = self
                .corridor
                .get(index + 1)
                .map_or(end, |crossing| crossing.position(nav));
            let link = nav.link(self.corridor[index].link);
            let across = flat(link.end - link.start);
            // The added unit keeps the sum of the two above zero.
            let distance_from_portal = |point: Vec3| (point - link.start).dot(across).abs() + 1.0;
            let distance_before = distance_from_portal(before);
            let distance_after = distance_from_portal(after);
            let intersection =
                before.lerp(after, distance_before / (distance_before + distance_after));
            self.corridor[index].offset = link.portal_offset_near(intersection);
        }
    }

    /// Adds a point on either side of each crossing, between the start and the end.
    fn lay_out_points(&mut self, nav: &Nav, start_cell: CellId, end: Location) {
        // The middle of the bot's own cell comes first, for a bot that is wedged behind a corner.
        self.points.push(PathPoint {
            position: nav.grid[start_cell].origin,
            cell: start_cell,
            portal: NO_LINK,
        });
        for &Crossing {
            link: portal,
            offset,
        } in &self.corridor
        {
            let link = nav.link(portal);
            let near_side = Location {
                area: link.from,
                position: link.start + offset,
            };
            let far_side = Location {
                area: link.to,
                position: link.end + offset,
            };
            let point_at = |side: Location| {
                if self.is_whole_route {
                    return Some(PathPoint {
                        position: side.position,
                        cell: NO_CELL,
                        portal,
                    });
                }
                snap_to_floor(nav, side, portal)
            };
            let far_point = point_at(far_side);
            if let Some(near_point) = point_at(near_side) {
                self.points.push(near_point);
                for &position in link.bends() {
                    self.points.push(PathPoint {
                        position,
                        ..near_point
                    });
                }
            }
            self.points.extend(far_point);
        }
        if let Some(point) = snap_to_floor(nav, end, NO_LINK) {
            self.points.push(point);
        }
    }
}

fn snap_to_floor(nav: &Nav, place: Location, portal: LinkId) -> Option<PathPoint> {
    let grid = &nav.grid;
    let cell = grid
        .cells_in_column(Column::nearest(place.position))
        .find(|&cell| grid[cell].area == place.area)?;
    Some(PathPoint {
        position: place.position.with_z(grid[cell].origin.z),
        cell,
        portal,
    })
}

fn resolve_goal(nav: &Nav, goal: Goal, start: Location) -> Option<Access> {
    match goal {
        Goal::Safety => nearest_place_without(CellFlags::HARMFUL, nav, start),
        Goal::Air => nearest_place_without(CellFlags::HARMFUL | CellFlags::SUBMERGED, nav, start),
        Goal::Place(_)
        | Goal::Waypoint { .. }
        | Goal::AuthoredJump { .. }
        | Goal::Pickup(_)
        | Goal::FlagStand(_)
        | Goal::Link(_) => goal.access(nav),
    }
}

fn nearest_place_without(unwanted: CellFlags, nav: &Nav, start: Location) -> Option<Access> {
    /// This is in the search's cost, in which harmful floor counts for much more than its time.
    const MAX_COST_SECONDS: f32 = 60.0;

    let mut search = Search::borrow(nav);
    search.add_start(start.area, start.position, 0.0);
    search.expand_within(nav, &Forward, MAX_COST_SECONDS);
    let position = nav
        .area_ids()
        .filter(|&area| !nav.area(area).flags.intersects(unwanted))
        .filter_map(|area| search.node(area))
        .min_by(|a, b| a.seconds.total_cmp(&b.seconds))?
        .entry;
    nav.cell_near(position).map(Access::Standing)
}

/// Returns the place nearest to `goal` that a search has got to, and that is neither harmful nor a
/// dead end.
fn nearest_reached(nav: &Nav, search: &Search, start_area: AreaId, goal: Vec3) -> Location {
    let nearest_point = |area: AreaId| nav.area(area).bounds.nearest(goal);
    let distance_squared = |area: AreaId| nearest_point(area).distance_squared(goal);
    let area = search
        .reached_areas
        .iter()
        .copied()
        .filter(|&area| !nav.area(area).is_harmful() && !nav.is_dead_end(start_area, area))
        .min_by(|&a, &b| distance_squared(a).total_cmp(&distance_squared(b)))
        .unwrap_or(start_area);
    Location {
        area,
        position: nearest_point(area),
    }
}
