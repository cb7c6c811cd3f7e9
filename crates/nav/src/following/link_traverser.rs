//! Taking a link that has a traversal.
//!
//! The bot simulates the traversal first, from exactly where and how fast it is, and goes only when
//! that ends well. This one rule times a moving platform, waits for a lift and never jumps short.

use fragmind_movement::{Body, Timers};
use fragmind_world::{DeclaredLink, MoverId, Vec3, flat};
use serde::{Deserialize, Serialize};

use super::context::MoveContext;
use super::declared_link::DeclaredTraversal;
use super::link_costs::{is_fatal, may_take_declared_link};
use super::prediction::{Expectation, Prediction, Predictor, TIME_LIMIT_FACTOR};
use super::ride_sharing::{self, Missed, Ride};
use super::rocket_jump::{approach_looking_down, get_rocket_ready};
use crate::graph::{Link, LinkKind};
use crate::ids::LinkId;
use crate::move_request::MoveRequest;
use crate::traversal::{Action, Traversal, TraversalController, TraversalStep};

/// Predictions begin this near to the start of a link.
const PREDICTION_RADIUS: f32 = 40.0;
/// A bot this near to the start of a link is waiting there.
const WAITING_RADIUS: f32 = PREDICTION_RADIUS / 4.0;
/// A bot gives up after waiting this much longer than the traversal's own longest wait.
const EXTRA_WAIT_SECONDS: f32 = 0.45;

/// The result of trying to start a traversal.
pub(super) enum Readiness {
    Approaching,
    Waiting,
    /// The bot has to make this move first, to get ready.
    Preparing(MoveRequest),
    Started,
    /// The bot has waited too long for a good prediction. If the last one ended safely all the
    /// same, the traversal has been started.
    GaveUp,
    /// The fall would kill the bot, although it did less damage when the link was proven.
    Fatal,
}

pub(super) enum TraversalStatus {
    Running(MoveRequest),
    Finished,
    Failed,
    /// Other players have kept the bot from a ride. Nothing is wrong with the link.
    Postponed,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct ActiveTraversal {
    link: LinkId,
    expectation: Expectation,
    controller: TraversalController,
    deadline: f64,
}

/// The link at whose start a bot is waiting.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Wait {
    link: LinkId,
    since: f64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct LinkTraverser {
    active: Option<ActiveTraversal>,
    declared: Option<DeclaredTraversal>,
    steps: Vec<TraversalStep>,
    ride: Option<Ride>,
    /// The bot has not got onto this mover, and leaves it to those who have.
    missed_mover: Option<MoverId>,
    /// Whether the last prediction was a first success at catching a platform, which takes two in a
    /// row.
    was_last_prediction_good: bool,
    /// The longest that the traversal which was tried last can take, with its wait.
    expected_seconds: f32,
    wait: Option<Wait>,
    predictor: Predictor,
}

impl LinkTraverser {
    pub fn active_link(&self) -> Option<LinkId> {
        let declared = self.declared.map(|declared| declared.id);
        self.active.map(|active| active.link).or(declared)
    }

    /// Returns where the active link ends.
    pub fn end(&self) -> Option<Vec3> {
        let declared = self.declared_link().map(|link| link.end);
        self.active
            .map(|active| active.expectation.end)
            .or(declared)
    }

    pub fn declared_link(&self) -> Option<DeclaredLink> {
        self.declared.map(|declared| declared.link)
    }

    pub fn is_active(&self) -> bool {
        self.active.is_some() || self.declared.is_some()
    }

    pub fn is_waiting(&self, context: &MoveContext<'_>) -> bool {
        self.declared.is_some()
            || self.current_step().is_some_and(TraversalStep::may_wait)
            || context.machinery.has_mover_moving_near(context.body.origin)
    }

    pub fn expected_seconds(&self) -> f32 {
        self.expected_seconds
    }

    /// Returns the mover that the bot is to wait for next, and where.
    pub fn walk_to_ride(&self) -> Option<(MoverId, Vec3)> {
        ride_sharing::next_wait(&self.steps[self.active?.controller.step_index..])
    }

    fn current_step(&self) -> Option<&TraversalStep> {
        self.steps.get(self.active?.controller.step_index)
    }

    pub fn abort(&mut self) {
        self.active = None;
        self.declared = None;
        self.wait = None;
    }

    /// Gives the traversal up, unless stopping now would be dangerous.
    pub fn abort_if_safe(&mut self, body: &Body) {
        if !body.is_falling()
            && self.declared.is_none()
            && self
                .current_step()
                .is_none_or(TraversalStep::is_safe_to_interrupt)
        {
            self.abort();
        }
    }

