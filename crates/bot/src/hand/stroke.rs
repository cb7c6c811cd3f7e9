//! One smooth movement of the hand, from rest to rest.

use fragmind_world::Vec2;
use serde::{Deserialize, Serialize};

/// A stroke follows the minimum-jerk curve, as a person's reach does. The default one has ended.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stroke {
    /// The whole turn, as degrees of yaw and pitch.
    turn: Vec2,
    seconds: f32,
    seconds_left: f32,
}

impl Stroke {
    pub fn new(turn: Vec2, seconds: f32) -> Self {
        Self {
            turn,
            seconds,
            seconds_left: seconds,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.seconds_left <= 0.0
    }

    /// Returns the part of the turn that is still to come.
    pub fn remaining(&self) -> Vec2 {
        if self.has_ended() {
            return Vec2::ZERO;
        }
        // The curve is symmetric, so it gives what is left from the time that is left.
        let t = self.seconds_left / self.seconds;
        self.turn * (t * t * t * (10.0 - 15.0 * t + 6.0 * t * t))
    }

    /// Returns the turn that the stroke makes in the next `dt` seconds.
    pub fn advance(&mut self, dt: f32) -> Vec2 {
        let before = self.remaining();
        self.seconds_left -= dt;
        before - self.remaining()
    }
}
