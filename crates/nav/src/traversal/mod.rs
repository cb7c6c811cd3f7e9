//! Traversals: everything beyond plain walking, such as a jump, a lift ride or pressing a button.
//!
//! A traversal is a short list of steps. The same [`TraversalController`] runs them when the
//! builder validates a link, when a bot predicts how it will go, and when the bot takes it.

mod controller;
mod simulation;
mod steering;
mod step;

use fragmind_world::{Aabb, Vec3};
use serde::{Deserialize, Serialize};

pub(crate) use self::controller::TraversalController;
pub(crate) use self::simulation::{COARSE_TICK_SECONDS, FINE_TICK_SECONDS, Simulation};
pub(crate) use self::step::{
    Action, JUMP_SPEED_MARGIN, KeyPickup, LINE_UP_TOLERANCE, MIN_SPEED_FRACTION, TraversalStep,
};

/// The steps of a link, and what was measured when they were validated.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Traversal {
    pub steps: Vec<TraversalStep>,
    pub seconds: f32,
    pub damage: f32,
    /// How long it may take until a mover is where the traversal needs it.
    pub max_wait_seconds: f32,
    /// The box that the origin must pass through, if the traversal is there to fetch a pickup.
    pub pickup_bounds: Option<Aabb>,
}

impl Traversal {
    /// Returns the direction of the rocket jump that the traversal starts with.
    pub fn rocket_heading(&self) -> Option<Vec3> {
        let Action::RocketJump { heading } = self.steps[0].action else {
            return None;
        };
        Some(heading)
    }

    /// Returns the key that the traversal starts by taking.
    pub fn key_pickup(&self) -> Option<KeyPickup> {
        self.steps[0].key_pickup()
    }
}
