//! The shapes that can be swept through a level.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Aabb;

/// The shape of a player's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BodyShape {
    /// The box never turns, as in Quake.
    #[default]
    Box,
    /// The capsule stays upright, as in most character controllers.
    Capsule,
}

/// A shape and its size, relative to its owner's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider {
    pub shape: BodyShape,
    /// A capsule is the largest that fits into these bounds.
    pub bounds: Aabb,
}

/// All the points within `radius` of a vertical line, which is the axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub radius: f32,
    /// The axis reaches this far above and below the centre.
    pub half_axis: f32,
}

impl Collider {
    #[inline]
    pub const fn of_box(bounds: Aabb) -> Self {
        Self {
            shape: BodyShape::Box,
            bounds,
        }
    }

    /// Returns the capsule, or `None` for a box.
    #[inline]
    pub fn capsule(&self) -> Option<Capsule> {
        match self.shape {
            BodyShape::Box => None,
            BodyShape::Capsule => {
                let half_size = self.bounds.size() / 2.0;
                let radius = half_size.min_element();
                Some(Capsule {
                    radius,
                    half_axis: half_size.z - radius,
                })
            }
        }
    }

    /// Returns the point at which the collider, at `origin`, rests on a surface with this normal.
    /// For a box it is the middle of its underside.
    pub fn resting_point(&self, origin: Vec3, normal: Vec3) -> Vec3 {
        let feet = origin + self.bounds.centre().with_z(self.bounds.min.z);
        match self.capsule() {
            Some(capsule) => feet + (Vec3::Z - normal) * capsule.radius,
            None => feet,
        }
    }
}
