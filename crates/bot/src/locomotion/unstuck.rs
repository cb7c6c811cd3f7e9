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

/// After waiting on one spot for this long, as for a slow lift, it takes a few steps. Nobody stands
/// like a statue, and it makes an easy target.
const FIDGET_AFTER_SECONDS: f32 = 5.0;
const FIDGET_SECONDS: f32 = 0.35;

/// What a bot is about, as far as that bears on being stuck.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Activity {
    Travelling,
    /// It waits beside its route, and is free to step aside.
    Waiting,
    Other,
}

/// Detects that a bot is stuck, and picks directions in which to escape.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Unstuck {
    stuck_position: Vec3,
    seconds_stuck: f32,
    seconds_waited: f32,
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
        activity: Activity,
        dt: f32,
        random: &mut Random,
    ) -> Option<Escape> {
        if origin.distance(self.stuck_position) > STUCK_RADIUS {
            self.stuck_position = origin;
            self.seconds_stuck = 0.0;
            self.seconds_waited = 0.0;
        }
        match activity {
            Activity::Travelling => self.seconds_stuck += dt,
            Activity::Waiting => self.seconds_waited += dt,
            Activity::Other => {}
        }
        if let Some(escape) = &mut self.escape {
            escape.seconds_left -= dt;
        }
        self.escape = self.escape.filter(|escape| escape.seconds_left > 0.0);

        if self.escape.is_some() {
            return self.escape;
        }
        if activity == Activity::Travelling && self.seconds_stuck > ESCAPE_AFTER_SECONDS {
            self.escape = Some(Escape {
                heading: random.horizontal_direction(),
                is_reckless: self.seconds_stuck > RECKLESS_AFTER_SECONDS,
                seconds_left: ESCAPE_SECONDS,
            });
        } else if activity == Activity::Waiting && self.seconds_waited > FIDGET_AFTER_SECONDS {
            self.escape = Some(Escape {
                heading: random.horizontal_direction(),
                is_reckless: false,
                seconds_left: FIDGET_SECONDS,
            });
        }
        self.escape
    }
}
