//! Simulating a traversal from exactly where and how fast a bot is.

use fragmind_movement::{Body, Machinery};
use fragmind_world::{Aabb, Vec3};
use serde::{Deserialize, Serialize};

use super::context::MoveContext;
use super::link_costs::is_fatal_damage;
use crate::graph::Link;
use crate::move_request::is_swimming_or_flying;
use crate::traversal::{Action, Traversal, TraversalController, TraversalStep};

const INTERVAL_SECONDS: f64 = 0.09;
/// A traversal may take this many times as long as expected.
pub(super) const TIME_LIMIT_FACTOR: f32 = 1.5;

/// A simulated traversal that ended safely.
#[derive(Clone, Copy)]
pub(super) struct Prediction {
    pub seconds: f32,
    /// Whether it ended where the link does, and fetched its pickup if it has one.
    pub is_success: bool,
}

/// What a traversal should come to. It is a copy, since the link may be rebuilt meanwhile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Expectation {
    pub end: Vec3,
    pub max_seconds: f32,
    pub pickup_bounds: Option<Aabb>,
}

impl Expectation {
    pub fn of(link: &Link, traversal: &Traversal) -> Self {
        const MAX_SIMULATED_WAIT_SECONDS: f32 = 3.0;
        const TIME_MARGIN_SECONDS: f32 = 2.0;

        let wait_seconds = traversal.max_wait_seconds.min(MAX_SIMULATED_WAIT_SECONDS);
        Self {
            end: link.end,
            max_seconds: TIME_LIMIT_FACTOR * traversal.seconds + wait_seconds + TIME_MARGIN_SECONDS,
            pickup_bounds: traversal.pickup_bounds,
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Predictor {
    next_time: f64,
    /// The last prediction got to its end, but with more damage than the bot would survive.
    pub was_fatal: bool,
    /// Predictions reuse this for its memory.
    scratch_machinery: Machinery,
}

impl Predictor {
    pub fn is_due(&self, time: f64) -> bool {
        time >= self.next_time
    }

    /// Simulates the rest of the traversal. Returns `None` if that ends badly.
    pub fn predict(
        &mut self,
        context: &MoveContext<'_>,
        steps: &[TraversalStep],
        expectation: Expectation,
        controller: TraversalController,
    ) -> Option<Prediction> {
        self.next_time = context.time + INTERVAL_SECONDS;
        let steps_left = &steps[controller.step_index..];
        let is_pickup_ahead = steps_left
            .iter()
            .any(|step| matches!(step.action, Action::PassThrough { .. }));
        let mut untouched_pickup = if is_pickup_ahead {
            expectation.pickup_bounds
        } else {
            None
        };

        let mut machinery = std::mem::take(&mut self.scratch_machinery);
        machinery.copy_from(context.machinery);
        let mut simulation = context.simulate(machinery, *context.body);
        let mut result = simulation.run(controller, steps, expectation.max_seconds, |body| {
            untouched_pickup = untouched_pickup.filter(|bounds| !bounds.contains(body.origin));
        });
        if result.is_ok() && !simulation.body.flying {
            result = simulation.brake_to_halt();
        }
        self.scratch_machinery = simulation.machinery;
        // A fall can hurt more than it did when the link was proven, from another start.
        self.was_fatal = result.is_ok() && is_fatal_damage(context, simulation.damage);
        if result.is_err() || self.was_fatal {
            return None;
        }

        let is_success = untouched_pickup.is_none()
            && is_at_link_end(context, &simulation.body, expectation.end);
        let is_safe = is_success || context.nav.is_on_safe_floor(&simulation.body);
        is_safe.then_some(Prediction {
            seconds: simulation.seconds,
            is_success,
        })
    }
}

fn is_at_link_end(context: &MoveContext<'_>, body: &Body, end: Vec3) -> bool {
    const SWIM_TOLERANCE: f32 = 96.0;

    (is_swimming_or_flying(body) && body.origin.distance(end) < SWIM_TOLERANCE)
        || context.nav.can_walk_straight(body.origin, end)
}
