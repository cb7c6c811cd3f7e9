//! Telling a wait that is part of the route from one that leads nowhere.

use fragmind_world::Vec3;

use super::{MoveContext, PathFollower, Progress};

/// Any wait may take this long. One for a mover may also take a whole cycle of that, and the ride.
const BASE_PATIENCE_SECONDS: f32 = 6.0;
/// A bot that is this far from where it began to wait has got on. The walk between a lift and its
/// button is shorter.
const HEADWAY_DISTANCE: f32 = 640.0;
/// A bot that has changed its mind, and has gone this far, is no longer in the same wait.
const NEW_GOAL_DISTANCE: f32 = 64.0;

#[derive(Debug, Default)]
pub(super) struct Patience {
    /// Where the bot began to wait.
    place: Option<Vec3>,
    waited_seconds: f32,
    /// The longest that any of the links it has waited for meanwhile can take.
    expected_seconds: f32,
}

impl Patience {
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
        let patience = &self.patience;
        self.progress == Progress::Waiting
            && patience.waited_seconds > BASE_PATIENCE_SECONDS + patience.expected_seconds
    }

    pub(super) fn update_patience(&mut self, context: &MoveContext<'_>) {
        let origin = context.body.origin;
        self.patience.forget_beyond(HEADWAY_DISTANCE, origin);
        if self.progress == Progress::Arrived {
            self.patience = Patience::default();
        }
        // A link of the host's has a time limit of its own.
        if self.progress != Progress::Waiting || self.declared_link().is_some() {
            return;
        }
        let expected_seconds = self.traverser.expected_seconds();
        let patience = &mut self.patience;
        patience.place.get_or_insert(origin);
        patience.waited_seconds += context.dt;
        patience.expected_seconds = patience.expected_seconds.max(expected_seconds);
    }
}
