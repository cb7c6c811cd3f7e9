//! Ladders, and which side of one a player holds.

use glam::Vec3;

use crate::Aabb;

/// A player is on top of a ladder only within this distance of it. A climber who is deep in a thick
/// ladder must still get to its very top.
const MAX_TOP_PENETRATION: f32 = 2.0;

/// A volume in which players climb. It stops nothing by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder(pub Aabb);

/// How far a box reaches into a ladder through one side.
struct Penetration {
    normal: Vec3,
    depth: f32,
}

impl Ladder {
    /// Returns the normal of the side that `body` is least far into, which may be the top. Returns
    /// `None` if the body does not touch the ladder.
    #[inline]
    pub fn contact_normal(&self, body: &Aabb) -> Option<Vec3> {
        let Self(bounds) = self;
        if !bounds.overlaps(body) {
            return None;
        }
        let through_max = bounds.max - body.min;
        let through_min = body.max - bounds.min;
        let sides = [
            Penetration {
                normal: Vec3::X,
                depth: through_max.x,
            },
            Penetration {
                normal: Vec3::NEG_X,
                depth: through_min.x,
            },
            Penetration {
                normal: Vec3::Y,
                depth: through_max.y,
            },
            Penetration {
                normal: Vec3::NEG_Y,
                depth: through_min.y,
            },
        ];
        let shallowest = sides
            .into_iter()
            .min_by(|a, b| a.depth.total_cmp(&b.depth))?;
        let is_on_top = through_max.z < shallowest.depth.min(MAX_TOP_PENETRATION);
        Some(if is_on_top {
            Vec3::Z
        } else {
            shallowest.normal
        })
    }
}
