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
        self.is_in_field(point, range) && self.scene.line_of_sight(self.position, point)
    }

    /// Does the same as [`Self::can_see_within`] for two points that are close together.
    pub fn can_see_either(&self, first: Vec3, second: Vec3, range: f32) -> bool {
        match (
            self.is_in_field(first, range),
            self.is_in_field(second, range),
        ) {
            (true, true) => self
                .scene
                .has_line_to_either(self.position, [first, second]),
            (true, false) => self.scene.line_of_sight(self.position, first),
            (false, true) => self.scene.line_of_sight(self.position, second),
            (false, false) => false,
        }
    }

    /// Returns whether the bot could see a point if no wall were in the way.
    #[inline]
    fn is_in_field(&self, point: Vec3, range: f32) -> bool {
        self.is_in_view_cone(point)
            && point.distance_squared(self.position) < range * range
            && !Concealment::hides(self.concealments, self.position, point)
    }

    fn is_in_view_cone(&self, point: Vec3) -> bool {
        let offset = point - self.position;
        // Both sides are squared with their signs kept, which spares a square root.
        let signed_square = |value: f32| value * value.abs();
        signed_square(offset.dot(self.forward))
            >= signed_square(self.half_cone_cosine) * offset.length_squared()
    }
}
