//! Noticing that a bot is cut off, as on a ledge that it is too hurt to drop from. If nobody comes
//! to kill it there, it takes the fatal way down, and so gets back into the match.

use fragmind_world::{Aabb, Vec3};
use serde::{Deserialize, Serialize};

const PATIENCE_SECONDS: f64 = 45.0;
/// A bot whose routes have not failed for this long is no longer cut off.
const MAX_SECONDS_BETWEEN_FAILURES: f64 = 30.0;
/// Nor is one that has got this far along each axis from where the first one failed.
const ESCAPE_DISTANCES: Vec3 = Vec3::new(1024.0, 1024.0, 128.0);

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Marooned(Option<Failures>);

/// A series of routes that have failed from about one place.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Failures {
    place: Vec3,
    first_at: f64,
    last_at: f64,
}

impl Marooned {
    pub fn update(&mut self, origin: Vec3, time: f64, has_route_failed: bool) {
        self.0.take_if(|failures| failures.are_over(origin, time));
        if has_route_failed {
            let failures = self.0.get_or_insert(Failures {
                place: origin,
                first_at: time,
                last_at: time,
            });
            failures.last_at = time;
        }
    }

    /// Returns whether the bot has been cut off for so long that any way out will do.
    pub fn is_desperate(&self) -> bool {
        self.0
            .is_some_and(|failures| failures.last_at - failures.first_at > PATIENCE_SECONDS)
    }
}

impl Failures {
    fn are_over(&self, origin: Vec3, time: f64) -> bool {
        let surroundings = Aabb::POINT.at(self.place).grown(ESCAPE_DISTANCES);
        !surroundings.contains(origin) || time - self.last_at > MAX_SECONDS_BETWEEN_FAILURES
    }
}
