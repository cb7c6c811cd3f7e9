//! Moving one bot, along a route or freely, without falling, burning or getting stuck.
//!
//! This file holds the path follower's state and what can be read from it. Each tick starts in
//! [`travel`] for a bot that has a goal, and in [`free_movement`] for one that has none.

mod authored_jump;
mod authored_waypoint;
mod blocker;
mod bouncing;
mod context;
mod corner_snag;
mod crowd;
mod declared_link;
mod free_movement;
mod hazard_avoidance;
mod hop_plan;
mod hopping;
mod link_costs;
mod link_traverser;
mod narrow_steering;
mod overshoots;
mod path_steering;
mod prediction;
mod progress;
mod recovery;
mod retreat;
mod ride_sharing;
mod rocket_jump;
mod spreading;
mod strafing;
mod stuck;
mod trail;
mod travel;
mod wait_timer;

use fragmind_movement::Machinery;
use fragmind_support::prefetch;
use fragmind_world::{DeclaredLink, Vec3};
use serde::{Deserialize, Serialize};

use self::authored_jump::AuthoredJump;
pub use self::context::{MoveContext, Traveller};
use self::crowd::CrowdAvoidance;
use self::hopping::Hopping;
use self::link_costs::LinkCosts;
use self::link_traverser::LinkTraverser;
use self::overshoots::Overshoots;
pub use self::progress::Progress;
use self::recovery::Recovery;
use self::spreading::Spreading;
use self::strafing::Side;
use self::stuck::StuckMonitor;
use self::wait_timer::WaitTimer;
use crate::graph::Nav;
use crate::ids::{AreaId, CellId, LinkId};
use crate::routing::{Goal, PathPoint, PathSegment, RouteStatus};

/// Plans and follows the routes of one bot.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct PathFollower {
    goal: Option<Goal>,
    progress: Progress,
    /// The bot waits for its turn to plan a long route.
    ticks_until_first_plan: u16,
    /// Whether the goal was a jump or lay on a link, and that has been taken.
    has_passed_goal: bool,
    /// How far the planned route gets. It is `None` while `path` is stale and must be planned.
    route_status: Option<RouteStatus>,
    path: PathSegment,
    /// The index of the point that the bot is heading for.
    point_index: usize,
    /// When to look for a shortcut again, and to check that the path is still clear.
    next_path_check_time: f64,
    last_cell: Option<CellId>,
    traverser: LinkTraverser,
    authored_jump: Option<AuthoredJump>,
    crowd: CrowdAvoidance,
    spreading: Spreading,
    recovery: Recovery,
    hopping: Hopping,
    overshoots: Overshoots,
    strafing_side: Side,
    stuck: StuckMonitor,
    wait_timer: WaitTimer,
    link_costs: LinkCosts,
    /// How many links have failed on the way to the present goal.
    failure_count: u32,
    /// When the goal last seemed to be in reach.
    last_reachable_time: f64,
    /// The path is from before the navigation was rebuilt, and is kept for this many more ticks.
    ticks_until_replan: Option<u16>,
    /// How often the navigation has been rebuilt during this journey.
    rebuild_count: u8,
}

impl PathFollower {
    /// Forgets the journey, as after a death.
    pub fn reset(&mut self) {
        self.goal = None;
        self.authored_jump = None;
        self.last_cell = None;
        self.progress = Progress::Idle;
        self.wait_timer = WaitTimer::default();
        self.crowd.stop_yielding();
        self.hopping.abort();
        self.invalidate_path();
        self.traverser.abort();
    }

    /// Keeps the goal and any traversal, and plans the path again in `delay_ticks`. Bots are given
    /// different delays, so that they do not all search in one tick.
    pub fn on_nav_rebuilt(&mut self, delay_ticks: u16) {
        self.ticks_until_replan.get_or_insert(delay_ticks);
        self.rebuild_count = self.rebuild_count.saturating_add(1);
    }

    /// Takes back the verdict on a goal that was out of reach, until the navigation has caught up.
    pub fn on_level_changed(&mut self) {
        if self.progress.has_failed() {
            self.progress = Progress::Waiting;
            self.rebuild_count = 0;
            self.failure_count = 0;
            self.invalidate_path();
        }
    }

