//! Telling a wait that is part of the route from one that leads nowhere.

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::{MoveContext, PathFollower, Progress};

/// A wait times out after this long. A wait for a mover also gets the mover's cycle and ride time.
const BASE_TIMEOUT_SECONDS: f32 = 6.0;
/// The timer resets once the bot is this far from where it began to wait. The walk between a lift
/// and its button is shorter, and so does not reset it.
const RESET_DISTANCE: f32 = 640.0;
/// A bot that has changed its mind, and has gone this far, is no longer in the same wait.
const NEW_GOAL_DISTANCE: f32 = 64.0;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct WaitTimer {
    /// Where the bot began to wait.
    place: Option<Vec3>,
    waited_seconds: f32,
    /// The longest that any of the links it has waited for meanwhile can take.
    expected_seconds: f32,
}

impl WaitTimer {
    pub fn on_new_goal(&mut self, origin: Vec3) {
        self.forget_beyond(NEW_GOAL_DISTANCE, origin);
    }

    fn forget_beyond(&mut self, distance: f32, origin: Vec3) {
        if self
            .place
            .is_some_and(|place| place.distance(origin) > distance)
        {
            *self = Self::default();
        }
    }
}

impl PathFollower {
    /// Returns whether the bot has waited for longer than anything on its route can take.
    pub fn is_waiting_in_vain(&self) -> bool {
        let wait_timer = &self.wait_timer;
        self.progress == Progress::Waiting
            && wait_timer.waited_seconds > BASE_TIMEOUT_SECONDS + wait_timer.expected_seconds
    }

    pub(super) fn update_wait_timer(&mut self, context: &MoveContext<'_>) {
        let origin = context.body.origin;
        self.wait_timer.forget_beyond(RESET_DISTANCE, origin);
        if self.progress == Progress::Arrived {
            self.wait_timer = WaitTimer::default();
        }
        // A link of the host's has a time limit of its own.
        if self.progress != Progress::Waiting || self.declared_link().is_some() {
            return;
        }
        let expected_seconds = self.traverser.expected_seconds();
        let wait_timer = &mut self.wait_timer;
        wait_timer.place.get_or_insert(origin);
        wait_timer.waited_seconds += context.dt;
        wait_timer.expected_seconds = wait_timer.expected_seconds.max(expected_seconds);
    }
}
