//! Converting between a host's units and axes and the engine's, which are Quake's.

use std::ops::RangeInclusive;

use fragmind_world::{Aabb, MAX_COORDINATE};

use crate::error::within;
use crate::{Error, Result, internal};

/// A position, a velocity or a direction, in the game's own [`Space`].
pub type Vec3 = [f32; 3];

const ENGINE_UNITS_PER_METRE: f32 = 39.37;
const HOST_UNITS_PER_METRE: RangeInclusive<f32> = 1e-3..=1e4;

/// Which axis is up, and which way round the others are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axes {
    /// These are the axes of glTF, Bevy and Godot.
    YUpRightHanded,
    /// These are the axes of Unity.
    YUpLeftHanded,
    /// These are the axes of Quake, Source and Blender.
    ZUpRightHanded,
    /// These are the axes of Unreal.
    ZUpLeftHanded,
}

/// A game's unit of length and its axes. Times are always seconds, and angles degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    /// One of the game's units is this many of the engine's.
    scale: f32,
    axes: Axes,
}

impl Space {
    /// Lengths are metres, Y is up, and the axes are right-handed.
    pub const METRES_Y_UP: Self = Self {
        scale: ENGINE_UNITS_PER_METRE,
        axes: Axes::YUpRightHanded,
    };
    /// These are the units and axes of Quake's, Half-Life's and Source's maps.
    pub const QUAKE: Self = Self {
        scale: 1.0,
        axes: Axes::ZUpRightHanded,
    };

    /// Describes a game in which a metre is `units_per_metre` units.
    ///
    /// ```
    /// # use fragmind::{Axes, Space};
    /// let unreal = Space::new(100.0, Axes::ZUpLeftHanded)?;
    /// # Ok::<(), fragmind::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] unless `units_per_metre` is from 0.001 to 10,000.
    pub fn new(units_per_metre: f32, axes: Axes) -> Result<Self> {
        let units_per_metre = within("units_per_metre", units_per_metre, HOST_UNITS_PER_METRE)?;
        Ok(Self {
            scale: ENGINE_UNITS_PER_METRE / units_per_metre,
            axes,
        })
    }

    pub(crate) fn to_engine(self, [x, y, z]: Vec3) -> internal::Vec3 {
        let z_up = match self.axes {
            Axes::YUpRightHanded => [x, -z, y],
            Axes::YUpLeftHanded => [x, z, y],
            Axes::ZUpRightHanded => [x, y, z],
            Axes::ZUpLeftHanded => [x, -y, z],
        };
        self.scale * internal::Vec3::from(z_up)
    }

    pub(crate) fn to_host(self, vector: internal::Vec3) -> Vec3 {
        let [x, y, z] = (vector / self.scale).to_array();
        match self.axes {
            Axes::YUpRightHanded => [x, z, -y],
            Axes::YUpLeftHanded => [x, z, y],
            Axes::ZUpRightHanded => [x, y, z],
            Axes::ZUpLeftHanded => [x, -y, z],
        }
    }

    /// Converts the axes and keeps the length.
    pub(crate) fn direction_to_host(self, direction: internal::Vec3) -> Vec3 {
        self.to_host(direction * self.scale)
    }

    pub(crate) fn length_to_host(self, length: f32) -> f32 {
        length / self.scale
    }

    /// Converts a host's length, which must be within a range of metres. The error is in the host's
    /// units.
    pub(crate) fn checked_length(
        self,
        name: &str,
        length: f32,
        metres: RangeInclusive<f32>,
    ) -> Result<f32> {
        let units_per_metre = ENGINE_UNITS_PER_METRE / self.scale;
        let allowed = metres.start() * units_per_metre..=metres.end() * units_per_metre;
        Ok(within(name, length, allowed)? * self.scale)
    }

    /// Converts a host's vector, which must be finite and no longer than a level is wide.
    pub(crate) fn checked_vector(self, name: &str, vector: Vec3) -> Result<internal::Vec3> {
        let converted = self.to_engine(vector);
        if converted
            .abs()
            .cmple(internal::Vec3::splat(MAX_COORDINATE))
            .all()
        {
            return Ok(converted);
        }
        let limit = self.length_to_host(MAX_COORDINATE);
        Err(Error::Invalid(format!(
            "{name} is {vector:?}, but each part must be a number within {limit} of 0"
        )))
    }

    /// Converts the box between two opposite corners.
    pub(crate) fn checked_bounds(self, name: &str, [first, second]: [Vec3; 2]) -> Result<Aabb> {
        Ok(Aabb::around([
            self.checked_vector(name, first)?,
            self.checked_vector(name, second)?,
        ]))
    }
}
