//! Entities and the player's own state, each sent as its differences from an earlier one.

use super::{Decoded, Malformed, Reader};

use self::Kind::{Bits, Float, Signed};

/// No coordinate or speed comes near this.
const LARGEST_FLOAT: f32 = 1e7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Bits(u32),
    Signed(u32),
    Float,
}

/// In wire order, under the game's own names.
#[rustfmt::skip]
pub(crate) const ENTITY_FIELDS: [(&str, Kind); 51] = [
    ("pos.trTime", Bits(32)), ("pos.trBase[0]", Float), ("pos.trBase[1]", Float), ("pos.trDelta[0]", Float),
    ("pos.trDelta[1]", Float), ("pos.trBase[2]", Float), ("apos.trBase[1]", Float), ("pos.trDelta[2]", Float),
    ("apos.trBase[0]", Float), ("event", Bits(10)), ("angles2[1]", Float), ("eType", Bits(8)),
    ("torsoAnim", Bits(8)), ("eventParm", Bits(8)), ("legsAnim", Bits(8)), ("groundEntityNum", Bits(10)),
    ("pos.trType", Bits(8)), ("eFlags", Bits(19)), ("otherEntityNum", Bits(10)), ("weapon", Bits(8)),
    ("clientNum", Bits(8)), ("angles[1]", Float), ("pos.trDuration", Bits(32)), ("apos.trType", Bits(8)),
    ("origin[0]", Float), ("origin[1]", Float), ("origin[2]", Float), ("solid", Bits(24)),
    ("powerups", Bits(16)), ("modelindex", Bits(8)), ("otherEntityNum2", Bits(10)), ("loopSound", Bits(8)),
    ("generic1", Bits(8)), ("origin2[2]", Float), ("origin2[0]", Float), ("origin2[1]", Float),
    ("modelindex2", Bits(8)), ("angles[0]", Float), ("time", Bits(32)), ("apos.trTime", Bits(32)),
    ("apos.trDuration", Bits(32)), ("apos.trBase[2]", Float), ("apos.trDelta[0]", Float), ("apos.trDelta[1]", Float),
    ("apos.trDelta[2]", Float), ("time2", Bits(32)), ("angles[2]", Float), ("angles2[0]", Float),
    ("angles2[2]", Float), ("constantLight", Bits(32)), ("frame", Bits(16)),
];

#[rustfmt::skip]
pub(crate) const PLAYER_FIELDS: [(&str, Kind); 48] = [
    ("commandTime", Bits(32)), ("origin[0]", Float), ("origin[1]", Float), ("bobCycle", Bits(8)),
    ("velocity[0]", Float), ("velocity[1]", Float), ("viewangles[1]", Float), ("viewangles[0]", Float),
    ("weaponTime", Signed(16)), ("origin[2]", Float), ("velocity[2]", Float), ("legsTimer", Bits(8)),
    ("pm_time", Signed(16)), ("eventSequence", Bits(16)), ("torsoAnim", Bits(8)), ("movementDir", Bits(4)),
    ("events[0]", Bits(8)), ("legsAnim", Bits(8)), ("events[1]", Bits(8)), ("pm_flags", Bits(16)),
    ("groundEntityNum", Bits(10)), ("weaponstate", Bits(4)), ("eFlags", Bits(16)), ("externalEvent", Bits(10)),
    ("gravity", Bits(16)), ("speed", Bits(16)), ("delta_angles[1]", Bits(16)), ("externalEventParm", Bits(8)),
    ("viewheight", Signed(8)), ("damageEvent", Bits(8)), ("damageYaw", Bits(8)), ("damagePitch", Bits(8)),
    ("damageCount", Bits(8)), ("generic1", Bits(8)), ("pm_type", Bits(8)), ("delta_angles[0]", Bits(16)),
    ("delta_angles[2]", Bits(16)), ("torsoTimer", Bits(12)), ("eventParms[0]", Bits(8)), ("eventParms[1]", Bits(8)),
    ("clientNum", Bits(8)), ("weapon", Bits(5)), ("viewangles[2]", Float), ("grapplePoint[0]", Float),
    ("grapplePoint[1]", Float), ("grapplePoint[2]", Float), ("jumppad_ent", Bits(10)), ("loopSound", Bits(16)),
];