    /// Starts a link's traversal if it would work now. Call it each tick on the way to the link.
    pub fn try_start(&mut self, context: &MoveContext<'_>, id: LinkId) -> Readiness {
        let body = context.body;
        let link = context.nav.link(id);
        if let Some(declared) = link.declaration() {
            return self.try_start_declared(context, id, declared);
        }
        let Some(traversal) = link.traversal() else {
            return Readiness::Approaching;
        };
        let to_start = link.start - body.origin;
        let distance = if body.is_swimming() {
            to_start.length()
        } else {
            flat(to_start).length()
        };
        let is_in_position = distance < PREDICTION_RADIUS && !body.is_falling();
        if !is_in_position {
            return Readiness::Approaching;
        }

        // The bot may have been hurt since it planned its route.
        if is_fatal(context, link) {
            return Readiness::GaveUp;
        }
        if let Some(trick) = link.kind.trick() {
            if !context.traveller.can_make(trick) {
                return Readiness::GaveUp;
            }
            if let Some(request) = get_rocket_ready(context, link, traversal) {
                return Readiness::Preparing(request);
            }
        }

        if self.must_let_lift_go(context, traversal) {
            self.expected_seconds = traversal.max_wait_seconds + traversal.seconds;
            return Readiness::Preparing(MoveRequest::STAND);
        }

        let waiting_since = self
            .wait
            .filter(|wait| wait.link == id)
            .map(|wait| wait.since);
        let max_wait_seconds = f64::from(traversal.max_wait_seconds + EXTRA_WAIT_SECONDS);
        let is_overdue = waiting_since.is_some_and(|since| context.time > since + max_wait_seconds);
        let wait = Wait {
            link: id,
            since: waiting_since.unwrap_or(context.time),
        };
        self.wait = (distance < WAITING_RADIUS).then_some(wait);

        if is_overdue || self.predictor.is_due(context.time) {
            self.load_steps(link, traversal, body);
            let expectation = Expectation::of(link, traversal);
            let prediction = self.predictor.predict(
                context,
                &self.steps,
                expectation,
                TraversalController::new(body),
            );
            if self.predictor.was_fatal && self.wait.is_some() {
                self.wait = None;
                return Readiness::Fatal;
            }
            // The first moment at which a moving platform can be caught leaves no room for error.
            let is_good = prediction.is_some_and(|prediction| prediction.is_success);
            let has_margin = link.kind != LinkKind::Platform || self.was_last_prediction_good;
            self.was_last_prediction_good = is_good && !has_margin;
            self.active = prediction
                .filter(|_| (is_good && has_margin) || is_overdue)
                .map(|prediction| ActiveTraversal::new(context, id, expectation, prediction));
            if is_overdue || self.is_active() {
                self.wait = None;
                return if is_overdue {
                    Readiness::GaveUp
                } else {
                    Readiness::Started
                };
            }
        }
        if traversal.max_wait_seconds > 0.0 && self.wait.is_some() {
            Readiness::Waiting
        } else if let Some(heading) = traversal.rocket_heading() {
            Readiness::Preparing(approach_looking_down(context, link, heading))
        } else {
            Readiness::Approaching
        }
    }

    fn try_start_declared(
        &mut self,
        context: &MoveContext<'_>,
        id: LinkId,
        declared: &DeclaredLink,
    ) -> Readiness {
        if !may_take_declared_link(context, declared) {
            return Readiness::GaveUp;
        }
        self.declared =
            DeclaredTraversal::start(context, id, *declared, context.nav.link(id).start);
        if self.declared.is_some() {
            Readiness::Started
        } else {
            Readiness::Approaching
        }
    }

    fn load_steps(&mut self, link: &Link, traversal: &Traversal, body: &Body) {
        let can_be_flown = !matches!(
            link.kind,
            LinkKind::Teleporter | LinkKind::Button | LinkKind::Breakable
        );
        self.steps.clear();
        if body.flying && can_be_flown {
            self.steps.extend(flight_steps(link));
        } else {
            self.steps.extend(&traversal.steps);
        }
        self.ride = Ride::of(&self.steps);
        self.expected_seconds = traversal.max_wait_seconds + traversal.seconds;
    }

