//! What hides a player without stopping a bullet: smoke and foliage.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Two players who are this near see each other through anything.
const TOUCHING_DISTANCE: f32 = 48.0;

/// A ball of smoke, foliage or the like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Concealment {
    /// The middle of the ball.
    pub centre: Vec3,
    /// The radius of the ball.
    pub radius: f32,
    /// A player can see this far through it. For thick smoke this is 0.
    pub sight_depth: f32,
}

impl Concealment {
    /// Creates a ball through which a player can see for `sight_depth`.
    pub fn new(centre: Vec3, radius: f32, sight_depth: f32) -> Self {
        Self {
            centre,
            radius,
            sight_depth,
        }
    }

    /// Tells whether all of `concealments` together hide `to` from `from`.
    pub fn hides(concealments: &[Self], from: Vec3, to: Vec3) -> bool {
        if concealments.is_empty() {
            return false;
        }
        let (direction, length) = (to - from).normalize_and_length();
        let opacities = concealments
            .iter()
            .map(|ball| ball.opacity_along(from, direction, length));
        length > TOUCHING_DISTANCE && opacities.sum::<f32>() >= 1.0
    }

    /// Returns the length of a line that lies inside the ball, as a share of the sight depth.
    fn opacity_along(&self, from: Vec3, direction: Vec3, length: f32) -> f32 {
        let to_centre = self.centre - from;
        let along = to_centre.dot(direction);
        let miss_squared = to_centre.length_squared() - along * along;
        let half_chord = (self.radius * self.radius - miss_squared).max(0.0).sqrt();
        let entry = (along - half_chord).max(0.0);
        let exit = (along + half_chord).min(length);
        let inside = exit - entry;
        if inside > 0.0 {
            inside / self.sight_depth
        } else {
            0.0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hides(concealments: &[Concealment], to: Vec3) -> bool {
        Concealment::hides(concealments, Vec3::ZERO, to)
    }

    #[test]
    fn smoke_hides_what_is_in_it_or_behind_it() {
        let smoke = [Concealment::new(Vec3::X * 500.0, 100.0, 0.0)];
        assert!(hides(&smoke, Vec3::X * 1000.0));
        assert!(hides(&smoke, Vec3::X * 450.0));
        assert!(!hides(&smoke, Vec3::X * 390.0));
        assert!(!hides(&smoke, Vec3::X * -1000.0));
        assert!(!hides(&smoke, Vec3::new(1000.0, 300.0, 0.0)));
    }

    #[test]
    fn thin_foliage_adds_up() {
        let bush = |x: f32| Concealment::new(Vec3::X * x, 50.0, 150.0);
        assert!(!hides(&[bush(200.0)], Vec3::X * 1000.0));
        assert!(hides(&[bush(200.0), bush(400.0)], Vec3::X * 1000.0));
    }
}