/// Where a field is in its table. In a constant, a wrong name stops the build.
pub(crate) const fn position(table: &[(&str, Kind)], name: &str) -> usize {
    let mut at = 0;
    while !table[at].0.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
        at += 1;
    }
    at
}

/// A whole-number field of an [`Entity`] or a [`PlayerState`], by its name.
macro_rules! field {
    ($state:expr, $table:ident, $name:expr) => {
        $state.fields[const { $crate::openarena::wire::delta::position(&$crate::openarena::wire::delta::$table, $name) }]
    };
}

/// Three float fields, by their name without the index.
macro_rules! vector {
    ($state:expr, $table:ident, $name:literal) => {{
        let parts = [
            field!($state, $table, concat!($name, "[0]")),
            field!($state, $table, concat!($name, "[1]")),
            field!($state, $table, concat!($name, "[2]")),
        ];
        fragmind::native::Vec3::from(parts.map(|bits| f32::from_bits(bits as u32)))
    }};
}

pub(crate) use {field, vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entity {
    pub number: u16,
    /// A float is kept as its bits.
    pub fields: [i32; ENTITY_FIELDS.len()],
}

impl Entity {
    pub fn blank(number: u16) -> Self {
        Self { number, fields: [0; _] }
    }

    /// `None` if it has been removed.
    pub fn changed(mut self, reader: &mut Reader<'_>) -> Decoded<Option<Self>> {
        if reader.flag()? {
            return Ok(None);
        }
        if reader.flag()? {
            read_changes(reader, &mut self.fields, &ENTITY_FIELDS, |reader, kind| {
                if reader.flag()? { read(reader, kind) } else { Ok(0) }
            })?;
        }
        Ok(Some(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlayerState {
    pub fields: [i32; PLAYER_FIELDS.len()],
    pub stats: [i32; 16],
    pub persistant: [i32; 16],
    pub ammo: [i32; 16],
    pub powerups: [i32; 16],
}

impl Default for PlayerState {
    fn default() -> Self {
        Self { fields: [0; _], stats: [0; _], persistant: [0; _], ammo: [0; _], powerups: [0; _] }
    }
}

impl PlayerState {
    pub fn changed(mut self, reader: &mut Reader<'_>) -> Decoded<Self> {
        read_changes(reader, &mut self.fields, &PLAYER_FIELDS, read)?;
        if reader.flag()? {
            for (array, width) in
                [(&mut self.stats, 16), (&mut self.persistant, 16), (&mut self.ammo, 16), (&mut self.powerups, 32)]
            {
                let mask = if reader.flag()? { reader.bits(16)? } else { 0 };
                for (_, value) in array.iter_mut().enumerate().filter(|(at, _)| mask >> at & 1 != 0) {
                    *value = reader.signed(width)?;
                }
            }
        }
        Ok(self)
    }
}

fn read_changes(
    reader: &mut Reader<'_>,
    fields: &mut [i32],
    table: &[(&str, Kind)],
    read: impl Fn(&mut Reader<'_>, Kind) -> Decoded<i32>,
) -> Decoded<()> {
    let count = reader.bits(8)? as usize;
    for (field, &(_, kind)) in fields.get_mut(..count).ok_or(Malformed)?.iter_mut().zip(table) {
        if reader.flag()? {
            *field = read(reader, kind)?;
        }
    }
    Ok(())
}

fn read(reader: &mut Reader<'_>, kind: Kind) -> Decoded<i32> {
    match kind {
        Bits(width) => reader.bits(width).map(u32::cast_signed),
        Signed(width) => reader.signed(width),
        Float => {
            let number =
                if reader.flag()? { f32::from_bits(reader.bits(32)?) } else { reader.bits(13)? as f32 - 4096.0 };
            // Servers do send nonsense in fields that nothing reads, so it is tamed here and not refused.
            Ok(if number.abs() <= LARGEST_FLOAT { number.to_bits().cast_signed() } else { 0 })
        }
    }
}
