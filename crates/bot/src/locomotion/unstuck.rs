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
/// A bot that goes back and forth leaves that sphere again and again. So it also walks off once it has
/// travelled for this long within this larger radius.
const CIRCLING_SECONDS: f32 = 6.0;
const CIRCLING_RADIUS: f32 = 72.0;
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
    stuck: Anchor,
    seconds_waited: f32,
    circling: Anchor,
    escape: Option<Escape>,
}

/// A place that the bot has not got away from.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Anchor {
    position: Vec3,
    seconds_travelled: f32,
}

impl Anchor {
    /// Starts afresh at `origin` if that is more than `radius` away, and returns whether it has.
    fn follow(&mut self, origin: Vec3, radius: f32) -> bool {
        let has_got_away = origin.distance(self.position) > radius;
        if has_got_away {
            self.position = origin;
            self.seconds_travelled = 0.0;
        }
        has_got_away
    }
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
        let has_left_spot = self.stuck.follow(origin, STUCK_RADIUS);
        if has_left_spot {
            self.seconds_waited = 0.0;
        }
        self.circling.follow(origin, CIRCLING_RADIUS);
        match activity {
            Activity::Travelling => {
                self.stuck.seconds_travelled += dt;
                self.circling.seconds_travelled += dt;
            }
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
        let gets_nowhere = self.stuck.seconds_travelled > ESCAPE_AFTER_SECONDS
            || self.circling.seconds_travelled > CIRCLING_SECONDS;
        if activity == Activity::Travelling && gets_nowhere {
            self.escape = Some(Escape {
                heading: random.horizontal_direction(),
                is_reckless: self.stuck.seconds_travelled > RECKLESS_AFTER_SECONDS,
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

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_until_escape(place_at: impl Fn(f32) -> Vec3) -> Option<f32> {
        let mut unstuck = Unstuck::default();
        let mut random = Random::new(1, 0);
        (0..400).map(|tick| tick as f32 * 0.05).find(|&time| {
            let escape = unstuck.update(place_at(time), Activity::Travelling, 0.05, &mut random);
            escape.is_some()
        })
    }

    #[test]
    fn going_back_and_forth_is_being_stuck_and_creeping_on_is_not() {
        let back_and_forth = |time: f32| Vec3::X * 50.0 * (time % 2.0).floor();
        let creeping = |time: f32| Vec3::X * 20.0 * time;

        assert!(seconds_until_escape(back_and_forth).is_some_and(|seconds| seconds < 7.0));
        assert_eq!(seconds_until_escape(creeping), None);
    }
}
