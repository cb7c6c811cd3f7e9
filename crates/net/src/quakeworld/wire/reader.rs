//! Reads the protocol's basic types from a message. Every read returns `None` past the end.

use fragmind::native::Vec3;
use fragmind_world::PlayerId;

use super::extensions::Extensions;
use super::{MAX_CLIENTS, charset};
use crate::client::units::{degrees_from_byte, degrees_from_short};

/// A float from this value up can only come from a damaged message.
const MAX_COORDINATE: f32 = 1e6;
const COORDINATE_STEPS_PER_UNIT: f32 = 8.0;

pub(super) struct ByteReader<'a> {
    remaining: &'a [u8],
    pub extensions: Extensions,
}

impl<'a> ByteReader<'a> {
    pub fn new(bytes: &'a [u8], extensions: Extensions) -> Self {
        Self {
            remaining: bytes,
            extensions,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.remaining.is_empty()
    }

    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.remaining.split_off(..count)
    }

    pub fn skip(&mut self, count: usize) -> Option<()> {
        self.bytes(count)?;
        Some(())
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Option<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn i32(&mut self) -> Option<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Option<f32> {
        self.array().map(f32::from_le_bytes)
    }

    /// Reads a player's slot, which must be one that a server can have.
    pub fn slot(&mut self) -> Option<PlayerId> {
        self.u8()
            .map(PlayerId::from)
            .filter(|&slot| slot < MAX_CLIENTS)
    }

    pub fn coordinate(&mut self) -> Option<f32> {
        if self.extensions.has_float_coordinates {
            return self.float_coordinate();
        }
        Some(f32::from(self.i16()?) / COORDINATE_STEPS_PER_UNIT)
    }

    /// Reads a coordinate of a player's or an entity's origin.
    pub fn origin_coordinate(&mut self) -> Option<f32> {
        if self.extensions.has_float_origins {
            self.float_coordinate()
        } else {
            self.coordinate()
        }
    }

    fn float_coordinate(&mut self) -> Option<f32> {
        self.f32().filter(|value| value.abs() < MAX_COORDINATE)
    }

    pub fn point(&mut self) -> Option<Vec3> {
        Some(Vec3::new(
            self.coordinate()?,
            self.coordinate()?,
            self.coordinate()?,
        ))
    }

    /// Reads an angle in degrees, from -180 to 180.
    pub fn angle(&mut self) -> Option<f32> {
        if self.extensions.has_float_coordinates {
            return self.u16().map(degrees_from_short);
        }
        Some(degrees_from_byte(self.u8()?.cast_signed().into()))
    }

    /// Reads text as ASCII.
    pub fn string(&mut self) -> Option<String> {
        self.raw_string().map(|text| charset::to_ascii(&text))
    }

    /// Reads text with its colours and symbols, as [`charset::decode`] keeps them.
    pub fn raw_string(&mut self) -> Option<String> {
        let length = self.remaining.iter().position(|&byte| byte == 0)?;
        let text = self.bytes(length)?;
        self.skip(1)?;
        Some(charset::decode(text))
    }

    /// Reads a field that a flag may have left out. The inner option is `None` if it has.
    pub fn optional<T>(
        &mut self,
        is_present: bool,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<Option<T>> {
        if is_present {
            read(self).map(Some)
        } else {
            Some(None)
        }
    }
}
