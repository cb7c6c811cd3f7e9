//! Noticing that a bot keeps flying past a point of its path, as it does over the crest of a hill.

use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::MoveContext;

/// A bot that flies away from its point within this distance has overshot it.
const OVERSHOOT_DISTANCE: f32 = 96.0;
/// A second overshoot within this time makes the bot walk.
const MEMORY_SECONDS: f64 = 2.0;
/// The bot then walks for this long.
const WALKING_SECONDS: f64 = 1.5;
const WALKING_SPEED_SHARE: f32 = 0.45;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Overshoots {
    is_overshooting: bool,
    remembered_until: f64,
    walks_until: f64,
}

impl Overshoots {
    pub fn update(&mut self, context: &MoveContext<'_>, point: Vec3) {
        let body = context.body;
        let to_point = flat(point - body.origin);
        let was_overshooting = self.is_overshooting;
        self.is_overshooting = body.is_falling()
            && to_point.length() < OVERSHOOT_DISTANCE
            && to_point.dot(body.velocity) < 0.0;
        if self.is_overshooting && !was_overshooting {
            if context.time < self.remembered_until {
                self.walks_until = context.time + WALKING_SECONDS;
            }
            self.remembered_until = context.time + MEMORY_SECONDS;
        }
    }

    pub fn max_speed(&self, context: &MoveContext<'_>) -> f32 {
        if context.time < self.walks_until {
            WALKING_SPEED_SHARE * context.run_speed()
        } else {
            context.run_speed()
        }
    }
}
