//! Taking a link that has a traversal.
//!
//! The bot simulates the traversal first, from exactly where and how fast it is, and goes only when
//! that ends well. This one rule times a moving platform, waits for a lift and never jumps short.

use fragmind_movement::{Body, Machinery, Timers};
use fragmind_world::{Vec3, flat};

use super::context::MoveContext;
use crate::graph::{Link, LinkKind};
use crate::ids::LinkId;
use crate::move_request::{MoveRequest, is_swimming_or_flying};
use crate::traversal::{Action, Traversal, TraversalController, TraversalStep};

/// Predictions begin this near to the start of a link.
const PREDICTION_RADIUS: f32 = 40.0;
const PREDICTION_INTERVAL_SECONDS: f64 = 0.09;
/// A bot this near to the start of a link is waiting there.
const WAITING_RADIUS: f32 = PREDICTION_RADIUS / 4.0;
/// A bot gives up after waiting this much longer than the traversal's own longest wait.
const EXTRA_WAIT_SECONDS: f32 = 0.45;
/// A traversal may take this many times as long as expected.
const TIME_LIMIT_FACTOR: f32 = 1.5;

/// The result of trying to start a traversal.
pub(super) enum Readiness {
    Approaching,
    Waiting,
    Started,
    /// The bot has waited too long for a good prediction. If the last one ended safely all the
    /// same, the traversal has been started.
    GaveUp,
}

pub(super) enum TraversalStatus {
    Running(MoveRequest),
    Finished,
    Failed,
}

/// A simulated traversal that ended safely.
#[derive(Clone, Copy)]
struct Prediction {
    seconds: f32,
    /// Whether it ended where the link does, and fetched its pickup if it has one.
    is_success: bool,
}

#[derive(Clone, Copy, Debug)]
struct ActiveTraversal {
    link: LinkId,
    controller: TraversalController,
    deadline: f64,
}

/// The link at whose start a bot is waiting.
#[derive(Clone, Copy, Debug)]
struct Wait {
    link: LinkId,
    since: f64,
}

#[derive(Debug, Default)]
pub(super) struct LinkTraverser {
    active: Option<ActiveTraversal>,
    steps: Vec<TraversalStep>,
    wait: Option<Wait>,
    next_prediction_time: f64,
    /// Predictions reuse this for its memory.
    scratch_machinery: Machinery,
}

impl LinkTraverser {
    pub fn active_link(&self) -> Option<LinkId> {
        self.active.map(|active| active.link)
    }

    pub fn is_active(&self) -> bool {
        self.active.is_some()
    }

    pub fn is_waiting(&self, context: &MoveContext<'_>) -> bool {
        self.current_step().is_some_and(TraversalStep::may_wait)
            || context.machinery.has_mover_moving_near(context.body.origin)
    }

    fn current_step(&self) -> Option<&TraversalStep> {
        self.steps.get(self.active?.controller.step_index)
    }

    pub fn abort(&mut self) {
        self.active = None;
        self.wait = None;
    }

    /// Gives the traversal up, unless stopping now would be dangerous.
    pub fn abort_if_safe(&mut self, body: &Body) {
        if !body.is_falling()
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

        if is_overdue || context.time >= self.next_prediction_time {
            self.load_steps(link, traversal, body);
            let prediction = self.predict(context, link, TraversalController::new(body));
            self.active = prediction
                .filter(|prediction| prediction.is_success || is_overdue)
                .map(|prediction| ActiveTraversal::new(context, id, prediction));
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
    }

    /// Runs one tick of the active traversal.
    pub fn steer(&mut self, context: &MoveContext<'_>) -> TraversalStatus {
        let Some(mut active) = self.active.take() else {
            return TraversalStatus::Finished;
        };
        if may_be_pushed(context) && context.time >= self.next_prediction_time {
            let prediction =
                self.predict(context, context.nav.link(active.link), active.controller);
            if prediction.is_none() {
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

    /// Simulates the rest of the traversal. Returns `None` if that ends badly.
    fn predict(
        &mut self,
        context: &MoveContext<'_>,
        link: &Link,
        controller: TraversalController,
    ) -> Option<Prediction> {
        const MAX_SIMULATED_WAIT_SECONDS: f32 = 3.0;
        const TIME_MARGIN_SECONDS: f32 = 2.0;

        let traversal = link.traversal()?;
        self.next_prediction_time = context.time + PREDICTION_INTERVAL_SECONDS;
        let wait_seconds = traversal.max_wait_seconds.min(MAX_SIMULATED_WAIT_SECONDS);
        let max_seconds =
            TIME_LIMIT_FACTOR * traversal.seconds + wait_seconds + TIME_MARGIN_SECONDS;
        let steps_left = &self.steps[controller.step_index..];
        let is_pickup_ahead = steps_left
            .iter()
            .any(|step| matches!(step.action, Action::PassThrough { .. }));
        let mut untouched_pickup = if is_pickup_ahead {
            traversal.pickup_bounds
        } else {
            None
        };

        let mut machinery = std::mem::take(&mut self.scratch_machinery);
        machinery.copy_from(context.machinery);
        let mut simulation = context.simulate(machinery, *context.body);
        let mut result = simulation.run(controller, &self.steps, max_seconds, |body| {
            untouched_pickup = untouched_pickup.filter(|bounds| !bounds.contains(body.origin));
        });
        if result.is_ok() && !simulation.body.flying {
            result = simulation.brake_to_halt();
        }
        self.scratch_machinery = simulation.machinery;
        if result.is_err() {
            return None;
        }

        let is_success =
            untouched_pickup.is_none() && is_at_link_end(context, &simulation.body, link);
        let is_safe = is_success || context.nav.is_on_safe_floor(&simulation.body);
        is_safe.then_some(Prediction {
            seconds: simulation.seconds,
            is_success,
        })
    }
}

impl ActiveTraversal {
    fn new(context: &MoveContext<'_>, link: LinkId, prediction: Prediction) -> Self {
        const TIME_MARGIN_SECONDS: f32 = 1.0;

        let max_seconds = TIME_LIMIT_FACTOR * prediction.seconds + TIME_MARGIN_SECONDS;
        Self {
            link,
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

fn is_at_link_end(context: &MoveContext<'_>, body: &Body, link: &Link) -> bool {
    const SWIM_TOLERANCE: f32 = 96.0;

    (is_swimming_or_flying(body) && body.origin.distance(link.end) < SWIM_TOLERANCE)
        || context.nav.can_walk_straight(body.origin, link.end)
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
