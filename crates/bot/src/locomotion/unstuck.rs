//! Getting unstuck, whatever the brain thinks. A bot that keeps getting nowhere does what a person
//! would: it walks off in some direction, and in the end it jumps off.

use fragmind_support::Random;
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

/// A bot is stuck for as long as it travels without leaving a sphere of this radius.
const STUCK_RADIUS: f32 = 40.0;
/// After being stuck for this long, it walks off in a random direction.
const ESCAPE_AFTER_SECONDS: f32 = 3.5;
/// After being stuck for this long, it no longer minds whether that direction is safe.
const RECKLESS_AFTER_SECONDS: f32 = 6.5;
/// It keeps to one direction for this long.
const ESCAPE_SECONDS: f32 = 0.7;

/// Detects that a bot is stuck, and picks directions in which to escape.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Unstuck {
    stuck_position: Vec3,
    seconds_stuck: f32,
    escape: Option<Escape>,
}

/// One attempt to get free.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Escape {
    pub heading: Vec3,
    /// The bot jumps that way even if it is not safe.
    pub is_reckless: bool,
    seconds_left: f32,
}

impl Unstuck {
    /// Advances by one tick, and returns the escape that is under way.
    pub fn update(
        &mut self,
        origin: Vec3,
        is_travelling: bool,
        dt: f32,
        random: &mut Random,
    ) -> Option<Escape> {
        if origin.distance(self.stuck_position) > STUCK_RADIUS {
            self.stuck_position = origin;
            self.seconds_stuck = 0.0;
        }
        if is_travelling {
            self.seconds_stuck += dt;
        }
        if let Some(escape) = &mut self.escape {
            escape.seconds_left -= dt;
        }
        self.escape = self.escape.filter(|escape| escape.seconds_left > 0.0);

        if self.escape.is_none() && is_travelling && self.seconds_stuck > ESCAPE_AFTER_SECONDS {
            self.escape = Some(Escape {
                heading: random.horizontal_direction(),
                is_reckless: self.seconds_stuck > RECKLESS_AFTER_SECONDS,
                seconds_left: ESCAPE_SECONDS,
            });
        }
        self.escape
    }
}
