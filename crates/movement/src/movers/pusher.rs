//! What a moving solid does to the players who ride it or are in its way.

use fragmind_game::MovementProfile;
use fragmind_world::{Collision, Hit, Level, MoverId};

use super::{CollisionWorld, Pose};
use crate::Body;

/// A mover that has just gone from `previous_pose` to its entry in `poses`.
pub(super) struct Pusher<'a> {
    pub level: &'a Level,
    pub profile: &'a MovementProfile,
    pub poses: &'a [Pose],
    pub mover: MoverId,
    pub previous_pose: Pose,
}

impl Pusher<'_> {
    /// Returns `body` as the move leaves it, or `None` if it is caught between the mover and
    /// something else.
    pub fn push(&self, body: &Body) -> Option<Body> {
        let mover = &self.level.movers[usize::from(self.mover)];
        let pose = self.poses[usize::from(self.mover)];
        let collider = self.profile.collider(body.crouched);
        let is_in_the_way = body.solid && pose.overlaps(mover, body.origin, &collider);
        let is_riding = body.solid && body.ground == Some(Hit::Mover(self.mover));
        if (!is_in_the_way && !is_riding)
            || pose == Pose::ABSENT
            || self.previous_pose == Pose::ABSENT
        {
            return Some(*body);
        }

        let origin = pose.to_world(self.previous_pose.to_local(body.origin));
        if CollisionWorld::new(self.level, self.poses).has_room_for(origin, &collider) {
            Some(Body { origin, ..*body })
        } else if is_in_the_way {
            None
        } else {
            // A rider who is carried into a wall just slides off.
            Some(*body)
        }
    }
}
