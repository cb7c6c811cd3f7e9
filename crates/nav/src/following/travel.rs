//! One tick of travel to a goal: choosing between an authored move, a traversal, a recovery and the
//! path.

use fragmind_world::{Vec3, flat};

use super::authored_jump::AuthoredJump;
use super::corner_snag::step_off_corner;
use super::hazard_avoidance::safe_move;
use super::link_traverser::{Readiness, TraversalStatus};
use super::recovery::Control;
use super::spreading::Spreading;
use super::wait_timer::WaitTimer;
use super::{MoveContext, PathFollower, Progress, authored_waypoint, ride_sharing};
use crate::grid::CELL_SIZE;
use crate::ids::{CellId, NO_LINK};
use crate::move_request::MoveRequest;
use crate::routing::{Goal, RouteStatus};

/// After this many failures on the way to one goal, it counts as out of reach.
const MAX_FAILURES: u32 = 4;
/// Among other players, most failures say nothing about the route.
const MAX_FAILURES_IN_CROWD: u32 = 24;
/// A goal that is out of reach, and still wanted, is tried again after this long.
const RETRY_SECONDS: f64 = 1.0;
/// A change is in the navigation once this many rebuilds have ended: the one that was under way,
/// and its own.
const REBUILDS_PER_CHANGE: u8 = 2;

impl PathFollower {
    /// Returns this tick's movement towards `goal`, by the best route.
    pub fn travel(&mut self, context: &MoveContext<'_>, goal: Goal) -> MoveRequest {
        if self.goal != Some(goal) {
            self.start_journey(context, goal);
        }
        self.retry_if_due(context.time);
        self.hopping.update(context);
        self.progress = Progress::Underway;

        let authored_request = self.authored_move(context, goal);
        if let Some(request) = authored_request {
            self.invalidate_path();
            self.last_cell = context.nav.cell_of_body(context.body).or(self.last_cell);
            if self.authored_jump.is_some() {
                return request;
            }
            return self.check_if_stuck(context, request);
        }
        let request = match self.continue_forced_move(context) {
            Control::Free(cell) => self.follow_path(context, cell, goal),
            Control::Forced(request) => request,
        };
        let is_replan_due =
            self.ticks_until_replan.is_some() && self.rebuild_count <= REBUILDS_PER_CHANGE;
        let is_rebuild_due = context.is_nav_outdated && self.rebuild_count < REBUILDS_PER_CHANGE;
        let may_get_a_route = is_replan_due || is_rebuild_due;
        if self.progress.has_failed() && may_get_a_route {
            self.progress = Progress::Waiting;
        }
        self.update_wait_timer(context);
        self.check_if_stuck(context, request)
    }

    fn start_journey(&mut self, context: &MoveContext<'_>, goal: Goal) {
        self.ticks_until_first_plan = planning_delay(context, self.goal, goal);
        self.goal = Some(goal);
        self.failure_count = 0;
        self.rebuild_count = 0;
        self.spreading = Spreading::default();
        self.wait_timer.on_new_goal(context.body.origin);
        self.has_passed_goal = false;
        self.authored_jump = None;
        self.invalidate_path();
        // Routes start from the floor, so a swimmer who gave up on the way up would sink back to it.
        let body = context.body;
        let is_rising = self
            .traverser
            .end()
            .is_some_and(|end| end.z > body.origin.z);
        if !(body.is_swimming() && is_rising) {
            self.traverser.abort_if_safe(body);
        }
        if self.progress != Progress::Underway {
            self.stuck.set_anchor(context.body.origin, context.time);
        }
    }

    fn retry_if_due(&mut self, time: f64) {
        if !self.progress.has_failed() {
            self.last_reachable_time = time;
        } else if time > self.last_reachable_time + RETRY_SECONDS {
            self.last_reachable_time = time;
            self.failure_count = 0;
            self.invalidate_path();
        }
    }

