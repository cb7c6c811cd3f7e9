//! The client's own player as a server sends it, the game's `playerState_t`.

use super::delta::{self, Field, float, integer_getters, signed, unsigned, vector_getters};
use super::{BitReader, DecodeResult};

const ARRAY_LENGTH: usize = 16;

/// The fields in the order in which they are sent.
pub(crate) const PLAYER_FIELDS: [Field; 48] = [
    unsigned("commandTime", 32),
    float("origin[0]"),
    float("origin[1]"),
    unsigned("bobCycle", 8),
    float("velocity[0]"),
    float("velocity[1]"),
    float("viewangles[1]"),
    float("viewangles[0]"),
    signed("weaponTime", 16),
    float("origin[2]"),
    float("velocity[2]"),
    unsigned("legsTimer", 8),
    signed("pm_time", 16),
    unsigned("eventSequence", 16),
    unsigned("torsoAnim", 8),
    unsigned("movementDir", 4),
    unsigned("events[0]", 8),
    unsigned("legsAnim", 8),
    unsigned("events[1]", 8),
    unsigned("pm_flags", 16),
    unsigned("groundEntityNum", 10),
    unsigned("weaponstate", 4),
    unsigned("eFlags", 16),
    unsigned("externalEvent", 10),
    unsigned("gravity", 16),
    unsigned("speed", 16),
    unsigned("delta_angles[1]", 16),
    unsigned("externalEventParm", 8),
    signed("viewheight", 8),
    unsigned("damageEvent", 8),
    unsigned("damageYaw", 8),
    unsigned("damagePitch", 8),
    unsigned("damageCount", 8),
    unsigned("generic1", 8),
    unsigned("pm_type", 8),
    unsigned("delta_angles[0]", 16),
    unsigned("delta_angles[2]", 16),
    unsigned("torsoTimer", 12),
    unsigned("eventParms[0]", 8),
    unsigned("eventParms[1]", 8),
    unsigned("clientNum", 8),
    unsigned("weapon", 5),
    float("viewangles[2]"),
    float("grapplePoint[0]"),
    float("grapplePoint[1]"),
    float("grapplePoint[2]"),
    unsigned("jumppad_ent", 10),
    unsigned("loopSound", 16),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlayerState {
    pub fields: [i32; PLAYER_FIELDS.len()],
    pub stats: [i32; ARRAY_LENGTH],
    /// The statistics that survive a respawn. The game spells this `persistant`.
    pub persistent: [i32; ARRAY_LENGTH],
    /// The rounds for each weapon, by its number.
    pub ammo: [i32; ARRAY_LENGTH],
    /// The server time at which each power-up runs out, by its number.
    pub powerups: [i32; ARRAY_LENGTH],
}

impl Default for PlayerState {
    fn default() -> Self {
        Self {
            fields: [0; _],
            stats: [0; _],
            persistent: [0; _],
            ammo: [0; _],
            powerups: [0; _],
        }
    }
}

impl PlayerState {
    /// Reads a delta from this state, and returns the new state.
    pub fn read_delta(mut self, reader: &mut BitReader<'_>) -> DecodeResult<Self> {
        delta::read_changed_fields(reader, &mut self.fields, &PLAYER_FIELDS, delta::read_value)?;
        let have_arrays_changed = reader.flag()?;
        if have_arrays_changed {
            read_changed_elements(reader, &mut self.stats, i16::BITS)?;
            read_changed_elements(reader, &mut self.persistent, i16::BITS)?;
            read_changed_elements(reader, &mut self.ammo, i16::BITS)?;
            read_changed_elements(reader, &mut self.powerups, i32::BITS)?;
        }
        Ok(self)
    }

    integer_getters! {
        PLAYER_FIELDS;
        /// Returns the time of the last user command that the server has run.
        command_time_ms = "commandTime",
        movement_type = "pm_type",
        movement_flags = "pm_flags",
        movement_timer_ms = "pm_time",
        ground_entity = "groundEntityNum",
        gravity = "gravity",
        skull_count = "generic1",
        speed = "speed",
        /// Returns what the server adds to a user command's pitch.
        delta_pitch = "delta_angles[0]",
        /// Returns what the server adds to a user command's yaw.
        delta_yaw = "delta_angles[1]",
        weapon = "weapon",
        weapon_state = "weaponstate",
        /// Returns the time until the weapon can fire again.
        weapon_time_ms = "weaponTime",
        /// Returns the number of events so far. They go into the even and the odd slot in turn.
        event_sequence = "eventSequence",
        even_event = "events[0]",
        even_event_parameter = "eventParms[0]",
        odd_event = "events[1]",
        odd_event_parameter = "eventParms[1]",
        external_event = "externalEvent",
        external_event_parameter = "externalEventParm",
        /// Returns a counter that changes whenever the player is hurt.
        damage_event = "damageEvent",
        damage_pitch = "damagePitch",
        damage_yaw = "damageYaw",
        damage_amount = "damageCount",
    }

    vector_getters! {
        PLAYER_FIELDS;
        origin = "origin",
        velocity = "velocity",
        view_angles = "viewangles",
    }
}

fn read_changed_elements(
    reader: &mut BitReader<'_>,
    array: &mut [i32; ARRAY_LENGTH],
    width: u32,
) -> DecodeResult<()> {
    let has_changed = reader.flag()?;
    if !has_changed {
        return Ok(());
    }
    let changed_mask = reader.unsigned(ARRAY_LENGTH as u32)?;
    for (index, element) in array.iter_mut().enumerate() {
        if changed_mask & (1 << index) != 0 {
            *element = reader.signed(width)?;
        }
    }
    Ok(())
}