    /// Returns the link of the host's that the bot is on.
    pub fn declared_link(&self) -> Option<DeclaredLink> {
        self.traverser.declared_link()
    }

    /// Returns how the journey to the present goal is going.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Returns how the journey to `goal` is going. One that has not begun counts as under way.
    pub fn progress_to(&self, goal: Goal) -> Progress {
        if self.goal == Some(goal) {
            self.progress
        } else {
            Progress::Underway
        }
    }

    /// Returns the next link with a traversal on the journey to `goal`, if that is under way.
    pub fn next_traversal_to(&self, goal: Goal) -> Option<LinkId> {
        if self.goal == Some(goal) && self.has_path() {
            self.path.traversal_link
        } else {
            None
        }
    }

    /// Returns whether the bot is neither in a traversal or an authored jump nor just before a
    /// traversal.
    pub fn is_clear_of_traversals(&self) -> bool {
        let is_before_traversal = self.has_path()
            && self.path.traversal_link.is_some()
            && self.point_index + 1 >= self.path.points.len();
        !self.traverser.is_active() && self.authored_jump.is_none() && !is_before_traversal
    }

    /// Returns the area that the bot was last in.
    pub fn area(&self, nav: &Nav) -> Option<AreaId> {
        self.last_cell.map(|cell| nav.grid[cell].area)
    }

    /// Returns whether the bot is in a place whose way out is a shut door that it cannot open.
    pub fn is_locked_in(&self, nav: &Nav, machinery: &Machinery) -> bool {
        self.area(nav)
            .is_some_and(|area| nav.is_enclosed(area) && nav.is_behind_locked_door(area, machinery))
    }

    /// Returns the points that are left of the route, as far as it has been laid out.
    pub fn remaining_points(&self) -> impl Iterator<Item = Vec3> {
        self.points_ahead()
            .unwrap_or_default()
            .iter()
            .map(|point| point.position)
    }

    /// Returns the point that is `distance` along the route, so that the bot can look where it is going.
    pub fn look_ahead_point(&self, nav: &Nav, origin: Vec3, distance: f32) -> Option<Vec3> {
        if let Some(end) = self.traverser.end() {
            return Some(end);
        }
        let link_end = self.path.traversal_link.map(|link| nav.link(link).end);
        let points = self.points_ahead()?.iter().map(|point| point.position);
        let mut reached = origin;
        let mut distance_left = distance;
        for point in points.chain(link_end) {
            let length = reached.distance(point);
            if length > distance_left {
                return Some(reached.move_towards(point, distance_left));
            }
            distance_left -= length;
            reached = point;
        }
        Some(reached)
    }

    /// Prefetches the bot's cell and the next point of its path.
    pub fn prefetch_place(&self, nav: &Nav) {
        if let Some(cell) = self.last_cell {
            nav.grid.prefetch_cell(cell);
        }
        if let Some(point) = self.path.points.get(self.point_index) {
            prefetch(point);
        }
    }

    /// Prefetches the bot's area and column, and the next point's cell. Call it after [`Self::prefetch_place`].
    pub fn prefetch_surroundings(&self, nav: &Nav) {
        if let Some(cell) = self.last_cell {
            prefetch(nav.area_of_cell(cell));
            nav.grid.prefetch_column_of(cell);
        }
        if let Some(point) = self.path.points.get(self.point_index) {
            nav.grid.prefetch_cell(point.cell);
        }
    }

    fn has_path(&self) -> bool {
        self.route_status.is_some()
    }

    /// Makes the follower plan again before it next follows the path.
    fn invalidate_path(&mut self) {
        self.route_status = None;
    }

    fn points_ahead(&self) -> Option<&[PathPoint]> {
        if self.has_path() {
            self.path.points.get(self.point_index..)
        } else {
            None
        }
    }

    /// Returns whether the bot is simply walking its path: not waiting, and not in a traversal.
    fn is_walking_path(&self) -> bool {
        self.progress == Progress::Underway && self.has_path() && !self.traverser.is_active()
    }

    /// Counts a failure against the goal, and plans again with the link made costly.
    fn note_link_failure(&mut self, link: LinkId, time: f64) {
        self.failure_count += 1;
        self.link_costs.penalise(link, time);
        self.invalidate_path();
    }
}
