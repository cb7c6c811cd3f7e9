//! A mesh's unit and up axis, by which its coordinates become the game's.

use std::ops::RangeInclusive;
use std::str::FromStr;

use fragmind_support::text::{self, UnknownName};
use fragmind_world::MeshSpace;

use crate::error::UnknownMeshUnit;

/// A game unit is taken to be an inch.
const GAME_UNITS_PER_METRE: f32 = 39.37;
const NAMED_UNITS: [(&str, f32); 6] = [
    ("m", GAME_UNITS_PER_METRE),
    ("cm", 0.3937),
    ("mm", 0.039_37),
    ("ft", 12.0),
    ("in", 1.0),
    ("quake", 1.0),
];
const ALLOWED_SCALES: RangeInclusive<f32> = 1e-4..=1e4;

/// The length of one unit of a mesh, in game units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshUnit(f32);

impl FromStr for MeshUnit {
    type Err = UnknownMeshUnit;

    fn from_str(number_or_name: &str) -> Result<Self, UnknownMeshUnit> {
        if let Ok(scale) = number_or_name.parse::<f32>()
            && ALLOWED_SCALES.contains(&scale)
        {
            return Ok(Self(scale));
        }
        let (_, scale) = text::one_of("units", number_or_name, &NAMED_UNITS, |(name, _)| name)
            .map_err(UnknownMeshUnit)?;
        Ok(Self(scale))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum UpAxis {
    Y,
    Z,
}

impl FromStr for UpAxis {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        text::one_of("up axes", name, &[Self::Y, Self::Z], Into::into)
    }
}

/// How to interpret a mesh's coordinates. Whatever is not given here is taken from the side file,
/// and otherwise is metres with Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MeshAxes {
    pub unit: Option<MeshUnit>,
    pub up: Option<UpAxis>,
}

impl MeshAxes {
    /// Fills in what is missing from `fallback`.
    pub(super) fn or(self, fallback: Self) -> Self {
        Self {
            unit: self.unit.or(fallback.unit),
            up: self.up.or(fallback.up),
        }
    }

    pub(super) fn space(self) -> MeshSpace {
        MeshSpace {
            scale: self.unit.map_or(GAME_UNITS_PER_METRE, |unit| unit.0),
            is_y_up: self.up != Some(UpAxis::Z),
        }
    }
}
