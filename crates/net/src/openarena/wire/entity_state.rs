//! An entity as a server sends it, the game's `entityState_t`.

use super::delta::{self, Encoding, Field, float, integer_getters, unsigned, vector_getters};
use super::{BitReader, DecodeResult};

/// The fields in the order in which they are sent.
pub(crate) const ENTITY_FIELDS: [Field; 51] = [
    unsigned("pos.trTime", 32),
    float("pos.trBase[0]"),
    float("pos.trBase[1]"),
    float("pos.trDelta[0]"),
    float("pos.trDelta[1]"),
    float("pos.trBase[2]"),
    float("apos.trBase[1]"),
    float("pos.trDelta[2]"),
    float("apos.trBase[0]"),
    unsigned("event", 10),
    float("angles2[1]"),
    unsigned("eType", 8),
    unsigned("torsoAnim", 8),
    unsigned("eventParm", 8),
    unsigned("legsAnim", 8),
    unsigned("groundEntityNum", 10),
    unsigned("pos.trType", 8),
    unsigned("eFlags", 19),
    unsigned("otherEntityNum", 10),
    unsigned("weapon", 8),
    unsigned("clientNum", 8),
    float("angles[1]"),
    unsigned("pos.trDuration", 32),
    unsigned("apos.trType", 8),
    float("origin[0]"),
    float("origin[1]"),
    float("origin[2]"),
    unsigned("solid", 24),
    unsigned("powerups", 16),
    unsigned("modelindex", 8),
    unsigned("otherEntityNum2", 10),
    unsigned("loopSound", 8),
    unsigned("generic1", 8),
    float("origin2[2]"),
    float("origin2[0]"),
    float("origin2[1]"),
    unsigned("modelindex2", 8),
    float("angles[0]"),
    unsigned("time", 32),
    unsigned("apos.trTime", 32),
    unsigned("apos.trDuration", 32),
    float("apos.trBase[2]"),
    float("apos.trDelta[0]"),
    float("apos.trDelta[1]"),
    float("apos.trDelta[2]"),
    unsigned("time2", 32),
    float("angles[2]"),
    float("angles2[0]"),
    float("angles2[2]"),
    unsigned("constantLight", 32),
    unsigned("frame", 16),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct EntityState {
    pub number: u16,
    pub fields: [i32; ENTITY_FIELDS.len()],
}

impl EntityState {
    pub fn zeroed(number: u16) -> Self {
        Self {
            number,
            fields: [0; _],
        }
    }

    /// Reads a delta from this state. Returns the new state, or `None` if the entity is removed.
    pub fn read_delta(mut self, reader: &mut BitReader<'_>) -> DecodeResult<Option<Self>> {
        let is_removed = reader.flag()?;
        if is_removed {
            return Ok(None);
        }
        let has_changed = reader.flag()?;
        if has_changed {
            delta::read_changed_fields(
                reader,
                &mut self.fields,
                &ENTITY_FIELDS,
                read_value_or_zero,
            )?;
        }
        Ok(Some(self))
    }

    integer_getters! {
        ENTITY_FIELDS;
        entity_type = "eType",
        flags = "eFlags",
        trajectory_type = "pos.trType",
        trajectory_start_ms = "pos.trTime",
        trajectory_duration_ms = "pos.trDuration",
        event = "event",
        event_parameter = "eventParm",
        ground_entity = "groundEntityNum",
        other_entity = "otherEntityNum",
        second_other_entity = "otherEntityNum2",
        client_number = "clientNum",
        weapon = "weapon",
        /// Returns the entity's collision box, packed into three bytes.
        packed_bounds = "solid",
        /// Returns a bit for each power-up that a player has.
        powerup_mask = "powerups",
        model_index = "modelindex",
        second_model_index = "modelindex2",
    }

    vector_getters! {
        ENTITY_FIELDS;
        trajectory_base = "pos.trBase",
        trajectory_delta = "pos.trDelta",
    }
}

/// Reads one of an entity's fields, for which a zero takes a single bit.
fn read_value_or_zero(reader: &mut BitReader<'_>, encoding: Encoding) -> DecodeResult<i32> {
    let is_nonzero = reader.flag()?;
    if is_nonzero {
        delta::read_value(reader, encoding)
    } else {
        Ok(0)
    }
}

/// Finds an entity in a list that is sorted by number.
pub(crate) fn find_entity(entities: &[EntityState], number: u16) -> Option<&EntityState> {
    let index = entities
        .binary_search_by_key(&number, |entity| entity.number)
        .ok()?;
    Some(&entities[index])
}
