//! The two A* heuristics: one for a level with a route table, and one for a level without.

use fragmind_world::Vec3;

use super::route_table::RoutesToArea;
use super::search::SearchPolicy;
use crate::graph::{Centiseconds, Destination, Link, Nav};
use crate::ids::{AreaId, LinkId};

/// The estimate for an area from which no route without a locked door leads to the goal.
const LOCKED_OUT_SECONDS: f32 = 30.0;

/// Estimates by the route that is best while no link has an extra cost.
pub(super) struct RouteTablePolicy<'a, ExtraCost> {
    pub routes: RoutesToArea<'a>,
    pub extra_cost: ExtraCost,
}

impl<ExtraCost: Fn(LinkId, &Link) -> Option<f32>> SearchPolicy for RouteTablePolicy<'_, ExtraCost> {
    fn extra_cost(&self, id: LinkId, link: &Link) -> Option<f32> {
        (self.extra_cost)(id, link)
    }

    #[inline]
    fn heuristic(&self, area: AreaId, position: Vec3) -> f32 {
        /// The estimate errs a little high, which breaks ties.
        const WEIGHT: f32 = 1.2;

        WEIGHT
            * self
                .routes
                .seconds_from(area, position)
                .unwrap_or(LOCKED_OUT_SECONDS)
    }
}

/// Estimates by the time fields of two pickups, which unlike distance allow for walls and
/// teleporters.
pub(super) struct LandmarkPolicy<'a, ExtraCost> {
    nav: &'a Nav,
    landmarks: Option<LandmarkPair<'a>>,
    goal: Vec3,
    extra_cost: ExtraCost,
}

#[derive(Clone, Copy)]
struct Landmark<'a> {
    pickup: &'a Destination,
    seconds_from_goal: f32,
}

#[derive(Clone, Copy)]
struct LandmarkPair<'a> {
    nearest_to_goal: Landmark<'a>,
    /// The landmark that lies most nearly beyond the goal, as seen from the start.
    beyond_goal: Landmark<'a>,
}

impl Landmark<'_> {
    /// Returns the lower bound that the triangle inequality gives for the time to the goal.
    #[inline]
    fn min_seconds_to_goal(self, area: AreaId) -> f32 {
        self.pickup
            .seconds_from(area)
            .map_or(LOCKED_OUT_SECONDS, |seconds| {
                seconds - self.seconds_from_goal
            })
    }
}

impl<'a> LandmarkPair<'a> {
    /// Returns `None` if no landmark can be reached from the goal.
    fn choose(nav: &'a Nav, start_area: AreaId, goal_area: AreaId) -> Option<Self> {
        /// The time from the goal weighs a tenth more, which favours landmarks just beyond it.
        const START_WEIGHT: i32 = 10;
        const GOAL_WEIGHT: i32 = 11;

        let mut nearest_to_goal = None;
        let mut shortest_time = Centiseconds::NO_ROUTE;
        let mut beyond_goal = None;
        let mut best_score = i32::MIN;
        for &index in &nav.landmarks {
            let pickup = &nav.pickups[index];
            // A rebuild plans routes over its new areas before it has brought the times up to date.
            if pickup.time_field.len() != nav.areas.len() {
                continue;
            }
            let from_goal = pickup.time_field[goal_area as usize];
            let Some(seconds_from_goal) = from_goal.seconds() else {
                continue;
            };
            let landmark = Landmark {
                pickup,
                seconds_from_goal,
            };
            if from_goal < shortest_time {
                shortest_time = from_goal;
                nearest_to_goal = Some(landmark);
            }
            let from_start = pickup.time_field[start_area as usize];
            let from_start = if from_start == Centiseconds::NO_ROUTE {
                0
            } else {
                from_start.0
            };
            let score = START_WEIGHT * i32::from(from_start) - GOAL_WEIGHT * i32::from(from_goal.0);
            if score >= best_score {
                best_score = score;
                beyond_goal = Some(landmark);
            }
        }
        Some(Self {
            nearest_to_goal: nearest_to_goal?,
            beyond_goal: beyond_goal?,
        })
    }
}

impl<'a, ExtraCost> LandmarkPolicy<'a, ExtraCost> {
    pub fn new(
        nav: &'a Nav,
        start_area: AreaId,
        goal_area: AreaId,
        goal: Vec3,
        extra_cost: ExtraCost,
    ) -> Self {
        Self {
            nav,
            landmarks: LandmarkPair::choose(nav, start_area, goal_area),
            goal,
            extra_cost,
        }
    }
}

impl<ExtraCost: Fn(LinkId, &Link) -> Option<f32>> SearchPolicy for LandmarkPolicy<'_, ExtraCost> {
    fn extra_cost(&self, id: LinkId, link: &Link) -> Option<f32> {
        (self.extra_cost)(id, link)
    }

    #[inline]
    fn heuristic(&self, area: AreaId, _position: Vec3) -> f32 {
        /// The estimate errs high, which finds a good route far sooner than the best.
        const WEIGHT: f32 = 1.35;
        const RUNNING_SPEED: f32 = 320.0;
        const MAX_ON_FOOT_SECONDS: f32 = 3.0;

        let seconds_from_centre = self.landmarks.map_or(0.0, |pair| {
            pair.nearest_to_goal
                .min_seconds_to_goal(area)
                .max(pair.beyond_goal.min_seconds_to_goal(area))
        });
        let area = self.nav.area(area);
        let by_landmarks = seconds_from_centre - 0.5 * area.max_centre_error_seconds();
        let distance = area.bounds.nearest(self.goal).distance(self.goal);
        let on_foot = match self.nav.top_speed {
            Some(speed) => distance / speed,
            // Near the goal the fields say little, and no pad or teleporter saves much.
            None => (distance / RUNNING_SPEED).min(MAX_ON_FOOT_SECONDS),
        };
        WEIGHT * by_landmarks.max(on_foot)
    }
}
