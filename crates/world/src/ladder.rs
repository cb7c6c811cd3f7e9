use glam::Vec3;

use crate::Aabb;

/// A volume in which players climb. It stops nothing by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder(pub Aabb);

impl Ladder {
    /// If `body` touches the ladder, the normal of the side that it is least far into, which may be the top.
    #[inline]
    pub fn grip(&self, body: &Aabb) -> Option<Vec3> {
        let Self(ladder) = self;
        if !ladder.overlaps(body) {
            return None;
        }
        let (from_high, from_low) = (ladder.max - body.min, body.max - ladder.min);
        let sides =
            [(from_high.x, Vec3::X), (from_low.x, Vec3::NEG_X), (from_high.y, Vec3::Y), (from_low.y, Vec3::NEG_Y)];
        let (depth, side) = sides.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        // A climber who is deep in a thick ladder must still get to its very top.
        Some(if from_high.z < depth.min(2.0) { Vec3::Z } else { side })
    }
}
