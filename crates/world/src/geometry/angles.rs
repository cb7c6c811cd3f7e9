//! View directions as pitch and yaw.
#![warn(missing_docs)]

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::flat;
use super::trigonometry::{atan2_degrees, sin_cos_degrees};

const FULL_TURN_DEGREES: f32 = 360.0;

/// A view direction in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Angles {
    /// The angle below the horizon, from -90 (straight up) to 90 (straight down).
    pub pitch: f32,
    /// The angle about the Z axis, where 0 is +X and 90 is +Y. It may be of any size.
    pub yaw: f32,
}

impl Angles {
    /// Creates a view that looks neither up nor down.
    #[inline]
    pub const fn level(yaw: f32) -> Self {
        Self { pitch: 0.0, yaw }
    }

    /// Creates the view that looks along `direction`, which may have any length.
    pub fn towards(direction: Vec3) -> Self {
        Self {
            pitch: atan2_degrees(-direction.z, flat(direction).length()),
            yaw: atan2_degrees(direction.y, direction.x),
        }
    }

    /// Returns the direction of the view as a unit vector.
    #[inline]
    pub fn forward(self) -> Vec3 {
        let (sin, cos) = sin_cos_degrees(self.pitch);
        (self.heading() * cos).with_z(-sin)
    }

    /// Returns the direction of the yaw as a horizontal unit vector.
    #[inline]
    pub fn heading(self) -> Vec3 {
        let (sin, cos) = sin_cos_degrees(self.yaw);
        Vec3::new(cos, sin, 0.0)
    }

    /// Returns the shortest turn from this view to `other`. Its yaw is from -180 to 180.
    #[inline]
    pub fn turn_to(self, other: Self) -> Self {
        let yaw = other.yaw - self.yaw;
        let whole_turns = (yaw / FULL_TURN_DEGREES).round();
        Self {
            pitch: other.pitch - self.pitch,
            yaw: yaw - FULL_TURN_DEGREES * whole_turns,
        }
    }

    /// Returns the size of a turn in degrees, with its pitch and yaw taken as a vector.
    #[inline]
    pub fn length(self) -> f32 {
        (self.pitch * self.pitch + self.yaw * self.yaw).sqrt()
    }
}
