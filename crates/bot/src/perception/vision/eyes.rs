//! The test of whether a bot can see a point: range, view cone, smoke and line of sight.

use fragmind_movement::{Body, CollisionWorld};
use fragmind_world::{Collision, Concealment, Vec3};

use crate::{Frame, Venue};

/// A bot's point of view during one look.
pub(super) struct Eyes<'a> {
    scene: CollisionWorld<'a>,
    concealments: &'a [Concealment],
    position: Vec3,
    forward: Vec3,
    half_cone_cosine: f32,
}

impl<'a> Eyes<'a> {
    pub fn new(venue: &'a Venue, frame: &Frame<'a>, body: &Body, view_cone_degrees: f32) -> Self {
        Self {
            scene: frame.machinery.scene(&venue.level),
            concealments: frame.concealments,
            position: body.eye(&venue.game.movement),
            forward: body.view.forward(),
            half_cone_cosine: libm::cosf((0.5 * view_cone_degrees).to_radians()),
        }
    }

    pub fn can_see(&self, point: Vec3) -> bool {
        self.can_see_within(point, f32::INFINITY)
    }

    pub fn can_see_within(&self, point: Vec3, range: f32) -> bool {
        point.distance_squared(self.position) < range * range
            && self.is_in_view_cone(point)
            && !Concealment::hides(self.concealments, self.position, point)
            && self.scene.line_of_sight(self.position, point)
    }

    fn is_in_view_cone(&self, point: Vec3) -> bool {
        let offset = point - self.position;
        offset.dot(self.forward) >= self.half_cone_cosine * offset.length()
    }
}
