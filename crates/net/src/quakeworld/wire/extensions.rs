//! The extensions to the protocol that large maps need. The client offers them, and the server
//! names those in use at the start of each map.

/// These say whose list of extensions a mask is from.
pub(super) const FTE_FAMILY: u32 = u32::from_le_bytes(*b"FTEX");
pub(super) const SECOND_FTE_FAMILY: u32 = u32::from_le_bytes(*b"FTE2");
pub(super) const MVDSV_FAMILY: u32 = u32::from_le_bytes(*b"MVD1");

const FTE_HALF_LIFE_MAPS: u32 = 1 << 9;
const FTE_MORE_MODELS: u32 = 1 << 12;
const FTE_1024_ENTITIES: u32 = 1 << 13;
const FTE_2048_ENTITIES: u32 = 1 << 14;
const FTE_FLOAT_COORDINATES: u32 = 1 << 15;
const FTE_BASELINES_AS_DELTAS: u32 = 1 << 22;
const FTE_256_ENTITIES_IN_VIEW: u32 = 1 << 24;
const MVDSV_FLOAT_ORIGINS: u32 = 1 << 0;

/// The extensions in use that change the size of a field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extensions {
    /// All coordinates are floats, and angles have two bytes.
    pub(super) has_float_coordinates: bool,
    /// The origins of players and entities are floats.
    pub(super) has_float_origins: bool,
}

impl Extensions {
    /// Returns the answer to a server that asks which extensions the client speaks.
    pub fn offer() -> String {
        let fte_mask = FTE_HALF_LIFE_MAPS
            | FTE_MORE_MODELS
            | FTE_1024_ENTITIES
            | FTE_2048_ENTITIES
            | FTE_FLOAT_COORDINATES
            | FTE_BASELINES_AS_DELTAS
            | FTE_256_ENTITIES_IN_VIEW;
        format!("pext {FTE_FAMILY} {fte_mask} {MVDSV_FAMILY} {MVDSV_FLOAT_ORIGINS}")
    }

    pub(super) fn enable(&mut self, family: u32, mask: u32) {
        if family == FTE_FAMILY {
            self.has_float_coordinates = mask & FTE_FLOAT_COORDINATES != 0;
        } else if family == MVDSV_FAMILY {
            self.has_float_origins = mask & MVDSV_FLOAT_ORIGINS != 0;
        }
    }
}