    /// Runs one tick of the active traversal.
    pub fn steer(&mut self, context: &MoveContext<'_>) -> TraversalStatus {
        if let Some(mut declared) = self.declared.take() {
            let status = declared.steer(context);
            self.declared = matches!(status, TraversalStatus::Running(_)).then_some(declared);
            return status;
        }
        let Some(mut active) = self.active.take() else {
            return TraversalStatus::Finished;
        };
        let is_shared_ride = self.ride.is_some() && ride_sharing::has_company(context);
        if self.predictor.is_due(context.time) {
            if is_shared_ride {
                if self.share_ride(context, &mut active).is_err() {
                    self.missed_mover = self.ride.map(|ride| ride.mover);
                    return TraversalStatus::Postponed;
                }
            } else if may_be_pushed(context)
                && self
                    .predictor
                    .predict(context, &self.steps, active.expectation, active.controller)
                    .is_none()
            {
                return TraversalStatus::Failed;
            }
        }
        if context.time > active.deadline {
            return TraversalStatus::Failed;
        }
        let profile = &context.game.movement;
        match active.controller.steer(
            &self.steps,
            context.body,
            context.machinery,
            profile,
            context.dt,
        ) {
            Some(request) => {
                self.active = Some(active);
                TraversalStatus::Running(request)
            }
            None => TraversalStatus::Finished,
        }
    }

    /// Adapts a ride to the other players.
    fn share_ride(
        &mut self,
        context: &MoveContext<'_>,
        active: &mut ActiveTraversal,
    ) -> Result<(), Missed> {
        let Some(ride) = self.ride else {
            return Ok(());
        };
        // Others may hold the mover up, so the time limit counts from now.
        active.deadline = context.time + f64::from(active.expectation.max_seconds);
        let step_index = active.controller.step_index;
        if let Some(skipped) =
            ride_sharing::steps_before_boarding(context, &self.steps[step_index..])
        {
            let boarding = active.controller.starting_at_step(step_index + skipped);
            if self
                .predictor
                .predict(context, &self.steps, active.expectation, boarding)
                .is_some()
            {
                active.controller = boarding;
            }
        }

        let steps_left = &mut self.steps[active.controller.step_index..];
        ride_sharing::choose_waiting_place(context, steps_left);
        ride.choose_place(context, steps_left)?;
        let prediction =
            self.predictor
                .predict(context, &self.steps, active.expectation, active.controller);
        if prediction.is_none() && !ride.is_carrying(context.body) {
            return Err(Missed);
        }
        Ok(())
    }

    /// Returns whether a lift is away with others, so that its switch would call it back too soon.
    fn must_let_lift_go(&mut self, context: &MoveContext<'_>, traversal: &Traversal) -> bool {
        let machinery = context.machinery;
        self.missed_mover
            .take_if(|&mut mover| machinery.is_resting(mover));
        let is_switch = |step: &TraversalStep| {
            matches!(
                step.action,
                Action::Push(_) | Action::Use(_) | Action::Shoot(_)
            )
        };
        let Some(Ride { mover, .. }) = Ride::of(&traversal.steps) else {
            return false;
        };
        let is_returning = !machinery.is_resting(mover) && !machinery.is_activated(mover);
        let is_away = is_returning || self.missed_mover == Some(mover);
        is_away && traversal.steps.iter().any(is_switch)
    }
}

impl ActiveTraversal {
    fn new(
        context: &MoveContext<'_>,
        link: LinkId,
        expectation: Expectation,
        prediction: Prediction,
    ) -> Self {
        const TIME_MARGIN_SECONDS: f32 = 1.0;

        let max_seconds = TIME_LIMIT_FACTOR * prediction.seconds + TIME_MARGIN_SECONDS;
        Self {
            link,
            expectation,
            controller: TraversalController::new(context.body),
            deadline: context.time + f64::from(max_seconds),
        }
    }
}

/// Returns whether knockback or another player may have spoiled the last prediction.
fn may_be_pushed(context: &MoveContext<'_>) -> bool {
    const CONTACT_DISTANCE: f32 = 56.0;

    let body = context.body;
    let is_knocked_back = body.timers.contains(Timers::KNOCKBACK) && body.launcher.is_none();
    is_knocked_back
        || context
            .nearby_players
            .iter()
            .any(|other| other.distance(body.origin) < CONTACT_DISTANCE)
}

/// Returns the steps for a bot that can fly: up, across and down.
fn flight_steps(link: &Link) -> [TraversalStep; 3] {
    const FLOOR_CLEARANCE: f32 = 8.0;

    let height = link.start.z.max(link.end.z) + FLOOR_CLEARANCE;
    let corners = [
        link.start.with_z(height),
        link.end.with_z(height),
        link.end + Vec3::Z * FLOOR_CLEARANCE,
    ];
    corners.map(|corner| Action::Swim.with_target(corner))
}