    /// Returns the movement for a goal that says how to get to it, for as long as that works.
    fn authored_move(&mut self, context: &MoveContext<'_>, goal: Goal) -> Option<MoveRequest> {
        if self.traverser.is_active() || self.has_passed_goal {
            return None;
        }
        match goal {
            Goal::AuthoredJump { from, velocity } => {
                self.make_authored_jump(context, from, velocity)
            }
            Goal::Waypoint { at: point, swims } => {
                self.approach_authored_waypoint(context, point, swims)
            }
            Goal::Place(_)
            | Goal::Pickup(_)
            | Goal::FlagStand(_)
            | Goal::Link(_)
            | Goal::Safety
            | Goal::Air => None,
        }
    }

    fn make_authored_jump(
        &mut self,
        context: &MoveContext<'_>,
        from: Vec3,
        velocity: Vec3,
    ) -> Option<MoveRequest> {
        if self.authored_jump.is_none() && !self.has_path() {
            if context.body.is_falling() {
                return Some(MoveRequest::STAND);
            }
            self.authored_jump = AuthoredJump::plan(context, from, velocity);
        }
        let request = self.authored_jump.as_mut()?.steer(context);
        self.has_passed_goal = request.is_none();
        request
    }

    fn approach_authored_waypoint(
        &mut self,
        context: &MoveContext<'_>,
        point: Vec3,
        swims: bool,
    ) -> Option<MoveRequest> {
        if let Some(request) = authored_waypoint::ride_lift(context, point) {
            self.progress = Progress::Waiting;
            return Some(request);
        }
        if self.stuck.is_stalled() || self.failure_count > 0 {
            None
        } else if swims {
            authored_waypoint::swim_straight(context, point)
        } else {
            authored_waypoint::walk_along_bottom(context, point)
        }
    }

    /// Updates the bot's cell, and carries on with a traversal or a recovery that has to end before
    /// the bot can go anywhere else.
    pub(super) fn continue_forced_move(&mut self, context: &MoveContext<'_>) -> Control {
        let cell = self
            .last_cell
            .and_then(|last| context.nav.grid.locate_beside(last, context.body.origin))
            .or_else(|| context.nav.cell_of_body(context.body));
        self.last_cell = cell.or(self.last_cell);
        if let Some(link) = self.traverser.active_link() {
            match self.traverser.steer(context) {
                TraversalStatus::Running(request) => {
                    if self.traverser.is_waiting(context) {
                        self.progress = Progress::Waiting;
                    }
                    return Control::Forced(self.avoid_others_before_ride(context, cell, request));
                }
                TraversalStatus::Postponed => self.invalidate_path(),
                TraversalStatus::Finished => {
                    self.wait_timer = WaitTimer::default();
                    self.has_passed_goal |= self
                        .goal
                        .is_some_and(|goal| goal.is_passed_on(link, context.nav));
                    self.invalidate_path();
                }
                TraversalStatus::Failed => self.note_link_failure(link, context.time),
            }
        }
        // A planned hop may curve past a drop that a straight flight would go over.
        if self.hopping.is_under_way()
            && let Some(cell) = self.last_cell
        {
            return Control::Free(cell);
        }
        let control = self.recovery.update(context, cell);
        if matches!(control, Control::Forced(_)) {
            self.invalidate_path();
        }
        control
    }

    /// Bends the walk to a lift, or to its button, round the others who want it.
    fn avoid_others_before_ride(
        &mut self,
        context: &MoveContext<'_>,
        cell: Option<CellId>,
        request: MoveRequest,
    ) -> MoveRequest {
        let (Some(cell), Some((mover, target))) = (cell, self.traverser.walk_to_ride()) else {
            return request;
        };
        let request = self.crowd.steer(context, cell, request, target);
        ride_sharing::keep_from_under(context, mover, request)
    }

