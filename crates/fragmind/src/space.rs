//! Converting between a host's units and axes and the engine's.

use fragmind_world::Aabb;

use crate::error::within;
use crate::{Error, Result, engine};

/// A position, a velocity or a direction, in the game's own [`Space`].
pub type Vec3 = [f32; 3];

const UNITS_PER_METRE: f32 = 39.37;
/// In the engine's units, which is 6.6 km.
const FURTHEST: f32 = 262_144.0;

/// Which axis is up, and which way round the others are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axes {
    /// As in glTF, Bevy and Godot.
    YUpRightHanded,
    /// As in Unity.
    YUpLeftHanded,
    /// As in Quake, Source and Blender.
    ZUpRightHanded,
    /// As in Unreal.
    ZUpLeftHanded,
}

/// A game's unit of length and its axes. Times are always seconds, and angles degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    /// The engine's units in one of the game's.
    scale: f32,
    axes: Axes,
}

impl Space {
    /// Metres, with Y up and right-handed.
    pub const METRES_Y_UP: Self = Self { scale: UNITS_PER_METRE, axes: Axes::YUpRightHanded };
    /// The units and axes of Quake's, Half-Life's and Source's maps.
    pub const QUAKE: Self = Self { scale: 1.0, axes: Axes::ZUpRightHanded };

    /// For a game in which a metre is so many units.
    pub fn new(units_per_metre: f32, axes: Axes) -> Result<Self> {
        Ok(Self { scale: UNITS_PER_METRE / within("units_per_metre", units_per_metre, 1e-3..=1e4)?, axes })
    }

    pub(crate) fn inward(self, [x, y, z]: Vec3) -> engine::Vec3 {
        self.scale
            * engine::Vec3::from(match self.axes {
                Axes::YUpRightHanded => [x, -z, y],
                Axes::YUpLeftHanded => [x, z, y],
                Axes::ZUpRightHanded => [x, y, z],
                Axes::ZUpLeftHanded => [x, -y, z],
            })
    }

    pub(crate) fn outward(self, vector: engine::Vec3) -> Vec3 {
        let [x, y, z] = (vector / self.scale).to_array();
        match self.axes {
            Axes::YUpRightHanded => [x, z, -y],
            Axes::YUpLeftHanded => [x, z, y],
            Axes::ZUpRightHanded => [x, y, z],
            Axes::ZUpLeftHanded => [x, -y, z],
        }
    }

    pub(crate) fn direction_out(self, direction: engine::Vec3) -> Vec3 {
        self.outward(direction * self.scale)
    }

    pub(crate) fn length_out(self, length: f32) -> f32 {
        length / self.scale
    }

    /// In the engine's units, if it is within a range of metres.
    pub(crate) fn length_in(self, name: &str, length: f32, metres: std::ops::RangeInclusive<f32>) -> Result<f32> {
        let [least, most] = [metres.start(), metres.end()].map(|metres| metres * (UNITS_PER_METRE / self.scale));
        Ok(within(name, length, least..=most)? * self.scale)
    }

    /// Like [`Self::inward`], for a vector that has not been checked.
    pub(crate) fn checked(self, name: &str, vector: Vec3) -> Result<engine::Vec3> {
        let (inward, furthest) = (self.inward(vector), self.length_out(FURTHEST));
        let problem =
            || Error::Invalid(format!("{name} is {vector:?}, but each part must be a number within {furthest} of 0"));
        inward.abs().cmple(engine::Vec3::splat(FURTHEST)).all().then_some(inward).ok_or_else(problem)
    }

    pub(crate) fn bounds(self, name: &str, corners: [Vec3; 2]) -> Result<Aabb> {
        Ok(Aabb::around([self.checked(name, corners[0])?, self.checked(name, corners[1])?]))
    }
}
