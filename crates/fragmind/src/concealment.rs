//! Smoke and foliage, which hide players and stop no bullets.

use crate::Vec3;

/// A ball of smoke, foliage or the like. Make a hedge or a long cloud out of several.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Concealment {
    /// This is the middle of the ball.
    pub centre: Vec3,
    /// The radius is at most 500 m.
    pub radius: f32,
    /// A player can see this far through it. The stretches of a sight line in several balls add up.
    pub sight_depth: f32,
}

impl Concealment {
    /// Describes a cloud that nobody can see through.
    pub fn smoke(centre: Vec3, radius: f32) -> Self {
        Self::foliage(centre, radius, 0.0)
    }

    /// Describes a bush or a mist that a player can see `sight_depth` into.
    pub fn foliage(centre: Vec3, radius: f32, sight_depth: f32) -> Self {
        Self {
            centre,
            radius,
            sight_depth,
        }
    }
}