    fn follow_path(&mut self, context: &MoveContext<'_>, cell: CellId, goal: Goal) -> MoveRequest {
        if self.has_passed_goal {
            self.progress = Progress::Arrived;
            return safe_move(context, cell, Vec3::ZERO, false);
        }
        if self.ticks_until_first_plan > 0 {
            self.ticks_until_first_plan -= 1;
            return safe_move(context, cell, flat(context.body.velocity), false);
        }
        let route_status = self.update_path(context, cell, goal);
        let max_failures = if ride_sharing::has_company(context) {
            MAX_FAILURES_IN_CROWD
        } else {
            MAX_FAILURES
        };
        if route_status == RouteStatus::NoRoute || self.failure_count >= max_failures {
            self.progress = Progress::NoRoute;
            return safe_move(context, cell, Vec3::ZERO, false);
        }

        self.skip_points(context, cell);
        let mut point = self.path.points[self.point_index];
        let is_last_point = self.point_index + 1 == self.path.points.len();
        let is_at_shared_place = is_last_point
            && self.path.traversal_link.is_none()
            && context.traveller.spreads_out
            && matches!(goal, Goal::Place(_));
        if is_at_shared_place {
            if self.spreading.has_moved_aside() && self.crowd.is_yielding() {
                self.spreading.settle(context);
                self.crowd.stop_yielding();
            }
            point.position = self.spreading.spot_for(context, point);
        }
        let mut request = self.steer_to_point(context, cell, point, is_last_point);
        if is_last_point && let Some(link) = self.path.traversal_link {
            match self.traverser.try_start(context, link) {
                Readiness::Approaching => {}
                Readiness::Waiting => self.progress = Progress::Waiting,
                Readiness::Preparing(preparation) => {
                    self.progress = Progress::Waiting;
                    request = preparation;
                }
                Readiness::GaveUp => self.note_link_failure(link, context.time),
                Readiness::Fatal => {
                    self.link_costs.close(link, context.time);
                    self.invalidate_path();
                }
                Readiness::Started => {
                    return match self.continue_forced_move(context) {
                        Control::Forced(first_move) => first_move,
                        Control::Free(_) => request,
                    };
                }
            }
        } else if is_last_point && has_arrived_at(point.position, context.body.origin) {
            self.progress = if route_status == RouteStatus::Complete {
                Progress::Arrived
            } else {
                Progress::AsNearAsPossible
            };
        }

        if self.progress == Progress::Underway {
            request = step_off_corner(context, request, point.position);
            request = self.crowd.steer(context, cell, request, point.position);
            self.reroute_if_jammed(context.time);
            let is_heading_into_door = context.nav.grid[point.cell].door().is_some();
            if is_heading_into_door && context.machinery.has_mover_moving_near(context.body.origin)
            {
                self.progress = Progress::Waiting;
            }
        }
        request
    }

    /// Makes the next links costly if other players keep blocking them.
    fn reroute_if_jammed(&mut self, time: f64) {
        /// Each portal counts twice, with a point on either side, and the detour may be long.
        const MAX_PENALTIES: usize = 4;

        if !self.crowd.is_jammed() {
            return;
        }
        self.crowd.clear_jam();
        let portals = self.path.points[self.point_index..]
            .iter()
            .map(|point| point.portal);
        let links_ahead = portals
            .filter(|&link| link != NO_LINK)
            .chain(self.path.traversal_link);
        let mut has_penalised = false;
        for link in links_ahead.take(MAX_PENALTIES) {
            self.link_costs.penalise(link, time);
            has_penalised = true;
        }
        if has_penalised {
            self.invalidate_path();
        }
    }
}

/// Returns the ticks to wait before planning. News sends a whole team to a far place at once, and
/// each of those routes takes a long search, so the bots take turns.
fn planning_delay(context: &MoveContext<'_>, old_goal: Option<Goal>, goal: Goal) -> u16 {
    const FAR_DISTANCE: f32 = 2048.0;
    const MAX_WAIT_SECONDS: f32 = 0.15;

    let Goal::Place(place) = goal else {
        return 0;
    };
    let is_near = |other: Vec3| other.distance(place) < FAR_DISTANCE;
    let has_only_shifted = matches!(old_goal, Some(Goal::Place(old)) if is_near(old));
    if is_near(context.body.origin) || has_only_shifted {
        return 0;
    }
    let turn_count = (MAX_WAIT_SECONDS / context.dt).ceil() as u16;
    context.traveller.rank % turn_count.max(1)
}

fn has_arrived_at(point: Vec3, origin: Vec3) -> bool {
    const HEIGHT_TOLERANCE: f32 = 40.0;

    flat(point - origin).length() < CELL_SIZE && (point.z - origin.z).abs() < HEIGHT_TOLERANCE
}
