//! What a moving solid does to the players on it and in its way.

use fragmind_game::MovementProfile;
use fragmind_world::{Collision, Contents, Hit, Level, MoverId};

use crate::{Body, Pose, Scene};

/// A mover that has gone from `before` to its entry in `poses`.
pub(crate) struct Shove<'a> {
    pub level: &'a Level,
    pub profile: &'a MovementProfile,
    pub poses: &'a [Pose],
    pub mover: MoverId,
    pub before: Pose,
}

impl Shove<'_> {
    /// Where `body` ends up, or `None` if it is caught between the mover and something else.
    pub fn result(&self, body: &Body) -> Option<Body> {
        let (mover, now) = (&self.level.movers[usize::from(self.mover)], self.poses[usize::from(self.mover)]);
        let hull = body.hull(self.profile);
        let is_struck = body.solid && now.overlaps(mover, body.origin, hull);
        let is_riding = body.solid && body.ground == Some(Hit::Mover(self.mover));
        if (!is_struck && !is_riding) || now == Pose::ABSENT {
            return Some(*body);
        }
        let origin = now.to_world(self.before.to_local(body.origin));
        if Scene::new(self.level, self.poses).overlaps(origin, hull, Contents::STOPS_PLAYERS) {
            // A rider who is carried into a wall just slides off.
            return (!is_struck).then_some(*body);
        }
        Some(Body { origin, ..*body })
    }
}
