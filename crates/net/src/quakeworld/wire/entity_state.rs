//! Entities other than players: their baselines, and the deltas from those that each update brings.

use fragmind::native::Vec3;

use super::reader::ByteReader;

pub(crate) const MAX_ENTITIES: usize = 2048;

/// A delta starts with a word that holds the entity's number and these flags.
const NUMBER_MASK: u16 = 0x1FF;
const HAS_ORIGIN_X: u16 = 1 << 9;
const HAS_ORIGIN_Y: u16 = 1 << 10;
const HAS_ORIGIN_Z: u16 = 1 << 11;
const HAS_YAW: u16 = 1 << 12;
const HAS_FRAME: u16 = 1 << 13;
const HAS_EXTRA_FLAGS: u16 = 1 << 15;

/// These flags are in the optional byte after that word.
const EXTRA_HAS_PITCH: u8 = 1 << 0;
const EXTRA_HAS_ROLL: u8 = 1 << 1;
const EXTRA_HAS_MODEL: u8 = 1 << 2;
const EXTRA_HAS_COLOUR: u8 = 1 << 3;
const EXTRA_HAS_SKIN: u8 = 1 << 4;
const EXTRA_HAS_EFFECTS: u8 = 1 << 5;
const EXTRA_HAS_EXTENDED_FLAGS: u8 = 1 << 7;

/// These flags are in a further byte, which only a server with extensions sends.
const EXTENDED_HIGH_MODEL: u8 = 1 << 3;
const EXTENDED_NUMBER_PLUS_512: u8 = 1 << 5;
const EXTENDED_NUMBER_PLUS_1024: u8 = 1 << 6;
const FIRST_HIGH_MODEL: u16 = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct EntityState {
    pub number: u16,
    pub model: u16,
    pub skin: u8,
    pub origin: Vec3,
    /// Pitch, yaw and roll. Unlike in a view, a positive pitch is up.
    pub angles: Vec3,
}

/// The fields in which an entity differs from its baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EntityDelta {
    pub number: u16,
    model: Option<u16>,
    skin: Option<u8>,
    origin: [Option<f32>; 3],
    angles: [Option<f32>; 3],
}

impl EntityState {
    pub(super) fn read_baseline(reader: &mut ByteReader<'_>) -> Option<Self> {
        let number = reader.u16()?;
        Self::read_static(reader).map(|entity| Self { number, ..entity })
    }

    /// Reads a baseline that has the form of a delta from nothing.
    pub(super) fn read_as_delta(reader: &mut ByteReader<'_>) -> Option<Self> {
        let header = reader.u16()?;
        Some(EntityDelta::read(reader, header)?.apply_to(&Self::default()))
    }

    /// Reads an entity that never changes, and so has no number.
    pub(super) fn read_static(reader: &mut ByteReader<'_>) -> Option<Self> {
        let model = reader.u8()?.into();
        let _frame_and_colour = reader.bytes(2)?;
        let skin = reader.u8()?;
        let mut entity = Self {
            model,
            skin,
            ..Self::default()
        };
        for axis in 0..3 {
            entity.origin[axis] = reader.coordinate()?;
            entity.angles[axis] = reader.angle()?;
        }
        Some(entity)
    }
}

impl EntityDelta {
    /// Reads deltas up to the zero word that ends them.
    pub(super) fn read_list(reader: &mut ByteReader<'_>) -> Option<Vec<Self>> {
        let mut deltas = Vec::new();
        loop {
            match reader.u16()? {
                0 => return Some(deltas),
                header => deltas.push(Self::read(reader, header)?),
            }
        }
    }

    fn read(reader: &mut ByteReader<'_>, header: u16) -> Option<Self> {
        let has = |flag: u16| header & flag != 0;
        let extra_flags = reader
            .optional(has(HAS_EXTRA_FLAGS), ByteReader::u8)?
            .unwrap_or(0);
        let has_extra = |flag: u8| extra_flags & flag != 0;
        let extended_flags = reader
            .optional(has_extra(EXTRA_HAS_EXTENDED_FLAGS), ByteReader::u8)?
            .unwrap_or(0);

        let model = match (
            has_extra(EXTRA_HAS_MODEL),
            extended_flags & EXTENDED_HIGH_MODEL != 0,
        ) {
            (false, false) => None,
            (true, false) => Some(reader.u8()?.into()),
            (true, true) => Some(FIRST_HIGH_MODEL + u16::from(reader.u8()?)),
            (false, true) => Some(reader.u16()?),
        };
        let _frame = reader.optional(has(HAS_FRAME), ByteReader::u8)?;
        let _colour = reader.optional(has_extra(EXTRA_HAS_COLOUR), ByteReader::u8)?;
        let skin = reader.optional(has_extra(EXTRA_HAS_SKIN), ByteReader::u8)?;
        let _effects = reader.optional(has_extra(EXTRA_HAS_EFFECTS), ByteReader::u8)?;
        let x = reader.optional(has(HAS_ORIGIN_X), ByteReader::origin_coordinate)?;
        let pitch = reader.optional(has_extra(EXTRA_HAS_PITCH), ByteReader::angle)?;
        let y = reader.optional(has(HAS_ORIGIN_Y), ByteReader::origin_coordinate)?;
        let yaw = reader.optional(has(HAS_YAW), ByteReader::angle)?;
        let z = reader.optional(has(HAS_ORIGIN_Z), ByteReader::origin_coordinate)?;
        let roll = reader.optional(has_extra(EXTRA_HAS_ROLL), ByteReader::angle)?;
        Some(Self {
            number: entity_number(header, extended_flags),
            model,
            skin,
            origin: [x, y, z],
            angles: [pitch, yaw, roll],
        })
    }

    pub fn apply_to(&self, baseline: &EntityState) -> EntityState {
        EntityState {
            number: self.number,
            model: self.model.unwrap_or(baseline.model),
            skin: self.skin.unwrap_or(baseline.skin),
            origin: merge(self.origin, baseline.origin),
            angles: merge(self.angles, baseline.angles),
        }
    }
}

fn entity_number(header: u16, extended_flags: u8) -> u16 {
    let mut number = header & NUMBER_MASK;
    if extended_flags & EXTENDED_NUMBER_PLUS_512 != 0 {
        number += 512;
    }
    if extended_flags & EXTENDED_NUMBER_PLUS_1024 != 0 {
        number += 1024;
    }
    number
}

fn merge(changed: [Option<f32>; 3], baseline: Vec3) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|axis| {
        changed[axis].unwrap_or(baseline[axis])
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quakeworld::wire::extensions::Extensions;

    #[test]
    fn extended_flags_give_high_numbers_and_both_forms_of_a_high_model() {
        let cases: [(&[u8], _); 3] = [
            (&[5, 0x80, 0x84, 0x20, 9], (517, 9)),
            (&[5, 0x80, 0x84, 0x68, 9], (1541, 265)),
            (&[5, 0x80, 0x80, 0x48, 0, 3], (1029, 768)),
        ];
        for (bytes, expected) in cases {
            let mut reader = ByteReader::new(bytes, Extensions::default());
            let entity = EntityState::read_as_delta(&mut reader).unwrap();
            assert_eq!((entity.number, entity.model), expected);
            assert!(reader.is_empty());
        }
    }
}
