//! Getting out of a push that throws a bot up again and again, such as the lip of a wind tunnel.
//! No floor may be in reach from there, and the bot moves too much to count as stalled.

use fragmind_movement::Body;
use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::recovery::escape_heading;

/// The bot steers for a landing during this many bounces, and then tries each direction for as many.
const BOUNCES_PER_ATTEMPT: u32 = 3;
/// A bot that gets this far from its first bounce is on its way out.
const BOUNCE_RADIUS: f32 = 128.0;

/// Counts how often a bot has been thrown up in one place without touching the ground.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Bouncing {
    start: Vec3,
    count: u32,
    was_sinking: bool,
}

impl Bouncing {
    /// Returns the direction to try, once steering for a landing has failed.
    pub fn update(&mut self, body: &Body) -> Option<Vec3> {
        if !body.is_falling() || flat(body.origin - self.start).length() > BOUNCE_RADIUS {
            *self = Self {
                start: body.origin,
                ..Self::default()
            };
            return None;
        }
        let is_sinking = body.velocity.z < 0.0;
        if self.was_sinking && !is_sinking {
            self.count += 1;
        }
        self.was_sinking = is_sinking;
        let attempt = self.count / BOUNCES_PER_ATTEMPT;
        (attempt > 0).then(|| escape_heading(attempt as f32))
    }
}
